// A placement on k columns is one on k - 1 of them in the rows before, and a queen in the last row.
// Building the lists that way shares work between sets, and suits vector instructions. On the first
// few rows a set has too few placements to fill a vector, so there every order of it is tried.
#include "engine/split/placements.h"

#include <string.h>

#include "engine/split/tuning.h"

bool room_reserve(PlacementRoom *room, size_t count, size_t kept) {
  uint32_t *fields[3];
  size_t bytes = (count + SLICED_SLACK) * sizeof(uint32_t);
  for (int i = 0; i < 3; i++) {
    fields[i] = buffer_reserve(&room->fields[i], bytes, kept * sizeof(uint32_t));
    if (!fields[i]) return false;
  }
  room->placements = (Placements){fields[0], fields[1], fields[2]};
  return true;
}

void room_release(PlacementRoom *room) {
  for (int i = 0; i < 3; i++) buffer_release(&room->fields[i]);
  *room = (PlacementRoom){0};
}

static int opening_rows(int rows) { return rows > OPENING_MAX_ROWS ? OPENING_MAX_ROWS : rows - 1; }
static uint32_t orders_per_set(int rows) { return rows == 3 ? 6 : (uint32_t)rows; }

static uint32_t order_of(uint32_t a, uint32_t b, uint32_t c) { return a | b << 8 | c << 16; }

// All six orders are written each time. Those of a set of fewer columns come first.
static bool add_orders(Lister *lister, const LineSet *rung) {
  size_t each = orders_per_set(set_size(rung[1])), first = lister->order_count;
  lister->order_count += *rung * each;
  uint32_t *orders =
      buffer_reserve(&lister->orders, (lister->order_count + SLICED_SLACK) * sizeof *orders,
                     first * sizeof *orders);
  for (size_t i = 0; orders && i < *rung; i++) {
    uint32_t left = rung[1 + i] | 3U << HALF_MAX, a = (uint32_t)__builtin_ctz(left);
    uint32_t b = (uint32_t)__builtin_ctz(left &= left - 1);
    uint32_t c = (uint32_t)__builtin_ctz(left & (left - 1));
    const uint32_t all[] = {order_of(a, b, c), order_of(b, a, c), order_of(a, c, b),
                            order_of(b, c, a), order_of(c, a, b), order_of(c, b, a)};
    memcpy(orders + first + i * each, all, sizeof all);
  }
  return orders != NULL;
}

// Appends a batch's rungs. They are found from the top down, and so written backwards at first.
static bool add_batch(Lister *lister, SetList batch, uint8_t *seen) {
  size_t rows = (size_t)set_size(batch.sets[0]), first = lister->ladder_length;
  size_t most = rows + (batch.count << rows);
  LineSet *ladder =
      buffer_reserve(&lister->ladder, (first + most) * sizeof *ladder, first * sizeof *ladder);
  if (!ladder) return false;
  LineSet *end = ladder + first + most, *rung = end - batch.count;
  memcpy(rung, batch.sets, batch.count * sizeof *rung);
  *--rung = (LineSet)batch.count;
  for (int size = (int)rows; size > opening_rows((int)rows); size--) {
    LineSet *lower = rung;
    for (const LineSet *set = rung + 1; set <= rung + *rung; set++)
      for (uint32_t left = *set; left; left &= left - 1) {
        LineSet subset = (LineSet)(*set ^ (left & -left));
        lower[-1] = subset;
        lower -= !seen[subset];
        seen[subset] = 1;
      }
    for (const LineSet *subset = lower; subset < rung; subset++) seen[*subset] = 0;
    lower[-1] = (LineSet)(rung - lower);
    rung = lower - 1;
  }
  memmove(ladder + first, rung, (size_t)(end - rung) * sizeof *rung);
  lister->ladder_length += (size_t)(end - rung);
  return add_orders(lister, ladder + first);
}

