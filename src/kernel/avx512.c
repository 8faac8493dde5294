// AVX-512 F and BW: every such CPU since Skylake.
#include "kernel/avx512_body.h"

#include "kernel/ops_body.h"

const KernelOps avx512_ops = KERNEL_OPS;
