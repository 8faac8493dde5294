#include "cli/common/seed.h"

#include <errno.h>
#include <limits.h>
#include <stdint.h>
#include <string.h>

#include "base/entropy.h"

const Option seed_options[] = {
    {"seed", "S",
     "The same seed gives the same random choices, on any number of threads. Default: a "
     "new one each time",
     take_long, .max = LLONG_MAX},
    {0},
};

long long fresh_seed(void) {
  uint64_t bits;
  if (!read_entropy(&bits, sizeof bits))
    fail(EXIT_SYSTEM, "cannot get a random seed: %s", strerror(errno));
  return (long long)(bits >> 16);
}
