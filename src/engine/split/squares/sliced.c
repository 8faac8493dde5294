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
  Workspace *work;
  const KernelOps *ops;
  size_t band_sets;
  size_t from[2], to[2]; // by Axis
  Pool pool;
  uint32_t *origins; // for each of the sorted pool's placements, where it was listed
  Sharing sharing;
} Slicing;

static SetList pooled_columns(const Slicing *slicing) {
  return set_list_part(slicing->credit->sets[COLUMNS][POOLED], slicing->from[COLUMNS],
                       slicing->to[COLUMNS] - slicing->from[COLUMNS]);
}

static bool stopped(const Slicing *slicing) { return counter_stopped(slicing->work->counter); }

static uint64_t *zeroed_shares(Buffer *buffer, size_t count) {
  uint64_t *shares = buffer_reserve(buffer, count * sizeof *shares, 0);
  return shares ? memset(shares, 0, count * sizeof *shares) : NULL;
}

// Takes a share for each of the stream's placements, and returns the next.
static const uint64_t *pass_on(const Slicing *slicing, const Quarter *quarter, Stream stream,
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
        *square_of(slicing->credit, quarter, row, first) += sum;
        if (row + 1 < quarter->row_count)
          *square_of(slicing->credit, quarter, row + 1, second) += sum;
      }
  }
  return share;
}

// ---- The pool ----

// Labels are where a placement's worths start. While the pool is sorted they number it instead.
static bool sort_pool(Slicing *slicing) {
  Workspace *work = slicing->work;
  size_t listed = slicing->pool.count, count = round_up(listed, BLOCK_SIZE);
  slicing->origins = buffer_reserve(&work->credit.origins, 2 * count * sizeof(uint32_t), 0);
  slicing->sharing.pool_shares = zeroed_shares(&work->credit.pool_shares, 2 * count);
  if (!slicing->origins || !slicing->sharing.pool_shares) return false;
  uint32_t *labels = slicing->pool.placements.labels, *listed_labels = slicing->origins + count;
  memcpy(listed_labels, labels, listed * sizeof *labels);
  for (size_t i = 0; i < listed; i++) labels[i] = (uint32_t)i;
  if (!ready_pool(work, &slicing->pool)) return false;
  memcpy(slicing->origins, labels, count * sizeof *labels);
  for (size_t i = 0; i < count; i++) labels[i] = listed_labels[slicing->origins[i]];
  return true;
}

static bool fill_pool(Slicing *slicing) {
  Workspace *work = slicing->work;
  Listing listing = {INTO_POOL, .tag_step = (uint32_t)slicing->band_sets, .room = &work->pool};
  if (!lister_choose_sets(&work->lister, work->board, pooled_columns(slicing))) return false;
  for (size_t rows = slicing->from[ROWS]; rows < slicing->to[ROWS]; rows++) {
    Quarter quarter = credited_quarter(slicing->credit, POOLED, rows);
    if (!lister_list(&work->lister, slicing->ops, &quarter, &listing)) return false;
  }
  slicing->pool.placements = work->pool.placements;
  slicing->pool.count = listing.length;
  return true;
}

// A pool does not keep its squares, so it is listed again as streams, which come in the same order.
static bool credit_pool(const Slicing *slicing) {
  uint64_t *as_listed = slicing->sharing.pool_shares + slicing->pool.count;
  for (size_t i = 0; i < slicing->pool.count; i++)
    as_listed[slicing->origins[i]] += slicing->sharing.pool_shares[i];
  if (!lister_choose_sets(&slicing->work->lister, slicing->work->board, pooled_columns(slicing)))
    return false;
  const uint64_t *share = as_listed;
  for (size_t rows = slicing->from[ROWS]; rows < slicing->to[ROWS]; rows++) {
    Quarter quarter = credited_quarter(slicing->credit, POOLED, rows);
    SlicedTally tally;
    if (!ready_stream(slicing->work, &slicing->pool, &quarter, &tally)) return false;
    share = pass_on(slicing, &quarter, tally.stream, share);
  }
  return true;
}

// ---- The streams ----

