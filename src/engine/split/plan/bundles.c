#include "engine/split/plan/bundles.h"

#include <stdlib.h>

// On an odd board, sets share a rank until it has at least so many. Otherwise its units would be
// too small.
enum { ODD_RANK_SETS = 18 };

enum { KEY_SIZE, KEY_KIND, KEY_ORBIT, KEY_CLASS, KEY_BUNDLE, KEY_SET, KEY_FIELDS };

// A list is sorted by these fields, in this order. docs/internals/plans.md defines them.
typedef struct {
  uint16_t fields[KEY_FIELDS];
} Key;

static int compare_up_to(const Key *a, const Key *b, int last_field) {
  for (int i = 0; i <= last_field; i++)
    if (a->fields[i] != b->fields[i]) return a->fields[i] < b->fields[i] ? -1 : 1;
  return 0;
}

static int compare_keys(const void *a, const void *b) { return compare_up_to(a, b, KEY_SET); }

// An orbit is the sets that the board's symmetries map onto each other, and each has a rank. Cells
// whose sets tie in rank are tallied in more than one unit, and the top ranks tie most often. So
// the small orbits come last. Those that are their own complement, whose symmetry is not used, come
// first.
static Key even_board_key(LineSet set, int half) {
  LineSet bracelet = bracelet_of(set, half), opposite = bracelet;
  if (2 * set_size(set) == half) opposite = bracelet_of(complement(set, half), half);
  bool is_symmetric = necklace_of(set, half) == necklace_of(reversed(set, half), half);
  return (Key){{[KEY_KIND] = (uint16_t)(2 * (opposite != bracelet) + is_symmetric),
                [KEY_ORBIT] = opposite < bracelet ? opposite : bracelet,
                [KEY_CLASS] = bracelet}};
}

static Key odd_board_key(LineSet set, int half) {
  bool is_symmetric = necklace_of(set, half) == necklace_of(reversed(set, half), half);
  return (Key){{[KEY_KIND] = is_symmetric,
                [KEY_ORBIT] = bracelet_of(set, half),
                [KEY_CLASS] = necklace_of(set, half)}};
}

// Picks one of a set and its reverse. The choice keeps rotations of a set together, so that the
// counter can slide a set a long way among those that are picked. If the two have different
// necklaces, the lesser necklace is picked. Otherwise a consecutive half of its rotations is.
static bool is_forwards(LineSet set, int half) {
  LineSet least = necklace_of(set, half), other = necklace_of(reversed(set, half), half);
  if (least != other) return least < other;
  int period = 0, to_set = 0, to_reverse = 0;
  for (uint32_t word = least; !period || word != least; word = rotated(word, half), period++) {
    if (word == set) to_set = period;
    if (word == reversed(least, half)) to_reverse = period;
  }
  return (2 * to_set - to_reverse + 2 * period) % (2 * period) <= period;
}

static Key key_of(const SplitBoard *board, Axis axis, Parity parity, LineSet set,
                  uint32_t fine_sizes) {
  int half = line_count(board->n, parity);
  Key key = {{[KEY_CLASS] = set}};
  if (board->scheme == EVEN_BOARD) key = even_board_key(set, half);
  if (board->scheme == ODD_BOARD && half) key = odd_board_key(set, half);
  key.fields[KEY_SIZE] = (uint16_t)set_size(set);
  key.fields[KEY_SET] = set;
  if (axis == COLUMNS && parity == EVEN && fine_sizes >> set_size(set) & 1) {
    LineSet image = board->scheme == EVEN_BOARD ? folded(set, EVEN, half) : set;
    key.fields[KEY_BUNDLE] = image < set ? image : set;
  }
  return key;
}

// On an odd board a mirror keeps the colours, so one list of each axis needs only one of a set and
// its reverse. Either list would do, and these are the fastest.
static bool is_mirrored(const SplitBoard *board, Axis axis, Parity parity) {
  return board->scheme == ODD_BOARD && parity == (axis == ROWS ? ODD : EVEN);
}

