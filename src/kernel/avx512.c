// This is the kernel for AVX-512 F and BW, which every CPU with AVX-512 has had since Skylake.
#include "kernel/avx512_body.h"

#include "kernel/ops_body.h"

const KernelOps avx512_ops = KERNEL_OPS;
