#include "engine/split/slicing.h"

#include <string.h>
#include <sys/param.h>

void slicing_init(Slicing *slicing, const Workspace *work, PoolUse use) {
  slicing->sizes = slice_sizes_for(work->board, work->counter, work->table_bytes, use,
                                   slicing->pooled, slicing->streamed);
  slicing->pool.summary_shift = summary_shift_for(work->board);
}

// The two lists are cut into ranges of each[axis] sets. Consecutive numbers go through the ranges
// of rows first.
static size_t range_count(const SetList lists[2], const size_t each[2]) {
  return howmany(lists[ROWS].count, each[ROWS]) * howmany(lists[COLUMNS].count, each[COLUMNS]);
}

static SetRange range_at(const SetList lists[2], const size_t each[2], size_t number) {
  SetRange range;
  for (Axis axis = ROWS; axis <= COLUMNS; axis++) {
    size_t along = howmany(lists[axis].count, each[axis]);
    range.first[axis] = number % along * each[axis];
    range.count[axis] = MIN(each[axis], lists[axis].count - range.first[axis]);
    number /= along;
  }
  return range;
}

bool choose_columns(Workspace *work, const SetList lists[2], SetRange range) {
  return lister_choose_sets(
      &work->lister, work->board,
      set_list_part(lists[COLUMNS], range.first[COLUMNS], range.count[COLUMNS]));
}

// ---- The pools ----

size_t pooled_range_count(const Slicing *slicing) {
  return range_count(slicing->pooled, slicing->sizes.pool_sets);
}

nq_status for_each_pool(Workspace *work, Slicing *slicing, size_t range, UsePool *use_pool) {
  // The likely size is reserved at the start, because growing would hold the old arrays and the new
  // ones at once.
  if (!room_reserve(&work->pool, slicing->sizes.likely_pool, 0)) return NQ_ERROR_MEMORY;
  SetRange left = range_at(slicing->pooled, slicing->sizes.pool_sets, range);
  nq_status status = NQ_OK;
  while (status == NQ_OK && left.count[ROWS]) {
    PoolRequest request = {slicing->colour, slicing->pooled_rows,
                           .slot_cells = slicing->sizes.slot_cells,
                           .full = slicing->sizes.full_pool};
    for (Axis axis = ROWS; axis <= COLUMNS; axis++)
      request.sets[axis] = set_list_part(slicing->pooled[axis], left.first[axis], left.count[axis]);
    slicing->in_pool = left;
    status = fill_pool(work, &request, &slicing->pool, &slicing->in_pool.count[ROWS]);
    if (status == NQ_OK) status = use_pool(work, slicing);
    left.first[ROWS] += slicing->in_pool.count[ROWS];
    left.count[ROWS] -= slicing->in_pool.count[ROWS];
  }
  return status;
}

// ---- The streams ----

// Lists a stream on the column sets that choose_columns() last chose, and sets up its tally. It
// returns false if memory runs out.
static bool list_stream(Workspace *work, const Slicing *slicing, SetRange range,
                        SlicedTally *tally) {
  const KernelOps *ops = work->counter->kernel->ops;
  *tally =
      (SlicedTally){.pool = &slicing->pool,
                    .row_sets = range.count[ROWS],
                    .column_sets = range.count[COLUMNS],
                    .prefetching = overflows_cache(slot_count(slicing) * slicing->sizes.slot_cells),
                    .stop = work->counter->stop};
  tally->sparse_below = (size_t)(slicing->sizes.sparse_steps * (double)group_count(tally));
  Listing listing = {INTO_STREAM, .tag_step = 1, .summary_shift = slicing->pool.summary_shift,
                     .room = &work->stream};
  for (size_t i = 0; i < range.count[ROWS]; i++) {
    Quarter quarter = quarter_of(work->board, slicing->colour, other_parity(slicing->pooled_rows),
                                 slicing->streamed[ROWS].sets[range.first[ROWS] + i]);
    if (!lister_list(&work->lister, ops, &quarter, &listing)) return false;
    memcpy(tally->rows[i], quarter.rows, sizeof tally->rows[i]);
    tally->row_count = quarter.row_count;
    tally->width = quarter.width;
  }
  tally->stream = stream_in(work->stream.placements, listing.length);
  return buffer_reserve(&work->kernel_scratch, ops->sliced_scratch_bytes(listing.length), 0) !=
         NULL;
}

typedef struct {
  Slicing *slicing;
  const StreamUser *user;
} StreamLoop;

static nq_status use_streams(void *data, Workspace *work, Pieces *pieces) {
  const StreamLoop *loop = data;
  Slicing *slicing = loop->slicing;
  bool fine = !loop->user->begin || loop->user->begin(work, slicing);
  for (size_t i, chosen = SIZE_MAX; fine && !is_stopping(work) && next_piece(pieces, &i);) {
    SetRange range = range_at(slicing->streamed, slicing->sizes.stream_sets, i);
    SlicedTally tally;
    fine = (chosen == range.first[COLUMNS] || choose_columns(work, slicing->streamed, range)) &&
           list_stream(work, slicing, range, &tally) &&
           loop->user->use(work, slicing, range, &tally);
    chosen = range.first[COLUMNS];
  }
  if (fine && loop->user->end) loop->user->end(work, slicing);
  return fine ? NQ_OK : NQ_ERROR_MEMORY;
}

nq_status for_each_stream(Workspace *work, Slicing *slicing, const StreamUser *user) {
  return split_loop(work, INNER_LOOP, range_count(slicing->streamed, slicing->sizes.stream_sets),
                    use_streams, &(StreamLoop){slicing, user});
}
