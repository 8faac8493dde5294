#include "engine/scatter.h"

#include "engine/engine.h"

static uint64_t greatest_common_divisor(uint64_t a, uint64_t b) {
  while (b) {
    uint64_t rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

uint64_t scattered(uint64_t unit, uint64_t count) {
  enum { RUN = 16 };
  uint64_t runs = count / RUN, stride = (uint64_t)((uint128)runs * 618034 / 1000000);
  if (unit / RUN >= runs) return unit;
  while (greatest_common_divisor(stride, runs) != 1) stride++;
  uint64_t slot = unit % RUN;
  return (uint64_t)(((uint128)(unit / RUN) * stride + slot * runs / RUN) % runs) * RUN + slot;
}
