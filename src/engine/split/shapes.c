#include "engine/split/shapes.h"

// These are a team's sets in the order of the box's list, with a table to look one up.
typedef struct {
  LineSet *sets;
  size_t count;
  uint16_t *index_of; // This is indexed by set. Its entry for an absent set is arbitrary.
  bool reversible;    // The board is even, and the list has the reverse of each of its sets.
} Index;

static bool holds(Index index, uint32_t set) {
  return index.index_of[set] < index.count && index.sets[index.index_of[set]] == set;
}

static bool holds_reverses(Index index, int half) {
  for (size_t i = 0; i < index.count; i++)
    if (!holds(index, reversed(index.sets[i], half))) return false;
  return true;
}

// Returns the set after a fold or a slide, or the set itself if it does not move. A fold also
// reverses the set of the other parity, so that list must have all its reverses.
static uint32_t after_move(const Shapes *shapes, const SplitBoard *board, const Index indices[2],
                           Parity parity, uint32_t set) {
  if (shapes->folds ? !indices[other_parity(parity)].reversible : !shapes->sliding.allowed)
    return set;
  uint32_t image = shapes->folds ? folded(set, parity, board->n / 2) : set & 1 ? set : set >> 1;
  return image < set && holds(indices[parity], image) ? image : set;
}

static void list_sets(Shapes *shapes, const SplitBoard *board, const Index indices[2],
                      Parity parity) {
  Index index = indices[parity];
  TeamList *list = &shapes->lists[parity];
  size_t place = 0;
  for (int moving = 0; moving < 2; moving++) {
    list->staying = place;
    for (size_t i = 0; i < index.count; i++)
      if ((after_move(shapes, board, indices, parity, index.sets[i]) != index.sets[i]) == moving) {
        list->place_of[i] = (uint16_t)place;
        list->sets[place++] = index.sets[i];
      }
  }
  for (place = 0; place < list->count; place++) {
    LineSet set = list->sets[place];
    list->moved[place] =
        list->place_of[index.index_of[after_move(shapes, board, indices, parity, set)]];
    if (index.reversible)
      list->reversed[place] = list->place_of[index.index_of[reversed(set, board->n / 2)]];
  }
}

static void find_patches(Shapes *shapes) {
  Parity divided = shapes->sliding.divided, shared = other_parity(divided);
  const TeamList *one = &shapes->lists[divided], *other = &shapes->lists[shared];
  Patch *patches = shapes->patches;
  patches[0].sets[divided] = (SetList){one->sets, one->staying};
  patches[0].sets[shared] = (SetList){other->sets, shapes->folds ? other->staying : other->count};
  patches[1].sets[divided] = (SetList){one->sets + one->staying, one->count - one->staying};
  patches[1].sets[shared] = (SetList){other->sets, other->staying};
  shapes->patch_count = shapes->folds || one->staying == one->count ? 1 : 2;
}

bool shapes_find(Shapes *shapes, const SplitBoard *board, const Box *box, Colour colour, Axis axis,
                 Sliding sliding) {
  const MemberList *lists = box->lists[axis];
  shapes->sliding = sliding;
  size_t all_sets = (size_t)1 << line_count(board->n, EVEN);
  size_t words = 2 * all_sets + 5 * (lists[EVEN].count + lists[ODD].count);
  uint16_t *room = buffer_zeroed(&shapes->memory, words * sizeof *room);
  if (!room) return false;
  Index indices[2];
  for (Parity parity = EVEN; parity <= ODD; parity++) {
    size_t count = lists[parity].count;
    Index index = indices[parity] = (Index){room, count, room + 5 * count, false};
    shapes->lists[parity] =
        (TeamList){room + count, count, 0, room + 2 * count, room + 3 * count, room + 4 * count};
    room += 5 * count + all_sets;
    for (size_t i = 0; i < count; i++) {
      index.sets[i] = set_for(colour, board, axis, parity, lists[parity].members[i].set);
      index.index_of[index.sets[i]] = (uint16_t)i;
    }
    indices[parity].reversible = board->scheme == EVEN_BOARD && holds_reverses(index, board->n / 2);
  }
  shapes->folds = indices[EVEN].reversible || indices[ODD].reversible;
  list_sets(shapes, board, indices, EVEN);
  list_sets(shapes, board, indices, ODD);
  find_patches(shapes);
  return true;
}