static bool fill_worths(Slicing *slicing, size_t streamed_rows, size_t band, size_t groups) {
  size_t slots = (slicing->to[ROWS] - slicing->from[ROWS]) * pooled_columns(slicing).count;
  uint32_t *worths =
      buffer_reserve(&slicing->work->credit.worths, slots * slicing->band_sets * sizeof *worths, 0);
  slicing->sharing.worths = worths;
  for (size_t rows = slicing->from[ROWS]; worths && rows < slicing->to[ROWS]; rows++)
    for (size_t at = slicing->from[COLUMNS]; at < slicing->to[COLUMNS];
         at++, worths += slicing->band_sets)
      find_worths(slicing->credit, (const size_t[2]){rows, streamed_rows}, at, band, groups,
                  worths);
  return worths != NULL;
}

static bool number_stream(Slicing *slicing, Stream stream) {
  CreditRoom *room = &slicing->work->credit;
  uint32_t *group_of = buffer_reserve(&room->groups, stream.length * sizeof *group_of, 0),
           count = 0;
  slicing->sharing.group_of = group_of;
  slicing->sharing.stream_shares = zeroed_shares(&room->stream_shares, stream.length);
  if (!group_of || !slicing->sharing.stream_shares) return false;
  for (size_t at = 0; at < stream.length; at++) {
    group_of[count] = stream.groups[at];
    stream.groups[at] = count;
    count += !is_separator(stream.squares[at]);
  }
  return true;
}

// The lister has the band's sets.
static bool credit_stream(Slicing *slicing, size_t rows, size_t band, size_t groups) {
  Quarter quarter = credited_quarter(slicing->credit, STREAMED, rows);
  SlicedTally tally;
  if (!ready_stream(slicing->work, &slicing->pool, &quarter, &tally) ||
      !number_stream(slicing, tally.stream) || !fill_worths(slicing, rows, band, groups))
    return false;
  tally.group_count = groups;
  tally.sharing = &slicing->sharing;
  slicing->ops->sliced_tally(&tally, slicing->work->kernel_scratch.memory);
  pass_on(slicing, &quarter, tally.stream, slicing->sharing.stream_shares);
  return true;
}

static bool credit_slicing(Slicing *slicing) {
  const SetList *columns = &slicing->credit->sets[COLUMNS][STREAMED];
  if (!fill_pool(slicing)) return false;
  if (!slicing->pool.count) return true;
  if (!sort_pool(slicing)) return false;
  for (size_t band = 0; band < columns->count; band += slicing->band_sets) {
    SetList sets = set_list_part(*columns, band, slicing->band_sets);
    if (!lister_choose_sets(&slicing->work->lister, slicing->work->board, sets)) return false;
    for (size_t rows = 0; rows < slicing->credit->sets[ROWS][STREAMED].count && !stopped(slicing);
         rows++)
      if (!credit_stream(slicing, rows, band, sets.count)) return false;
  }
  return credit_pool(slicing);
}

nq_status credit_by_slices(const Credit *credit) {
  Workspace *work = credit->work;
  size_t rows = credit->sets[ROWS][POOLED].count, columns = credit->sets[COLUMNS][POOLED].count;
  Slicing slicing = {.credit = credit,
                     .work = work,
                     .ops = work->counter->kernel->ops,
                     .band_sets =
                         band_sets_for(work->board, credit->team,
                                       credit->sets[COLUMNS][STREAMED].count, work->counter),
                     .pool.summary_shift = summary_shift_for(work->board)};
  size_t slots =
      credited_slots_for(work->board, credit->team, slicing.band_sets, work->counter->budget);
  size_t column_step = even_step(columns, slots), row_step = even_step(rows, slots / column_step);
  for (slicing.from[ROWS] = 0; slicing.from[ROWS] < rows; slicing.from[ROWS] += row_step)
    for (slicing.from[COLUMNS] = 0; slicing.from[COLUMNS] < columns && !stopped(&slicing);
         slicing.from[COLUMNS] += column_step) {
      slicing.to[ROWS] = MIN(slicing.from[ROWS] + row_step, rows);
      slicing.to[COLUMNS] = MIN(slicing.from[COLUMNS] + column_step, columns);
      if (!credit_slicing(&slicing)) return NQ_ERROR_MEMORY;
    }
  return NQ_OK;
}
