// Seeds are clustered twice: within each set to form lanes, and then the lanes to form blocks.
#include "engine/split/seeds.h"

#include <stdlib.h>
#include <string.h>

#include "engine/split/clusters.h"

typedef struct {
  const Placement *placements;
  size_t count, lane_seeds, lane_count;
  Item *seeds; // lane after lane; the index is into the placements. Null if each seed is a lane
  Item *lanes; // the index is that of the lane's first seed
} Pool;

// The seeds from `first` on that have its set, up to `most`.
static size_t run_length(const Pool *pool, size_t first, size_t most) {
  size_t length = 1;
  while (length < most && first + length < pool->count &&
         pool->placements[first + length].set == pool->placements[first].set)
    length++;
  return length;
}

static void form_lanes(Pool *pool, int diagonals) {
  Item *seeds = pool->seeds ? pool->seeds : pool->lanes;
  for (size_t i = 0; i < pool->count; i++)
    seeds[i] = (Item){signature_of(&pool->placements[i], diagonals), (uint32_t)i};
  pool->lane_count = pool->seeds ? 0 : pool->count;
  for (size_t first = 0, end; pool->seeds && first < pool->count; first = end) {
    end = first + run_length(pool, first, SIZE_MAX);
    cluster_items(pool->seeds + first, end - first, pool->lane_seeds, NULL);
    for (size_t at = first; at < end; at += pool->lane_seeds) {
      size_t length = end - at < pool->lane_seeds ? end - at : pool->lane_seeds;
      pool->lanes[pool->lane_count++] =
          (Item){shared_by_all(pool->seeds + at, length), (uint32_t)at};
    }
  }
}

// Bit j of word i changes places with bit i of word j.
static void transpose_bits(uint64_t words[64]) {
  uint64_t mask = UINT32_MAX;
#pragma GCC unroll 6
  for (int width = 32; width; width /= 2) {
    for (int base = 0; base < 64; base += 2 * width)
      for (int i = base; i < base + width; i++) {
        uint64_t differing = (words[i] >> width ^ words[i + width]) & mask;
        words[i] ^= differing << width;
        words[i + width] ^= differing;
      }
    mask ^= mask << width / 2;
  }
}

// For 64 places from `place` on, gives each diagonal a word of the seeds that leave it free. A
// place with no seed leaves none free.
static void slice(const Pool *pool, size_t place, int diagonals, uint64_t leaves_free[64]) {
  memset(leaves_free, 0, 64 * sizeof *leaves_free);
  size_t lane = place / pool->lane_seeds;
  for (size_t bit = 0; bit < 64 && lane < pool->lane_count; bit += pool->lane_seeds, lane++) {
    size_t first = pool->lanes[lane].index, length = run_length(pool, first, pool->lane_seeds);
    for (size_t i = 0; i < length; i++) {
      uint64_t taken =
          pool->placements[pool->seeds ? pool->seeds[first + i].index : first].diagonals;
      leaves_free[bit + i] = ~((uint32_t)taken | taken >> 32 << diagonals);
    }
  }
  transpose_bits(leaves_free);
}

static void fill_planes(const Pool *pool, int diagonals, size_t blocks, uint64_t *planes) {
  size_t words = BLOCK_SEEDS / 64;
  for (size_t block = 0; block < blocks; block++, planes += plane_count(diagonals) * words)
    for (size_t word = 0; word < words; word++) {
      uint64_t leaves_free[64];
      slice(pool, block * BLOCK_SEEDS + word * 64, diagonals, leaves_free);
      for (size_t plane = 0; plane < plane_count(diagonals); plane++)
        planes[plane * words + word] = leaves_free[plane];
    }
}

static Seeds *sliced(const Pool *pool, Seeds seeds) {
  size_t block_lanes = BLOCK_SEEDS / pool->lane_seeds;
  size_t lanes = round_up(pool->lane_count, block_lanes), blocks = lanes / block_lanes;
  size_t planes_at = round_up(sizeof seeds, 64);
  size_t sets_at = planes_at + blocks * BLOCK_SEEDS / 8 * plane_count(seeds.diagonals);
  size_t tree_at = sets_at + lanes * sizeof(uint16_t);
  char *memory =
      aligned_alloc(64, round_up(tree_at + blocks * SLICED_MAX_DEPTH * sizeof(Cluster), 64));
  if (!memory) return NULL;

  Cluster *tree = (Cluster *)(memory + tree_at);
  uint16_t *set_of = (uint16_t *)(memory + sets_at);
  seeds.cluster_count = cluster_items(pool->lanes, pool->lane_count, block_lanes, tree);
  for (size_t lane = 0; lane < lanes; lane++)
    set_of[lane] =
        lane < pool->lane_count ? (uint16_t)pool->placements[pool->lanes[lane].index].set : 0;
  fill_planes(pool, seeds.diagonals, blocks, (uint64_t *)(memory + planes_at));
  seeds.clusters = tree;
  seeds.planes = memory + planes_at;
  seeds.set_of = set_of;
  return memcpy(memory, &seeds, sizeof seeds);
}

Seeds *seeds_new(const Placements *found, Seeds shape) {
  Pool pool = {placements_found(found), found->count, lane_seeds(shape.density), 0, NULL, NULL};
  size_t most_lanes = pool.count / pool.lane_seeds + shape.set_count;
  Item *items = malloc((most_lanes + (pool.lane_seeds > 1 ? pool.count : 0)) * sizeof *items);
  if (!items) return NULL;
  pool.lanes = items;
  if (pool.lane_seeds > 1) pool.seeds = items + most_lanes;
  form_lanes(&pool, shape.diagonals);
  Seeds *seeds = sliced(&pool, shape);
  free(items);
  return seeds;
}
