// Checks a kernel that this CPU may lack. The build names it as FOREIGN_OPS.
#include <stdio.h>

#include "support/kernel_checks.h"

#ifndef FOREIGN_OPS
#define FOREIGN_OPS portable_ops
#endif

static int failures(const char *part, bool right) {
  if (!right) printf("wrong: %s\n", part);
  return !right;
}

int main(void) {
  int failed = failures("the frontier", frontier_is_right(&FOREIGN_OPS)) +
               failures("the sliced tally", sliced_tally_is_right(&FOREIGN_OPS)) +
               failures("the join", join_is_right(&FOREIGN_OPS));
  printf("%d passed, %d failed\n", 3 - failed, failed);
  return failed != 0;
}
