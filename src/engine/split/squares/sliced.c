// Credits a team's squares through the sliced tally. In place of counting a surviving pair into its
// cell, the kernel adds that cell's worth to the share of both placements. Each placement then
// passes its share on to its squares.
#include <string.h>
#include <sys/param.h>

#include "engine/split/squares/credit.h"
#include "engine/split/tuning.h"

// The work on one pool: some of the pooled row sets, each with some of the pooled column sets.
typedef struct {
  const Credit *credit;
  size_t band_sets;
  size_t from[2], to[2]; // by Axis
  Pool pool;
  uint32_t *origins;    // for each of the sorted pool's placements, where it was listed
  pthread_mutex_t lock; // guards the shares
  uint64_t *shares;     // of the pool's placements, as they were listed
} Slicing;

static SetList pooled_columns(const Slicing *slicing) {
  return set_list_part(slicing->credit->sets[COLUMNS][POOLED], slicing->from[COLUMNS],
                       slicing->to[COLUMNS] - slicing->from[COLUMNS]);
}

// Takes a share for each of the stream's placements, and returns the next.
static const uint64_t *pass_on(const Workspace *work, const Quarter *quarter, Stream stream,
                               const uint64_t *share) {
  uint128 sums[SLICED_MAX_ROWS / 2][SLICED_MAX_WIDTH * SLICED_MAX_WIDTH] = {0};
  for (size_t at = 0; at < stream.length; at++) {
    if (is_separator(stream.squares[at])) continue;
    for (int row = 0; row < quarter->row_count; row += 2)
      sums[row / 2][stream.squares[at] >> 4 * row & 0xFF] += *share;
    share++;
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
  return share;
}

// ---- The pool ----

// Labels are where a placement's worths start. While the pool is sorted they number it instead.
static bool sort_pool(Workspace *work, Slicing *slicing) {
  size_t listed = slicing->pool.count, count = round_up(listed, BLOCK_SIZE);
  slicing->origins = buffer_reserve(&work->origins, 2 * count * sizeof(uint32_t), 0);
  slicing->shares = buffer_zeroed(&work->pool_shares, count * sizeof(uint64_t));
  if (!slicing->origins || !slicing->shares) return false;
  uint32_t *labels = slicing->pool.placements.labels, *listed_labels = slicing->origins + count;
  memcpy(listed_labels, labels, listed * sizeof *labels);
  for (size_t i = 0; i < listed; i++) labels[i] = (uint32_t)i;
  if (!ready_pool(work, &slicing->pool)) return false;
  memcpy(slicing->origins, labels, count * sizeof *labels);
  for (size_t i = 0; i < count; i++) labels[i] = listed_labels[slicing->origins[i]];
  return true;
}

static bool fill_pool(Workspace *work, Slicing *slicing) {
  Listing listing = {INTO_POOL, .tag_step = (uint32_t)slicing->band_sets, .room = &work->pool};
  if (!lister_choose_sets(&work->lister, work->board, pooled_columns(slicing))) return false;
  for (size_t rows = slicing->from[ROWS]; rows < slicing->to[ROWS]; rows++) {
    Quarter quarter = credited_quarter(slicing->credit, POOLED, rows);
    if (!lister_list(&work->lister, work->counter->kernel->ops, &quarter, &listing)) return false;
  }
  slicing->pool.placements = work->pool.placements;
  slicing->pool.count = listing.length;
  return true;
}

// A pool does not keep its squares, so it is listed again as streams, which come in the same order.
static bool credit_pool(Workspace *work, const Slicing *slicing) {
  if (!clear_own_squares(work) ||
      !lister_choose_sets(&work->lister, work->board, pooled_columns(slicing)))
    return false;
  const uint64_t *share = slicing->shares;
  for (size_t rows = slicing->from[ROWS]; rows < slicing->to[ROWS]; rows++) {
    Quarter quarter = credited_quarter(slicing->credit, POOLED, rows);
    SlicedTally tally;
    if (!ready_stream(work, &slicing->pool, &quarter, &tally)) return false;
    share = pass_on(work, &quarter, tally.stream, share);
  }
  add_own_squares(work, slicing->credit);
  return true;
}

// ---- The streams ----

static bool fill_worths(Workspace *work, const Slicing *slicing, StreamPlace place,
                        Sharing *sharing) {
  size_t slots = (slicing->to[ROWS] - slicing->from[ROWS]) * pooled_columns(slicing).count;
  uint32_t *worths = buffer_reserve(&work->worths, slots * slicing->band_sets * sizeof *worths, 0);
  sharing->worths = worths;
  for (size_t rows = slicing->from[ROWS]; worths && rows < slicing->to[ROWS]; rows++)
    for (size_t at = slicing->from[COLUMNS]; at < slicing->to[COLUMNS];
         at++, worths += slicing->band_sets)
      find_worths(slicing->credit, (const size_t[2]){rows, place.rows}, at, place.first_set,
                  place.group_count, worths);
  return worths != NULL;
}

static bool number_stream(Workspace *work, Stream stream, Sharing *sharing) {
  uint32_t *group_of = buffer_reserve(&work->groups, stream.length * sizeof *group_of, 0);
  sharing->group_of = group_of;
  sharing->stream_shares = buffer_zeroed(&work->stream_shares, stream.length * sizeof(uint64_t));
  if (!group_of || !sharing->stream_shares) return false;
  uint32_t count = 0;
  for (size_t at = 0; at < stream.length; at++) {
    group_of[count] = stream.groups[at];
    stream.groups[at] = count;
    count += !is_separator(stream.squares[at]);
  }
  return true;
}

static bool credit_stream(Workspace *work, const Slicing *slicing, StreamPlace place,
                          Sharing *sharing) {
  Quarter quarter = credited_quarter(slicing->credit, STREAMED, place.rows);
  SlicedTally tally;
  if (!ready_stream(work, &slicing->pool, &quarter, &tally) ||
      !number_stream(work, tally.stream, sharing) || !fill_worths(work, slicing, place, sharing))
    return false;
  tally.group_count = place.group_count;
  tally.sharing = sharing;
  work->counter->kernel->ops->sliced_tally(&tally, work->kernel_scratch.memory);
  pass_on(work, &quarter, tally.stream, sharing->stream_shares);
  return true;
}

static Streams streams_of(const Slicing *slicing) {
  const Credit *credit = slicing->credit;
  return (Streams){credit->sets[ROWS][STREAMED].count, credit->sets[COLUMNS][STREAMED],
                   slicing->band_sets};
}

// Every stream adds to the shares of the whole pool, so each thread sums them apart at first.
static nq_status credit_streams(void *context, Workspace *work, Pieces *pieces) {
  Slicing *slicing = context;
  size_t count = slicing->pool.count;
  Sharing sharing = {.pool_shares =
                         buffer_zeroed(&work->own_pool_shares, count * sizeof(uint64_t))};
  if (!sharing.pool_shares || !clear_own_squares(work)) return NQ_ERROR_MEMORY;
  StreamPlace place = {0};
  while (next_stream(work, streams_of(slicing), pieces, &place))
    place.failed = !credit_stream(work, slicing, place, &sharing);
  if (place.failed) return NQ_ERROR_MEMORY;
  add_own_squares(work, slicing->credit);
  pthread_mutex_lock(&slicing->lock);
  for (size_t i = 0; i < count; i++) slicing->shares[slicing->origins[i]] += sharing.pool_shares[i];
  pthread_mutex_unlock(&slicing->lock);
  return NQ_OK;
}

// ---- The pools of a team ----

typedef struct {
  size_t band_sets;
  size_t steps[2], counts[2]; // by Axis: the sets in each pool, and the pools along it
} Pools;

static Pools pools_for(const Workspace *work, const Credit *credit) {
  size_t rows = credit->sets[ROWS][POOLED].count, columns = credit->sets[COLUMNS][POOLED].count;
  size_t band_sets = band_sets_for(work->board, credit->team, credit->sets[COLUMNS][STREAMED].count,
                                   work->counter);
  size_t slots = credited_slots_for(work->board, credit->team, band_sets, work->counter->budget);
  size_t column_step = even_step(columns, slots), row_step = even_step(rows, slots / column_step);
  return (Pools){
      band_sets, {row_step, column_step}, {howmany(rows, row_step), howmany(columns, column_step)}};
}

size_t credited_pools(const Workspace *work, const Credit *credit) {
  Pools pools = pools_for(work, credit);
  return pools.counts[ROWS] * pools.counts[COLUMNS];
}

nq_status credit_by_slices(Workspace *work, const Credit *credit, size_t pool) {
  Pools pools = pools_for(work, credit);
  Slicing slicing = {.credit = credit,
                     .band_sets = pools.band_sets,
                     .from = {pool / pools.counts[COLUMNS] * pools.steps[ROWS],
                              pool % pools.counts[COLUMNS] * pools.steps[COLUMNS]},
                     .pool.summary_shift = summary_shift_for(work->board),
                     .lock = PTHREAD_MUTEX_INITIALIZER};
  for (Axis axis = ROWS; axis <= COLUMNS; axis++)
    slicing.to[axis] =
        MIN(slicing.from[axis] + pools.steps[axis], credit->sets[axis][POOLED].count);
  if (!fill_pool(work, &slicing)) return NQ_ERROR_MEMORY;
  if (!slicing.pool.count) return is_stopping(work) ? NQ_STOPPED : NQ_OK;
  if (!sort_pool(work, &slicing)) return NQ_ERROR_MEMORY;
  nq_status status =
      split_loop(work, INNER_LOOP, stream_count(streams_of(&slicing)), credit_streams, &slicing);
  return status != NQ_OK || credit_pool(work, &slicing) ? status : NQ_ERROR_MEMORY;
}
