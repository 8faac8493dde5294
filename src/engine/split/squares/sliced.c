// Credits the squares of a team's pooled quarter, through the sliced tally. In place of counting a
// surviving pair into its cell, the kernel adds that cell's multiplier to the solutions that the
// pool's placement stands in. Each placement then passes that number on to its squares.
#include <string.h>

#include "engine/split/slicing.h"
#include "engine/split/squares/credit.h"

typedef struct {
  Slicing slicing; // This comes first, so that a pointer to it also points to the whole.
  const Credit *credit;
  uint32_t *origins;    // These give each sorted placement's position before the sort.
  pthread_mutex_t lock; // This guards the solutions.
  uint64_t *solutions;  // Each placement stands in so many. They are in the order before the sort.
} CreditedPool;

// ---- The streams ----

// Every stream adds to the solutions of the whole pool, so each thread sums them apart at first.
static bool clear_own_solutions(Workspace *work, Slicing *slicing) {
  return buffer_zeroed(&work->own_solutions, slicing->pool.count * sizeof(uint64_t)) != NULL;
}

static void add_own_solutions(Workspace *work, Slicing *slicing) {
  CreditedPool *credited = (CreditedPool *)slicing;
  const uint64_t *own = work->own_solutions.memory;
  pthread_mutex_lock(&credited->lock);
  for (size_t i = 0; i < slicing->pool.count; i++)
    credited->solutions[credited->origins[i]] += own[i];
  pthread_mutex_unlock(&credited->lock);
}

// Returns the bitwise OR of the multipliers, which is an upper bound on each of them.
static uint32_t fill_multipliers(const CreditedPool *credited, SetRange stream,
                                 uint32_t *multipliers) {
  SetRange pool = credited->slicing.in_pool;
  size_t slot_cells = credited->slicing.sizes.slot_cells;
  uint32_t bits = 0;
  for (size_t pooled = 0; pooled < pool.count[ROWS]; pooled++)
    for (size_t streamed = 0; streamed < stream.count[ROWS]; streamed++) {
      CreditedRows rows =
          credited_rows(credited->credit, pool.first[ROWS] + pooled, stream.first[ROWS] + streamed);
      uint32_t *first = multipliers + pooled * pool.count[COLUMNS] * slot_cells +
                        streamed * stream.count[COLUMNS];
      for (size_t i = 0; i < pool.count[COLUMNS]; i++)
        bits |=
            find_multipliers(credited->credit, &rows, pool.first[COLUMNS] + i,
                             stream.first[COLUMNS], stream.count[COLUMNS], first + i * slot_cells);
    }
  return bits;
}

static bool credit_stream(Workspace *work, Slicing *slicing, SetRange stream, SlicedTally *tally) {
  size_t cells = slot_count(slicing) * slicing->sizes.slot_cells;
  uint32_t *multipliers = buffer_reserve(&work->multipliers, cells * sizeof *multipliers, 0);
  if (!multipliers) return false;
  if (fill_multipliers((const CreditedPool *)slicing, stream, multipliers) > MOST_DENSE_MULTIPLIER)
    tally->sparse_below = SIZE_MAX;
  Crediting crediting = {multipliers, work->own_solutions.memory};
  tally->crediting = &crediting;
  work->counter->kernel->ops->sliced_tally(tally, work->kernel_scratch.memory);
  return true;
}

// ---- The pool ----

// A placement's label says where its multipliers start. For the sort, the labels are swapped for
// serial numbers, which then show where each placement came from.
static nq_status sort_pool(Workspace *work, CreditedPool *credited) {
  Pool *pool = &credited->slicing.pool;
  size_t listed = pool->count, count = round_up(listed, BLOCK_SIZE);
  credited->origins = buffer_reserve(&work->origins, 2 * count * sizeof(uint32_t), 0);
  credited->solutions = buffer_zeroed(&work->solutions, count * sizeof(uint64_t));
  if (!credited->origins || !credited->solutions) return NQ_ERROR_MEMORY;
  uint32_t *labels = pool->placements.labels, *listed_labels = credited->origins + count;
  memcpy(listed_labels, labels, listed * sizeof *labels);
  for (size_t i = 0; i < listed; i++) labels[i] = (uint32_t)i;
  nq_status status = prepare_pool(work, pool);
  if (status != NQ_OK) return status;
  memcpy(credited->origins, labels, count * sizeof *labels);
  for (size_t i = 0; i < count; i++) labels[i] = listed_labels[credited->origins[i]];
  return NQ_OK;
}

