// A placement that takes some diagonal can pair only with those of the other list that do not. So
// the longer list is partitioned by one diagonal after another, as in a radix sort. For each part
// that takes a diagonal, the shorter list is filtered ("sieved") down to those that leave it free.
#include "engine/split/audit/pairs.h"

#include "kernel/ops.h"

typedef struct {
  PlacementList *list;
  const SplitBoard *board;
} Search;

// Most of the search's time goes on its last row, so this appends without branching on whether the
// square is safe.
static void append_if(PlacementList *list, Listed placement, bool wanted) {
  size_t bytes = list->count * sizeof placement;
  if (bytes + sizeof placement > list->memory.bytes &&
      !buffer_reserve(&list->memory, bytes + sizeof placement, bytes)) {
    list->failed = true;
    return;
  }
  ((Listed *)list->memory.memory)[list->count] = placement;
  list->count += wanted;
}

static Listed queen_at(const Search *search, int row, int column) {
  return (Listed){1U << (row + column) / 2, 1U << (search->board->n - 1 - row + column) / 2, 0};
}

static Listed together(Listed a, Listed b) {
  return (Listed){a.sums | b.sums, a.diffs | b.diffs, a.label};
}

static inline void place_last(const Search *search, uint32_t rows, uint32_t columns,
                              Listed so_far) {
  int row = __builtin_ctz(rows);
  Listed queen = queen_at(search, row, __builtin_ctz(columns));
  append_if(search->list, together(so_far, queen),
            !((so_far.sums & queen.sums) | (so_far.diffs & queen.diffs) |
              (columns & ~search->board->allowed[row])));
}

// There must be at least two rows. `sums` and `diffs` have a bit for every diagonal of the board,
// of either colour.
static void place_queens(const Search *search, uint32_t rows, uint32_t columns, uint64_t sums,
                         uint64_t diffs, Listed so_far) {
  int row = __builtin_ctz(rows), mirrored = search->board->n - 1 - row;
  uint64_t safe = search->board->allowed[row] & columns & ~(sums >> row | diffs >> mirrored);
  for (rows &= rows - 1; safe; safe &= safe - 1) {
    uint64_t queen = safe & -safe;
    Listed longer = together(so_far, queen_at(search, row, __builtin_ctzll(safe)));
    if (rows & (rows - 1))
      place_queens(search, rows, columns ^ (uint32_t)queen, sums | queen << row,
                   diffs | queen << mirrored, longer);
    else
      place_last(search, rows, columns ^ (uint32_t)queen, longer);
  }
}

void list_placements(PlacementList *list, const SplitBoard *board, uint32_t rows, uint32_t columns,
                     uint32_t label) {
  Search search = {list, board};
  Listed empty = {.label = label};
  if (rows & (rows - 1))
    place_queens(&search, rows, columns, 0, 0, empty);
  else if (rows)
    place_last(&search, rows, columns, empty);
  else
    append_if(list, empty, true);
}

// Sieving halves the shorter list, and costs as much as pairing about four placements with it. So
// it pays for a part of at least this many.
enum { WORTH_SIEVING = 8 };
enum { STACK_STEP = MAX_VECTOR_BYTES / sizeof(uint32_t) }; // This keeps each list aligned.
// The stack of sieved lists has room for so many unsieved ones. If a sieved list might not fit, its
// parent is used instead.
enum { STACKED_LISTS = 5 };

typedef struct {
  const Counter *counter;
  int n;
  uint32_t *cells;
  bool wrapped;
} Pairing;

// This is the top list on a stack of sieved lists, which has free room after it.
typedef struct {
  Placements stack;
  size_t count;
  size_t room; // There are so many entries from its start to the end of the stack.
} Sieved;

static Placements room_after(Sieved few) {
  size_t length = round_up(few.count, STACK_STEP);
  return (Placements){few.stack.sums + length, few.stack.diffs + length, few.stack.labels + length};
}

static void pair_one(Pairing *pairing, Listed one, Sieved few) {
  uint32_t *labels = room_after(few).labels, *cells = pairing->cells + one.label;
  size_t count = pairing->counter->kernel->ops->sieve(
      few.stack, few.count, (Taken){0, one.sums, one.diffs}, (Placements){.labels = labels});
  bool wrapped = false;
  for (size_t i = 0; i < count; i++) wrapped |= !++cells[labels[i]];
  pairing->wrapped |= wrapped;
}

