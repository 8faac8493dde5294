// A placement on k columns is one on k - 1 of them in the rows before, and a queen in the last row.
// Building the lists that way shares work between sets, and has no unpredictable branch.
#include "engine/split/placements.h"

enum { PARTIALS_KEPT = 1 << 18 }; // 4 MiB; keeping more saves little time

// Where the placements of the first rows on one set of columns are, among the partial ones.
typedef struct {
  uint64_t search;
  uint32_t first, count;
} Memo;

static Placement queen_at(const Quarter *quarter, int row, int column) {
  SearchRow at = quarter->rows[row];
  bool first_of_pair = row % 2 == 0 && row + 1 < quarter->row_count;
  return (Placement){(UINT64_C(1) << at.sum_shift | UINT64_C(1) << 32 << at.diff_shift) << column,
                     (uint32_t)(first_of_pair ? column * quarter->width : column) << row / 2 * 8,
                     0};
}

static size_t append_compatible(Placement *to, const Placement *from, size_t count,
                                Placement queen) {
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    Placement before = from[i];
    to[kept] =
        (Placement){before.diagonals | queen.diagonals, before.squares + queen.squares, queen.set};
    kept += !(before.diagonals & queen.diagonals);
  }
  return kept;
}

// Appends the placements on `set` to the buffer. Those on its subsets are in the memo.
static bool build(Placements *list, const Quarter *quarter, uint32_t set, int rows, uint32_t number,
                  Buffer *buffer, size_t *count) {
  const Memo *memo = list->memo.memory;
  uint32_t last_columns = set & quarter->rows[rows - 1].allowed;
  size_t most = 0;
  for (uint32_t left = last_columns; left; left &= left - 1)
    most += memo[set ^ (left & -left)].count;
  Placement *to = buffer_reserve(buffer, (*count + most) * sizeof *to, *count * sizeof *to);
  if (!to) return false;
  for (uint32_t left = last_columns; left; left &= left - 1) {
    Memo before = memo[set ^ (left & -left)];
    Placement queen = queen_at(quarter, rows - 1, __builtin_ctz(left));
    queen.set = number;
    *count += append_compatible(to + *count, (Placement *)list->partial.memory + before.first,
                                before.count, queen);
  }
  return true;
}

static bool memoise_subsets(Placements *list, const Quarter *quarter, uint32_t set, int rows) {
  Memo *memo = list->memo.memory;
  for (uint32_t left = set & quarter->rows[rows - 1].allowed; left; left &= left - 1) {
    uint32_t subset = set ^ (left & -left);
    if (memo[subset].search == list->search) continue;
    if (!memoise_subsets(list, quarter, subset, rows - 1)) return false;
    size_t first = list->partial_count;
    if (!build(list, quarter, subset, rows - 1, 0, &list->partial, &list->partial_count))
      return false;
    memo[subset] = (Memo){list->search, (uint32_t)first, (uint32_t)(list->partial_count - first)};
  }
  return true;
}

// Leaves only the empty placement in the memo.
static void forget_partials(Placements *list) {
  *(Placement *)list->partial.memory = (Placement){0};
  *(Memo *)list->memo.memory = (Memo){++list->search, 0, 1};
  list->partial_count = 1;
}

bool placements_add(Placements *list, const Quarter *quarter, SetList columns, size_t first_set) {
  if (!buffer_reserve(&list->memo, sizeof(Memo) << quarter->width, 0) ||
      !buffer_reserve(&list->partial, sizeof(Placement), 0))
    return false;
  for (size_t i = 0; i < columns.count; i++) {
    if (i == 0 || list->partial_count > PARTIALS_KEPT) forget_partials(list);
    uint32_t set = columns.sets[i], number = (uint32_t)(first_set + i);
    if (!memoise_subsets(list, quarter, set, quarter->row_count) ||
        !build(list, quarter, set, quarter->row_count, number, &list->found, &list->count))
      return false;
  }
  return true;
}

void placements_release(Placements *list) {
  buffer_release(&list->found);
  buffer_release(&list->partial);
  buffer_release(&list->memo);
}
