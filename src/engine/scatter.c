#include "engine/scatter.h"

#include "base/wide.h"

enum { RUN = 16 };

static uint64_t scattered_run(uint64_t run, uint64_t slot, uint64_t runs) {
  uint64_t stride = (uint64_t)((uint128)runs * 618034 / 1000000);
  while (greatest_common_divisor(stride, runs) != 1) stride++;
  return (uint64_t)(((uint128)run * stride + slot * runs / RUN) % runs);
}

// A plan's first runs are its smallest, so they are kept to fill the gaps as workers finish.
uint64_t scattered(uint64_t unit, uint64_t count) {
  uint64_t run = unit / RUN, slot = unit % RUN;
  uint64_t kept_back = count / RUN / 8, others = count / RUN - kept_back;
  if (run < others) return (kept_back + scattered_run(run, slot, others)) * RUN + slot;
  if (run - others < kept_back) return scattered_run(run - others, slot, kept_back) * RUN + slot;
  return unit;
}
