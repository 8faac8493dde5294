#include "base/random.h"

#include "base/bits.h"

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
  // Following a cycle until it is back in range keeps the map one to one.
  do {
    position = feistel(position, half, mix(seed));
  } while (position >= size);
  return position;
}
