#include "engine/split/plan/unit.h"

#include "engine/signature.h"

size_t stretch_end(const Box *box, Axis axis, Parity parity, size_t from) {
  // Every cell has a row set of rank `least_top` or more. So a lower rank can neither win nor tie,
  // and all such ranks have the same effect.
  uint32_t even = box->lists[ROWS][EVEN].members[0].rank,
           odd = box->lists[ROWS][ODD].members[0].rank;
  uint32_t least_top = even > odd ? even : odd;
  MemberList list = box->lists[axis][parity];
  Member first = list.members[from];
  size_t end = from + 1;
  while (end < list.count && list.members[end].weight == first.weight &&
         (list.members[end].rank == first.rank || list.members[end].rank < least_top))
    end++;
  return end;
}

// The hash is made odd, so that multiplying by it loses no bits.
static uint64_t set_hash(Axis axis, Parity parity, LineSet set) {
  return hash_in(0, 4 * (uint64_t)set + 2 * (uint64_t)axis + (uint64_t)parity) | 1;
}

// Sums over the members of the lists from number `depth` on. `chosen` has one member of each
// earlier list.
static uint64_t sum_lists(const Box *box, Member chosen[2][2], int depth) {
  if (depth == 4) return cell_weight(box, chosen[ROWS], chosen[COLUMNS]);
  Axis axis = depth < 2 ? COLUMNS : ROWS;
  Parity parity = depth % 2 ? EVEN : ODD;
  MemberList list = box->lists[axis][parity];
  uint64_t sum = 0;
  for (size_t at = 0; at < list.count;) {
    uint64_t hashes = 0;
    chosen[axis][parity] = list.members[at];
    for (size_t end = stretch_end(box, axis, parity, at); at < end; at++)
      hashes += set_hash(axis, parity, list.members[at].set);
    sum += hashes * sum_lists(box, chosen, depth + 1);
  }
  return sum;
}

// The fingerprint is the sum, mod 2^64, of each cell's weight times the hashes of its four sets. So
// it depends only on the cells and their weights, and not on how the boxes list them.
uint64_t split_fingerprint(const void *description) {
  const SplitUnit *unit = description;
  Member chosen[2][2];
  uint64_t sum = 0;
  for (const Box *box = unit->boxes; box < unit->boxes + unit->box_count; box++)
    if (box_cells(box) > 0) sum += sum_lists(box, chosen, 0);
  return sum;
}