// Takes the solutions of each of the stream's placements in turn, and returns where they end.
static const uint64_t *pass_on(const Workspace *work, const Quarter *quarter, Stream stream,
                               const uint64_t *solutions) {
  uint128 sums[SLICED_MAX_ROWS / 2][SLICED_MAX_WIDTH * SLICED_MAX_WIDTH] = {0};
  for (size_t at = 0; at < stream.length; at++) {
    if (is_separator(stream.squares[at])) continue;
    for (int row = 0; row < quarter->row_count; row += 2)
      sums[row / 2][stream.squares[at] >> 4 * row & 0xFF] += *solutions;
    solutions++;
  }
  for (int row = 0; row < quarter->row_count; row += 2) {
    int seconds = row + 1 < quarter->row_count ? quarter->width : 1;
    for (int first = 0; first < quarter->width; first++)
      for (int second = 0; second < seconds; second++) {
        uint128 sum = sums[row / 2][first * seconds + second];
        *own_square(work, quarter, row, first) += sum;
        if (row + 1 < quarter->row_count) *own_square(work, quarter, row + 1, second) += sum;
      }
  }
  return solutions;
}

// A pool does not keep its squares, so it is listed again as streams, which come in the same order.
static bool credit_squares_of(Workspace *work, const CreditedPool *credited) {
  const Slicing *slicing = &credited->slicing;
  SetRange pool = slicing->in_pool;
  if (!clear_own_squares(work) || !choose_columns(work, slicing->pooled, pool)) return false;
  const uint64_t *solutions = credited->solutions;
  for (size_t rows = 0; rows < pool.count[ROWS]; rows++) {
    Quarter quarter = quarter_of(work->board, slicing->colour, slicing->pooled_rows,
                                 slicing->pooled[ROWS].sets[pool.first[ROWS] + rows]);
    Listing listing = {INTO_STREAM, .room = &work->stream};
    if (!lister_list(&work->lister, work->counter->kernel->ops, &quarter, &listing)) return false;
    solutions =
        pass_on(work, &quarter, stream_in(work->stream.placements, listing.length), solutions);
  }
  add_own_squares(work, credited->credit);
  return true;
}

static nq_status credit_pool(Workspace *work, Slicing *slicing) {
  static const StreamUser user = {clear_own_solutions, credit_stream, add_own_solutions};
  if (!slicing->pool.count) return NQ_OK;
  nq_status status = sort_pool(work, (CreditedPool *)slicing);
  if (status == NQ_OK) status = for_each_stream(work, slicing, &user);
  return status != NQ_OK || credit_squares_of(work, (CreditedPool *)slicing) ? status
                                                                             : NQ_ERROR_MEMORY;
}

static Slicing slicing_of(const Workspace *work, const Credit *credit) {
  Slicing slicing = {.colour = credit->colour, .pooled_rows = credit->pooled[ROWS]};
  for (Axis axis = ROWS; axis <= COLUMNS; axis++) {
    slicing.pooled[axis] = credit->sets[axis][POOLED];
    slicing.streamed[axis] = credit->sets[axis][STREAMED];
  }
  slicing_init(&slicing, work, FOR_SQUARES);
  return slicing;
}

size_t credited_ranges(const Workspace *work, const Credit *credit) {
  Slicing slicing = slicing_of(work, credit);
  return pooled_range_count(&slicing);
}

nq_status credit_by_slices(Workspace *work, const Credit *credit, size_t range) {
  CreditedPool credited = {slicing_of(work, credit), credit, .lock = PTHREAD_MUTEX_INITIALIZER};
  return for_each_pool(work, &credited.slicing, range, credit_pool);
}
