// A team is the queens of one colour, and a pattern is the rows, or the columns, that it takes: a
// set of even lines with a set of odd ones. Many patterns have the same numbers of placements. This
// file finds which patterns must be tallied (counted), and which can reuse the counts of others.
//
// On a board without constraints, a team's count stays the same when all its queens move together
// and keep their colour. Two kinds of move do that:
//
// - Folding applies on an even board. A team that leaves line 0 free is reflected by x -> n - x,
//   and one that leaves the last line free by x -> n - 2 - x. Whether the first applies depends on
//   the even set alone, and the second on the odd set. Each is made only if it lowers that set's
//   value as a number.
//
// - Sliding applies along an axis that does not fold. A team that leaves lines 0 and 1 free moves
//   by two lines towards line 0.
//
// A pattern that no move applies to is a "shape", and only shapes are tallied. A tally works on all
// the combinations of some even sets with some odd ones, which is a "patch". Folding leaves one
// patch of shapes, and sliding leaves two. A move is not made if it would lead to a set that the
// box does not list.
#ifndef NQ_ENGINE_SPLIT_SHAPES_H
#define NQ_ENGINE_SPLIT_SHAPES_H

#include "base/buffer.h"
#include "engine/split/plan/unit.h"

enum { MAX_PATCHES = 2 };

typedef struct {
  SetList sets[2]; // These are indexed by Parity.
} Patch;

typedef struct {
  bool allowed;
  // The sets of this parity are divided between the two patches, so each is in only one.
  Parity divided;
} Sliding;

// These are the sets of lines that a team takes, for one of the box's four lists. They are
// reordered so that the first `staying` are those that no move changes. A "place" is an index in
// this order.
typedef struct {
  LineSet *sets;
  size_t count, staying;
  uint16_t *place_of; // This has the place of each member of the box's list.
  uint16_t *moved;    // moved[p] is the place that set p goes to when it folds or slides.
  // reversed[p] is the place that set p goes to when the set of the other parity folds, which
  // reverses this one.
  uint16_t *reversed;
} TeamList;

// These are a team's shapes along one axis. The struct must be zeroed before its first use.
typedef struct {
  TeamList lists[2];
  bool folds;
  Sliding sliding;
  int patch_count;
  Patch patches[MAX_PATCHES];
  Buffer memory;
} Shapes;

typedef struct {
  int patch;
  size_t places[2]; // These index the patch's even and odd sets.
} Shape;

// Returns false if memory runs out.
bool shapes_find(Shapes *shapes, const SplitBoard *board, const Box *box, Colour colour, Axis axis,
                 Sliding sliding);

// Returns the shape that has the same counts as a pattern. `even` and `odd` index the box's two
// lists. Two folds in a row move the team by two lines, always in the same direction, so both loops
// end.
static inline Shape shape_of(const Shapes *shapes, size_t even, size_t odd) {
  const TeamList *evens = &shapes->lists[EVEN], *odds = &shapes->lists[ODD];
  even = evens->place_of[even];
  odd = odds->place_of[odd];
  while (shapes->folds && (even >= evens->staying || odd >= odds->staying)) {
    bool by_even = even >= evens->staying;
    even = (by_even ? evens->moved : evens->reversed)[even];
    odd = (by_even ? odds->reversed : odds->moved)[odd];
  }
  while (even >= evens->staying && odd >= odds->staying) {
    even = evens->moved[even];
    odd = odds->moved[odd];
  }
  if (shapes->sliding.divided == EVEN && even >= evens->staying)
    return (Shape){1, {even - evens->staying, odd}};
  if (shapes->sliding.divided == ODD && odd >= odds->staying)
    return (Shape){1, {even, odd - odds->staying}};
  return (Shape){0, {even, odd}};
}

#endif
