#include "kernel/ops.h"

#include <string.h>

static bool always(void) { return true; }

#if defined(__x86_64__)
// __builtin_cpu_supports() also checks that the operating system saves the wide registers.
static bool has_avx2(void) {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("popcnt");
}

// gcc emits some instructions of AVX512VL even where its flags allow only F and BW.
static bool has_avx512(void) {
  return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
         __builtin_cpu_supports("avx512vl");
}

static bool has_vbmi2(void) { return has_avx512() && __builtin_cpu_supports("avx512vbmi2"); }
#define X86_ONLY(ops, cpu_has) ops, cpu_has
#else
#define X86_ONLY(ops, cpu_has) NULL, NULL
#endif

#if defined(__aarch64__)
#define ARM_ONLY(ops, cpu_has) ops, cpu_has
#else
#define ARM_ONLY(ops, cpu_has) NULL, NULL
#endif

// The slowdowns were measured at N = 18, except for that of NEON, which is a guess from its width.
static const Kernel kernels[KERNEL_COUNT] = {
    {"portable", 4.8, &portable_ops, always},
    {"neon", 2.4, ARM_ONLY(&neon_ops, always)},
    {"avx2", 1.25, X86_ONLY(&avx2_ops, has_avx2)},
    {"avx512", 1, X86_ONLY(&avx512_ops, has_avx512)},
    {"avx512_vbmi2", 1, X86_ONLY(&avx512_vbmi2_ops, has_vbmi2)},
};

const Kernel *kernel_at(int index) { return &kernels[index]; }

const Kernel *kernel_named(const char *name) {
  for (int index = 0; index < KERNEL_COUNT; index++)
    if (strcmp(kernels[index].name, name) == 0) return &kernels[index];
  return NULL;
}

bool kernel_runs_here(const Kernel *kernel) { return kernel->ops && kernel->cpu_has(); }

const Kernel *kernel_fastest(void) {
  int index = KERNEL_COUNT - 1;
  while (!kernel_runs_here(&kernels[index])) index--;
  return &kernels[index];
}