static bool is_listed(const SplitBoard *board, Axis axis, Parity parity, LineSet set) {
  BoardLines lines = lines_along(board, axis);
  int half = line_count(board->n, parity);
  // On an even board a mirror swaps the colours, so the larger sets stand for the smaller ones.
  if (board->scheme == EVEN_BOARD) return 2 * set_size(set) >= half;
  if (board->scheme == NO_SYMMETRY)
    return !(set & ~set_of_lines(lines.light, parity)) &&
           !(~set & set_of_lines(lines.all & ~lines.dark, parity));
  return !is_mirrored(board, axis, parity) || !half || is_forwards(set, half);
}

// Says whether a new rank starts at `key`. `sets` is how many sets the current rank has so far,
// including the reverses that they stand for.
static bool starts_rank(const SplitBoard *board, const Key *key, unsigned sets) {
  return compare_up_to(key - 1, key, KEY_SIZE) ||
         (compare_up_to(key - 1, key, KEY_ORBIT) &&
          (board->scheme == EVEN_BOARD || sets >= ODD_RANK_SETS));
}

static void list_keys(Inventory *inventory, const SplitBoard *board, Axis axis, Parity parity,
                      const Key *keys, size_t count) {
  bool ranked = board->scheme == EVEN_BOARD || (board->scheme == ODD_BOARD && parity == EVEN);
  size_t bundles = 0;
  uint32_t rank = 0;
  unsigned sets_in_rank = 0;
  for (const Key *key = keys; key < keys + count; key++) {
    LineSet set = key->fields[KEY_SET];
    if (ranked && (key == keys || starts_rank(board, key, sets_in_rank))) {
      rank++;
      sets_in_rank = 0;
    }
    if (key == keys || compare_up_to(key - 1, key, KEY_BUNDLE))
      inventory->starts[bundles++] = (uint32_t)(key - keys);
    bool doubled = is_mirrored(board, axis, parity) && set &&
                   reversed(set, line_count(board->n, parity)) != set;
    Member member = inventory->members[key - keys] = (Member){set, doubled ? 2 : 1, rank};
    sets_in_rank += member.weight;
    for (int size = set_size(set) + 1; size <= HALF_MAX + 1; size++)
      inventory->first_bundle[size] = bundles;
  }
  inventory->starts[bundles] = (uint32_t)count;
}

bool inventory_init(Inventory *inventory, const SplitBoard *board, Axis axis, Parity parity,
                    uint32_t fine_sizes) {
  size_t sets = (size_t)1 << line_count(board->n, parity), count = 0;
  Key *keys = malloc(sets * sizeof *keys);
  *inventory = (Inventory){.members = malloc(sets * sizeof(Member)),
                           .starts = malloc((sets + 1) * sizeof(uint32_t))};
  bool ready = keys && inventory->members && inventory->starts;
  for (size_t set = 0; ready && set < sets; set++)
    if (is_listed(board, axis, parity, (LineSet)set))
      keys[count++] = key_of(board, axis, parity, (LineSet)set, fine_sizes);
  if (ready) {
    qsort(keys, count, sizeof *keys, compare_keys);
    list_keys(inventory, board, axis, parity, keys, count);
  }
  free(keys);
  return ready;
}

void inventory_release(Inventory *inventory) {
  free(inventory->members);
  free(inventory->starts);
}

Bundles bundles_of_size(const Inventory *inventory, int size) {
  Bundles all = {inventory->members, inventory->starts, 0};
  if (size < 0 || size > HALF_MAX) return all;
  return bundles_part(all, inventory->first_bundle[size], inventory->first_bundle[size + 1]);
}

Bundles bundles_to_rank(Bundles bundles, uint32_t rank) {
  size_t low = 0, high = bundles.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (bundles.members[bundles.starts[middle]].rank <= rank)
      low = middle + 1;
    else
      high = middle;
  }
  return bundles_part(bundles, 0, low);
}
