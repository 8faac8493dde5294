#include "run/units.h"

#include <stdlib.h>

uint64_t shard_size(Shard shard, uint64_t units) {
  return units < shard.index ? 0 : (units - shard.index) / shard.count + 1;
}

uint8_t *unit_set_new(uint64_t units) { return calloc(units / 8 + 1, 1); }

static bool queue_take(void *state, const atomic_bool *stop, uint64_t *unit) {
  (void)stop;
  UnitQueue *queue = state;
  do {
    uint64_t position = atomic_fetch_add_explicit(&queue->next, 1, memory_order_relaxed);
    *unit = position * queue->shard.count + queue->shard.index - 1;
    if (*unit >= queue->units) return false;
  } while (queue->skip && unit_set_has(queue->skip, *unit));
  return true;
}

UnitSource queue_source(UnitQueue *queue) {
  return (UnitSource){queue_take, queue, shard_size(queue->shard, queue->units) - queue->skipped};
}

// The finaliser of SplitMix64 (Steele, Lea and Flood).
static uint64_t mix(uint64_t x) {
  x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
  x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
  return x ^ x >> 31;
}

// A Feistel network permutes the numbers of 2 * half bits, whatever its round function.
static uint64_t feistel(uint64_t x, int half, uint64_t key) {
  uint64_t left = x >> half, right = x & low_bits(half);
  for (uint64_t round = 1; round <= 4; round++) {
    uint64_t next = left ^ (mix(key + (round << 32) + right) & low_bits(half));
    left = right;
    right = next;
  }
  return left << half | right;
}

uint64_t shuffled(uint64_t position, uint64_t size, uint64_t seed) {
  int half = 1;
  while (size - 1 > low_bits(2 * half)) half++;
  do { // following a cycle until it is back in range keeps the map one to one
    position = feistel(position, half, mix(seed));
  } while (position >= size);
  return position;
}
