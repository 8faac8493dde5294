// The sliced tally of a team. A placement of the team is a placement on each of its two quarters,
// such that the two share no diagonal. So this lists one quarter's placements, for many row and
// column sets, into a pool. Then it lists the other quarter's into a stream, for one row set and
// one band of column sets at a time, and has the kernel count the pairs into their cells.
#include <string.h>

#include "engine/split/tally.h"
#include "engine/split/tuning.h"

// The tally of one patch of the rows with one patch of the columns. The arrays go by Axis.
typedef struct {
  Team *team;
  int patches[2];
  SetList pooled[2], streamed[2];
  size_t band_sets;
  Pool pool;
  size_t from[2], to[2]; // the places of the pooled sets that it has
} Slicing;

// Where the cells of a band start, for the pool's first column set.
static size_t first_cell(const Slicing *slicing, size_t pooled_rows, size_t streamed_rows,
                         size_t band) {
  const Team *team = slicing->team;
  return table_start(team,
                     shape_at(team, ROWS, slicing->patches[ROWS], pooled_rows, streamed_rows)) +
         cell_in_table(team, shape_at(team, COLUMNS, slicing->patches[COLUMNS],
                                      slicing->from[COLUMNS], band));
}

// Takes the next row sets, until there are none left or the pool is full. A placement's label is
// how far its cells lie from the first placement's, which is the same for every stream.
static bool fill_pool(Workspace *work, Slicing *slicing, size_t full) {
  const Team *team = slicing->team;
  SetList columns = set_list_part(slicing->pooled[COLUMNS], slicing->from[COLUMNS],
                                  slicing->to[COLUMNS] - slicing->from[COLUMNS]);
  Listing listing = {INTO_POOL, .tag_step = (uint32_t)slicing->band_sets, .room = &work->pool};
  bool fine = lister_choose_sets(&work->lister, work->board, columns);
  size_t rows = slicing->from[ROWS] = slicing->to[ROWS];
  for (; fine && rows < slicing->pooled[ROWS].count && listing.length < full && !is_stopping(work);
       rows++) {
    Quarter quarter =
        quarter_of(work->board, team->colour, team->pooled[ROWS], slicing->pooled[ROWS].sets[rows]);
    listing.first_tag = (uint32_t)(first_cell(slicing, rows, 0, 0) -
                                   first_cell(slicing, slicing->from[ROWS], 0, 0));
    fine = lister_list(&work->lister, work->counter->kernel->ops, &quarter, &listing);
  }
  slicing->to[ROWS] = rows;
  slicing->pool.placements = work->pool.placements;
  slicing->pool.count = listing.length;
  return fine;
}

bool ready_pool(Workspace *work, Pool *pool) {
  size_t count = round_up(pool->count, BLOCK_SIZE);
  pool->clusters =
      buffer_reserve(&work->clusters, most_clusters(count / BLOCK_SIZE) * sizeof(Cluster), 0);
  if (!pool->clusters || !room_reserve(&work->spare, count, 0)) return false;
  work->counter->kernel->ops->prepare_pool(pool, &work->spare.placements, work->counter->stop);
  return true;
}

bool ready_stream(Workspace *work, const Pool *pool, const Quarter *quarter, SlicedTally *tally) {
  const KernelOps *ops = work->counter->kernel->ops;
  Listing listing = {INTO_STREAM, .tag_step = 1, .summary_shift = pool->summary_shift,
                     .room = &work->stream};
  if (!lister_list(&work->lister, ops, quarter, &listing) ||
      !buffer_reserve(&work->kernel_scratch, ops->sliced_scratch_bytes(listing.length), 0))
    return false;
  *tally = (SlicedTally){.pool = pool,
                         .stream = stream_in(work->stream.placements, listing.length),
                         .row_count = quarter->row_count,
                         .width = quarter->width,
                         .stop = work->counter->stop};
  memcpy(tally->rows, quarter->rows, sizeof tally->rows);
  return true;
}