bool lister_choose_sets(Lister *lister, const SplitBoard *board, SetList sets) {
  size_t all_sets = (size_t)1 << line_count(board->n, EVEN);
  size_t batch = batch_sets_for(board, set_size(sets.sets[0]));
  uint8_t *seen = buffer_reserve(&lister->seen, all_sets, 0);
  bool fine = seen && buffer_reserve(&lister->spans, all_sets * sizeof(Span), 0);
  lister->ladder_length = lister->order_count = 0;
  for (size_t at = 0; fine && at < sets.count; at += batch)
    fine = add_batch(lister, set_list_part(sets, at, batch), seen);
  return fine;
}

// What square 1 of a row adds to the `squares` of a placement in a stream.
static uint32_t square_label(const Quarter *quarter, int row) {
  bool first_of_pair = row % 2 == 0 && row + 1 < quarter->row_count;
  return (first_of_pair ? (uint32_t)quarter->width : 1) << row / 2 * 8;
}

// A bound on what an extension appends, given the rung below it.
static size_t most_added(const Extension *extension, const LineSet *below, size_t rows) {
  uint32_t longest = 1;
  for (size_t i = 1; i <= *below; i++)
    if (extension->spans[below[i]].count > longest) longest = extension->spans[below[i]].count;
  return extension->set_count * (rows * longest + SLICED_RUN) + BLOCK_SIZE;
}

// Where a batch starts.
typedef struct {
  const LineSet *rung;
  const uint32_t *orders;
} Batch;

// Lists the lowest rung, and returns how many partial placements that makes. 0 when out of memory.
static size_t open_batch(Lister *lister, const KernelOps *ops, const Quarter *quarter,
                         Batch batch) {
  int rows = opening_rows(quarter->row_count);
  uint32_t each = orders_per_set(rows);
  size_t count = (size_t)*batch.rung * each;
  if (!room_reserve(&lister->partials, count, 0)) return 0;
  Opening opening = {batch.orders, count, rows, quarter->rows, {0}, lister->partials.placements};
  for (int row = 0; row < rows; row++) opening.square_labels[row] = square_label(quarter, row);
  ops->open(&opening);
  Span *spans = lister->spans.memory;
  for (uint32_t i = 0; i < *batch.rung; i++) spans[batch.rung[1 + i]] = (Span){i * each, each};
  return count;
}

// Climbs one batch's rungs, and steps on to the next batch. False when out of memory.
static bool list_batch(Lister *lister, const KernelOps *ops, const Quarter *quarter, Batch *batch,
                       Listing *listing) {
  Listing partials = {INTO_PARTIALS, .room = &lister->partials,
                      .length = open_batch(lister, ops, quarter, *batch)};
  if (!partials.length) return false;
  batch->orders += partials.length;
  const LineSet *below = batch->rung, *rung = below + 1 + *below;
  for (int row = opening_rows(quarter->row_count); row < quarter->row_count;
       row++, below = rung, rung += 1 + *rung) {
    Listing *to = row + 1 < quarter->row_count ? &partials : listing;
    Extension extension = {.spans = lister->spans.memory,
                           .sets = rung + 1,
                           .set_count = *rung,
                           .row = quarter->rows[row],
                           .square_label =
                               listing->destination == INTO_STREAM ? square_label(quarter, row) : 0,
                           .first_tag = to->first_tag,
                           .tag_step = to->tag_step,
                           .summary_shift = to->summary_shift,
                           .destination = to->destination,
                           .length = to->length};
    if (!room_reserve(to->room, to->length + most_added(&extension, below, (size_t)row + 1),
                      to->length))
      return false;
    extension.partials = lister->partials.placements;
    extension.to = to->room->placements;
    to->length = ops->extend(&extension);
    to->first_tag += *rung * to->tag_step;
  }
  batch->rung = rung;
  return true;
}

bool lister_list(Lister *lister, const KernelOps *ops, const Quarter *quarter, Listing *listing) {
  Batch batch = {lister->ladder.memory, lister->orders.memory};
  for (const LineSet *end = batch.rung + lister->ladder_length; batch.rung < end;)
    if (!list_batch(lister, ops, quarter, &batch, listing)) return false;
  return true;
}

void lister_release(Lister *lister) {
  buffer_release(&lister->ladder);
  buffer_release(&lister->orders);
  buffer_release(&lister->seen);
  buffer_release(&lister->spans);
  room_release(&lister->partials);
}
