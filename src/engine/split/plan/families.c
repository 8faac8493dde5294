#include "engine/split/plan/families.h"

#include <stdlib.h>

static LineSet lesser(LineSet a, LineSet b) { return a < b ? a : b; }

LineSet rank_of(const SplitBoard *board, LineSet set) {
  if (board->scheme != EVEN_BOARD) return set;
  int half = board->n / 2;
  LineSet rank = bracelet_of(set, half);
  return 2 * set_size(set) == half ? lesser(rank, bracelet_of(complement(set, half), half)) : rank;
}

static bool is_listed(const SplitBoard *board, LineSet set, Parity parity, bool of_rows) {
  if (board->scheme == ODD_BOARD) return parity || set <= reversed(set, (board->n + 1) / 2);
  if (board->scheme == NO_SYMMETRY) return true;
  // A mirror swaps the colours, so the larger sets stand for the smaller ones.
  if (4 * set_size(set) < board->n) return false;
  return !of_rows || set == (parity ? necklace_of(set, board->n / 2) : rank_of(board, set));
}

static int by_value(const void *a, const void *b) {
  uint64_t x = *(const uint64_t *)a, y = *(const uint64_t *)b;
  return (x > y) - (x < y);
}

static void fill(Family *family, const SplitBoard *board, Parity parity, bool of_rows,
                 uint64_t *keys) {
  BoardLines lines = of_rows ? board->rows : board->columns;
  uint32_t may = set_of_lines(lines.light, parity);
  uint32_t must = set_of_lines(lines.all & ~lines.dark, parity);
  size_t count = 0;
  for (uint32_t set = 0; set <= may; set++)
    if (!(set & ~may) && (set & must) == must && is_listed(board, (LineSet)set, parity, of_rows))
      keys[count++] =
          (uint64_t)set_size(set) << 32 | (uint64_t)rank_of(board, (LineSet)set) << 16 | set;
  qsort(keys, count, sizeof *keys, by_value);
  for (size_t i = 0; i < count; i++) {
    family->sets[i] = (LineSet)keys[i];
    for (int size = set_size(family->sets[i]) + 1; size <= HALF_MAX + 1; size++)
      family->start[size] = i + 1;
  }
}

bool families_init(Families *families, const SplitBoard *board) {
  size_t sets = (size_t)1 << (board->n + 1) / 2;
  uint64_t *keys = malloc(sets * sizeof *keys);
  LineSet *room = keys ? malloc(4 * sets * sizeof *room) : NULL;
  *families = (Families){0};
  for (Parity parity = EVEN; room && parity <= ODD; parity++) {
    families->rows[parity].sets = room + (size_t)parity * sets;
    families->columns[parity].sets = room + (size_t)(2 + parity) * sets;
    fill(&families->rows[parity], board, parity, true, keys);
    fill(&families->columns[parity], board, parity, false, keys);
  }
  free(keys);
  return room != NULL;
}

void families_release(Families *families) { free(families->rows[0].sets); }

SetList family_of_size(const Family *family, int size) {
  if (size < 0 || size > HALF_MAX) return (SetList){0};
  return (SetList){family->sets + family->start[size],
                   family->start[size + 1] - family->start[size]};
}

static size_t count_ranked_below(const SplitBoard *board, SetList list, uint32_t rank) {
  size_t low = 0, high = list.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (rank_of(board, list.sets[middle]) < rank)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

Cutoff cutoff_of(const SplitBoard *board, SetList list, int parity, LineSet even_rows) {
  if (board->scheme == NO_SYMMETRY || (board->scheme == ODD_BOARD && parity == 1))
    return (Cutoff){list.count, list.count};
  return (Cutoff){count_ranked_below(board, list, even_rows),
                  count_ranked_below(board, list, even_rows + 1U)};
}

Range part_of(Range whole, size_t part, size_t parts) {
  size_t count = whole.to - whole.from;
  return (Range){whole.from + count * part / parts, whole.from + count * (part + 1) / parts};
}

static size_t start_of_rank(const SplitBoard *board, SetList list, size_t place) {
  return place < list.count ? count_ranked_below(board, list, rank_of(board, list.sets[place]))
                            : place;
}

Range part_in_ranks(const SplitBoard *board, SetList list, Range whole, size_t part, size_t parts) {
  Range cut = part_of(whole, part, parts);
  return (Range){start_of_rank(board, list, cut.from), start_of_rank(board, list, cut.to)};
}