bool next_stream(Workspace *work, Streams streams, Pieces *pieces, StreamPlace *place) {
  size_t index;
  if (place->failed || is_stopping(work) || !next_piece(pieces, &index)) return false;
  size_t first_set = index / streams.row_sets * streams.band_sets;
  SetList band = set_list_part(streams.columns, first_set, streams.band_sets);
  bool is_chosen = place->group_count && place->first_set == first_set;
  *place = (StreamPlace){index % streams.row_sets, first_set, band.count,
                         !is_chosen && !lister_choose_sets(&work->lister, work->board, band)};
  return !place->failed;
}

// Zeroing them only just before their tally leaves them in the cache.
static void clear_cells(const Slicing *slicing, size_t streamed_rows, size_t band) {
  for (size_t rows = slicing->from[ROWS]; rows < slicing->to[ROWS]; rows++)
    memset(cells_digit(&slicing->team->cells, 0) + first_cell(slicing, rows, streamed_rows, band),
           0, (slicing->to[COLUMNS] - slicing->from[COLUMNS]) * slicing->band_sets);
}

static bool tally_stream(Workspace *work, const Slicing *slicing, StreamPlace place) {
  Team *team = slicing->team;
  Quarter quarter = quarter_of(work->board, team->colour, other_parity(team->pooled[ROWS]),
                               slicing->streamed[ROWS].sets[place.rows]);
  SlicedTally tally;
  if (!ready_stream(work, &slicing->pool, &quarter, &tally)) return false;
  size_t slots =
      (slicing->to[ROWS] - slicing->from[ROWS]) * (slicing->to[COLUMNS] - slicing->from[COLUMNS]);
  tally.group_count = place.group_count;
  tally.sparse_below = sparse_below(work->board, team, place.group_count);
  tally.prefetching = overflows_cache(slots * place.group_count);
  tally.cells = &team->cells;
  tally.first_cell = first_cell(slicing, slicing->from[ROWS], place.rows, place.first_set);
  clear_cells(slicing, place.rows, place.first_set);
  work->counter->kernel->ops->sliced_tally(&tally, work->kernel_scratch.memory);
  return true;
}

static Streams streams_of(const Slicing *slicing) {
  return (Streams){slicing->streamed[ROWS].count, slicing->streamed[COLUMNS], slicing->band_sets};
}

// Streams only read the pool, and each has cells of its own.
static nq_status tally_streams(void *context, Workspace *work, Pieces *pieces) {
  const Slicing *slicing = context;
  StreamPlace place = {0};
  while (next_stream(work, streams_of(slicing), pieces, &place))
    place.failed = !tally_stream(work, slicing, place);
  return place.failed ? NQ_ERROR_MEMORY : NQ_OK;
}

// Makes several pools in turn, if one would be too large.
nq_status tally_by_slices(Workspace *work, Team *team, const int patches[2]) {
  Slicing slicing = {.team = team,
                     .band_sets = team->band_sets[patches[COLUMNS]],
                     .pool.summary_shift = summary_shift_for(work->board)};
  for (Axis axis = ROWS; axis <= COLUMNS; axis++) {
    slicing.patches[axis] = patches[axis];
    slicing.pooled[axis] = pooled_sets(team, axis, patches[axis]);
    slicing.streamed[axis] = streamed_sets(team, axis, patches[axis]);
  }
  size_t rows = slicing.pooled[ROWS].count, columns = slicing.pooled[COLUMNS].count;
  PoolSize size = pool_size_for(work->board, team, rows, columns, work->counter->budget);
  // Growing bit by bit would hold the old arrays and the new at once.
  if (!room_reserve(&work->pool, size.room, 0)) return NQ_ERROR_MEMORY;
  for (size_t from = 0; from < columns; from = slicing.to[COLUMNS]) {
    slicing.from[COLUMNS] = from;
    slicing.to[COLUMNS] = from + size.column_sets < columns ? from + size.column_sets : columns;
    for (slicing.to[ROWS] = 0; slicing.to[ROWS] < rows;) {
      if (!fill_pool(work, &slicing, size.full) || !ready_pool(work, &slicing.pool))
        return NQ_ERROR_MEMORY;
      nq_status status =
          split_loop(work, INNER_LOOP, stream_count(streams_of(&slicing)), tally_streams, &slicing);
      if (status != NQ_OK) return status;
    }
  }
  return NQ_OK;
}
