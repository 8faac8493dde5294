#include "engine/constrained/search_size.h"

#include "board/remainder.h"

// Knuth's estimate: follow one random branch, and take its siblings to be like it.
static double probe(Remainder rest, uint64_t *random) {
  double nodes = 1, width = 1;
  while (rest.count > 1) {
    Remainder chosen, next;
    uint64_t live = 0;
    for (Branches line = fewest_branches(&rest); line.squares; line.squares &= line.squares - 1) {
      *random = *random * UINT64_C(6364136223846793005) + 1;
      nodes += width;
      if (take_first_branch(&rest, line, &next) && (*random >> 33) % ++live == 0) chosen = next;
    }
    if (!live) break;
    width *= (double)live;
    rest = chosen;
  }
  return nodes;
}

double constrained_search_size(const Problem *problem) {
  enum { PROBES = 64 };
  uint64_t random = 1;
  double nodes = 0;
  for (int i = 0; i < PROBES; i++) nodes += probe(remainder_of(problem), &random);
  return nodes / (double)PROBES;
}
