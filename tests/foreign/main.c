// Checks a kernel that this CPU may lack. The build names it as FOREIGN_OPS.
#include <stdio.h>

#include "support/kernel_checks.h"

#ifndef FOREIGN_OPS
#define FOREIGN_OPS portable_ops
#endif

int main(__attribute__((unused)) int argc, char **argv) {
  if (failed_kernel_checks(argv[0], &FOREIGN_OPS)) return 1;
  printf("%s: every check passed\n", argv[0]);
  return 0;
}
