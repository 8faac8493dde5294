// A placement on k columns is a placement on k - 1 of them in the earlier rows, plus a queen in the
// last row. Building the lists in that way shares work between sets, and suits vector instructions.
// On the first few rows a set has too few placements to fill a vector, so there every permutation
// of its columns is simply tried.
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

static int opening_rows(int rows) { return rows > OPENING_MAX_ROWS ? OPENING_MAX_ROWS : rows - 1; }
static uint32_t orders_per_set(int rows) { return rows == 3 ? 6 : (uint32_t)rows; }

static uint32_t order_of(uint32_t a, uint32_t b, uint32_t c) { return a | b << 8 | c << 16; }

// Appends the permutations of each set in a layer. It always writes the six permutations of three
// columns. For a smaller set the valid ones come first, and the next set overwrites the rest.
static bool add_orders(Lister *lister, const LineSet *layer) {
  size_t each = orders_per_set(set_size(layer[1])), first = lister->order_count;
  lister->order_count += *layer * each;
  uint32_t *orders =
      buffer_reserve(&lister->orders, (lister->order_count + SLICED_SLACK) * sizeof *orders,
                     first * sizeof *orders);
  for (size_t i = 0; orders && i < *layer; i++) {
    uint32_t left = layer[1 + i] | 3U << HALF_MAX, a = (uint32_t)__builtin_ctz(left);
    uint32_t b = (uint32_t)__builtin_ctz(left &= left - 1);
    uint32_t c = (uint32_t)__builtin_ctz(left & (left - 1));
    const uint32_t all[] = {order_of(a, b, c), order_of(b, a, c), order_of(a, c, b),
                            order_of(b, c, a), order_of(c, a, b), order_of(c, b, a)};
    memcpy(orders + first + i * each, all, sizeof all);
  }
  return orders != NULL;
}

// Appends a batch's layers of subsets. They are found from the largest sets down, so they are first
// written backwards from the end of the buffer, and then moved into place.
static bool add_batch(Lister *lister, SetList batch, uint8_t *seen) {
  size_t rows = (size_t)set_size(batch.sets[0]), first = lister->subsets_length;
  size_t most = rows + (batch.count << rows);
  LineSet *subsets =
      buffer_reserve(&lister->subsets, (first + most) * sizeof *subsets, first * sizeof *subsets);
  if (!subsets) return false;
  LineSet *end = subsets + first + most, *layer = end - batch.count;
  memcpy(layer, batch.sets, batch.count * sizeof *layer);
  *--layer = (LineSet)batch.count;
  for (int size = (int)rows; size > opening_rows((int)rows); size--) {
    LineSet *lower = layer;
    for (const LineSet *set = layer + 1; set <= layer + *layer; set++)
      for (uint32_t left = *set; left; left &= left - 1) {
        LineSet subset = (LineSet)(*set ^ (left & -left));
        lower[-1] = subset;
        lower -= !seen[subset];
        seen[subset] = 1;
      }
    for (const LineSet *subset = lower; subset < layer; subset++) seen[*subset] = 0;
    lower[-1] = (LineSet)(layer - lower);
    layer = lower - 1;
  }
  memmove(subsets + first, layer, (size_t)(end - layer) * sizeof *layer);
  lister->subsets_length += (size_t)(end - layer);
  return add_orders(lister, subsets + first);
}

bool lister_choose_sets(Lister *lister, const SplitBoard *board, SetList sets) {
  size_t all_sets = (size_t)1 << line_count(board->n, EVEN);
  size_t batch = batch_sets_for(board, set_size(sets.sets[0]));
  uint8_t *seen = buffer_zeroed(&lister->seen, all_sets);
  bool fine = seen && buffer_reserve(&lister->spans, all_sets * sizeof(Span), 0);
  lister->subsets_length = lister->order_count = 0;
  for (size_t at = 0; fine && at < sets.count; at += batch)
    fine = add_batch(lister, set_list_part(sets, at, batch), seen);
  return fine;
}

// A queen in this row adds her square times this factor to the `squares` of a placement in a
// Stream.
static uint32_t square_label(const Quarter *quarter, int row) {
  bool first_of_pair = row % 2 == 0 && row + 1 < quarter->row_count;
  return (first_of_pair ? (uint32_t)quarter->width : 1) << row / 2 * 8;
}

// Returns an upper bound on how many entries an extension appends, given the layer below it.
static size_t most_added(const Extension *extension, const LineSet *below, size_t rows) {
  uint32_t longest = 1;
  for (size_t i = 1; i <= *below; i++)
    if (extension->spans[below[i]].count > longest) longest = extension->spans[below[i]].count;
  return extension->set_count * (rows * longest + 1) + BLOCK_SIZE;
}

// This points to the start of a batch's layers, and of its permutations.
typedef struct {
  const LineSet *layer;
  const uint32_t *orders;
} Batch;

// Lists the partial placements of the lowest layer. It returns how many there are, or 0 if memory
// runs out.
static size_t open_batch(Lister *lister, const KernelOps *ops, const Quarter *quarter,
                         Batch batch) {
  int rows = opening_rows(quarter->row_count);
  uint32_t each = orders_per_set(rows);
  size_t count = (size_t)*batch.layer * each;
  if (!room_reserve(&lister->partials, count, 0)) return 0;
  Opening opening = {batch.orders, count, rows, quarter->rows, {0}, lister->partials.placements};
  for (int row = 0; row < rows; row++) opening.square_labels[row] = square_label(quarter, row);
  ops->open(&opening);
  Span *spans = lister->spans.memory;
  for (uint32_t i = 0; i < *batch.layer; i++) spans[batch.layer[1 + i]] = (Span){i * each, each};
  return count;
}

// Lists each layer of a batch from the one below, and advances `batch` to the next. It returns
// false if memory runs out.
static bool list_batch(Lister *lister, const KernelOps *ops, const Quarter *quarter, Batch *batch,
                       Listing *listing) {
  Listing partials = {INTO_PARTIALS, .room = &lister->partials,
                      .length = open_batch(lister, ops, quarter, *batch)};
  if (!partials.length) return false;
  batch->orders += partials.length;
  const LineSet *below = batch->layer, *layer = below + 1 + *below;
  for (int row = opening_rows(quarter->row_count); row < quarter->row_count;
       row++, below = layer, layer += 1 + *layer) {
    Listing *to = row + 1 < quarter->row_count ? &partials : listing;
    Extension extension = {.spans = lister->spans.memory,
                           .sets = layer + 1,
                           .set_count = *layer,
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
    to->first_tag += *layer * to->tag_step;
  }
  batch->layer = layer;
  return true;
}

bool lister_list(Lister *lister, const KernelOps *ops, const Quarter *quarter, Listing *listing) {
  Batch batch = {lister->subsets.memory, lister->orders.memory};
  for (const LineSet *end = batch.layer + lister->subsets_length; batch.layer < end;)
    if (!list_batch(lister, ops, quarter, &batch, listing)) return false;
  return true;
}