// Returns the diagonal to partition by at this turn. The turns go from the longest diagonals
// outwards, and alternate between the two directions.
static Taken diagonal_at(int n, int turn) {
  int away = (turn / 2 + 1) / 2;
  uint32_t bit = 1U << ((n - 1) / 2 + (turn / 2 % 2 ? away : -away));
  return turn % 2 ? (Taken){.diffs = bit} : (Taken){.sums = bit};
}

static bool takes(Listed placement, Taken diagonal) {
  return (placement.sums & diagonal.sums) | (placement.diffs & diagonal.diffs);
}

// Moves the placements that take the diagonal to the back, and returns how many others there are.
static size_t divide(Listed *many, size_t count, Taken diagonal) {
  for (size_t front = 0, back = count;;) {
    while (front < back && !takes(many[front], diagonal)) front++;
    while (front < back && takes(many[back - 1], diagonal)) back--;
    if (front == back) return front;
    Listed swapped = many[front];
    many[front] = many[back - 1];
    many[back - 1] = swapped;
  }
}

static void order_from(int n, Listed *many, size_t count, int turn) {
  for (; count >= WORTH_SIEVING && turn < 2 * n; turn++) {
    size_t others = divide(many, count, diagonal_at(n, turn));
    order_from(n, many + others, count - others, turn + 1);
    count = others;
  }
}

void order_placements(PlacementList *list, int n) {
  order_from(n, list->memory.memory, list->count, 0);
}

// Finds by binary search where divide() split these placements, so that the boundaries need not be
// stored.
static size_t count_others(const Listed *many, size_t count, Taken diagonal) {
  size_t low = 0;
  while (low < count) {
    size_t middle = (low + count) / 2;
    if (takes(many[middle], diagonal))
      count = middle;
    else
      low = middle + 1;
  }
  return low;
}

static void pair_all(Pairing *pairing, const Listed *many, size_t count, Sieved few, int turn) {
  if (!few.count || counter_stopped(pairing->counter)) return;
  for (; count >= WORTH_SIEVING && turn < 2 * pairing->n; turn++) {
    Taken diagonal = diagonal_at(pairing->n, turn);
    size_t others = count_others(many, count, diagonal);
    Sieved rest = few;
    size_t length = round_up(few.count, STACK_STEP);
    if (counter_stopped(pairing->counter)) return;
    // There must be room for this list, the sieved one, and the labels that pair_one() sieves out.
    if (count - others >= WORTH_SIEVING && 3 * length <= few.room) {
      rest.stack = room_after(few);
      rest.room -= length;
      rest.count = pairing->counter->kernel->ops->sieve(few.stack, few.count, diagonal, rest.stack);
    }
    pair_all(pairing, many + others, count - others, rest, turn + 1);
    count = others;
  }
  for (size_t i = 0; i < count; i++) pair_one(pairing, many[i], few);
}

nq_status count_pairs(const Counter *counter, int n, const PlacementList *many,
                      const PlacementList *few, uint32_t *cells, Buffer *scratch) {
  if (many->failed || few->failed) return NQ_ERROR_MEMORY;
  if (!many->count || !few->count) return NQ_OK;
  size_t room = STACKED_LISTS * round_up(few->count, STACK_STEP) + SLICED_SLACK;
  uint32_t *stack = buffer_reserve(scratch, 3 * room * sizeof *stack, 0);
  if (!stack) return NQ_ERROR_MEMORY;
  Sieved all = {{stack, stack + room, stack + 2 * room}, few->count, room - SLICED_SLACK};
  const Listed *listed = few->memory.memory;
  for (size_t i = 0; i < few->count; i++) {
    all.stack.sums[i] = listed[i].sums;
    all.stack.diffs[i] = listed[i].diffs;
    all.stack.labels[i] = listed[i].label;
  }
  Pairing pairing = {counter, n, cells, false};
  pair_all(&pairing, many->memory.memory, many->count, all, 0);
  return counter_stopped(counter) ? NQ_STOPPED : pairing.wrapped ? NQ_ERROR_CHECK : NQ_OK;
}
