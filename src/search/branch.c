#include "search/branch.h"

#include <string.h>

#include "base/arena.h"
#include "run/ordered.h"

// Added to `left` for a line that has its queen, so that it is never the one with the fewest.
enum { FILLED = 2 * COVER_MAX_ROWS };

size_t branch_bytes(const Cover *cover) {
  return sizeof(Branch) + (size_t)cover->rows * sizeof(Step);
}

double branch_share(const Branch *branch) {
  double share = 0, of_a_choice = 1;
  for (int depth = 0; depth < branch->depth; depth++) {
    of_a_choice /= branch->path[depth].choices;
    share += branch->path[depth].untried * of_a_choice;
  }
  return branch->is_spent ? share : share + of_a_choice;
}

bool branch_split(Branch *branch, Branch *other) {
  int depth = 0;
  while (depth < branch->depth && !branch->path[depth].untried) depth++;
  if (depth == branch->depth) return false;
  other->depth = depth + 1;
  other->is_spent = true;
  memcpy(other->path, branch->path, (size_t)other->depth * sizeof(Step));
  branch->path[depth].untried = 0;
  return true;
}

void branch_filling(const Branch *branch, const Cover *cover, int *filling) {
  for (int depth = 0; depth < cover->rows; depth++) {
    const int *lines = cover->lines_of[cover->members[branch->path[depth].member]];
    filling[lines[0]] = cover->subboard->columns[lines[1] - cover->rows];
  }
}

static void lay_out(Walk *walk, Arena *arena) {
  size_t squares = (size_t)walk->cover->squares, rows = (size_t)walk->cover->rows;
  walk->is_left = arena_take(arena, squares, 1);
  walk->left = arena_take(arena, 2 * rows, sizeof(int16_t));
  walk->struck = arena_take(arena, squares + 1, sizeof(int));
  walk->struck_by = arena_take(arena, rows + 1, sizeof(int));
}

size_t walk_scratch_bytes(const Cover *cover) {
  Arena arena = {0};
  lay_out(&(Walk){.cover = cover}, &arena);
  return arena.used;
}

static const int *lines_at(const Walk *walk, int depth) {
  return walk->cover->lines_of[walk->cover->members[walk->branch->path[depth].member]];
}

static void add_to_lines(int16_t *left, const int *lines, int change) {
  left[lines[0]] = (int16_t)(left[lines[0]] + change);
  left[lines[1]] = (int16_t)(left[lines[1]] + change);
}

// Whether a square is still left cannot be predicted, so that is arithmetic and no branch.
static void place_queen(const Walk *walk, int depth) {
  const int *lines = lines_at(walk, depth), *members = walk->cover->members;
  int(*lines_of)[LINES_OF_A_SQUARE] = walk->cover->lines_of;
  uint8_t *is_left = walk->is_left;
  int *struck = walk->struck, first = walk->struck_by[depth], end = first;
  for (int i = 0; i < LINES_OF_A_SQUARE; i++) {
    const int *start = &walk->cover->start[lines[i]];
    for (const int *member = members + start[0], *last = members + start[1]; member < last;) {
      int square = struck[end] = *member++;
      end += is_left[square];
      is_left[square] = 0;
    }
  }
  walk->struck_by[depth + 1] = end;
  for (int i = first; i < end; i++) add_to_lines(walk->left, lines_of[struck[i]], -1);
  add_to_lines(walk->left, lines, FILLED);
}

static void lift_queen(const Walk *walk, int depth) {
  int(*lines_of)[LINES_OF_A_SQUARE] = walk->cover->lines_of;
  uint8_t *is_left = walk->is_left;
  int16_t *left = walk->left;
  const int *struck = walk->struck;
  add_to_lines(left, lines_at(walk, depth), -FILLED);
  for (int i = walk->struck_by[depth], end = walk->struck_by[depth + 1]; i < end; i++) {
    add_to_lines(left, lines_of[struck[i]], 1);
    is_left[struck[i]] = 1;
  }
}

Walk walk_resume(const Cover *cover, Branch *branch, int64_t steps, const atomic_bool *stop,
                 void *scratch) {
  Walk walk = {.cover = cover, .branch = branch, .steps = steps, .stop = stop};
  lay_out(&walk, &(Arena){.memory = scratch});
  memset(walk.is_left, 1, (size_t)cover->squares);
  for (int line = 0; line < 2 * cover->rows; line++)
    walk.left[line] = (int16_t)(cover->start[line + 1] - cover->start[line]);
  walk.struck_by[0] = 0;
  for (int depth = 0; depth < branch->depth; depth++) place_queen(&walk, depth);
  return walk;
}

// Moves the step at the branch's depth on to its next choice.
static void take_step(Walk *walk) {
  Step *step = &walk->branch->path[walk->branch->depth];
  do step->member++;
  while (!walk->is_left[walk->cover->members[step->member]]);
  step->untried--;
  place_queen(walk, walk->branch->depth++);
}

// False if some row or column has no square left.
static bool go_down(Walk *walk) {
  int16_t fewest = FILLED;
  for (int line = 0; line < 2 * walk->cover->rows; line++)
    fewest = walk->left[line] < fewest ? walk->left[line] : fewest;
  if (!fewest) return false;
  int line = 0;
  while (walk->left[line] != fewest) line++;
  walk->branch->path[walk->branch->depth] = (Step){walk->cover->start[line] - 1, fewest, fewest};
  take_step(walk);
  return true;
}

// False if no step has a choice left.
static bool go_aside(Walk *walk) {
  Branch *branch = walk->branch;
  while (branch->depth) {
    lift_queen(walk, --branch->depth);
    if (!branch->path[branch->depth].untried) continue;
    take_step(walk);
    return true;
  }
  return false;
}

WalkEvent walk_on(Walk *walk) {
  Branch *branch = walk->branch;
  for (; walk->steps > 0 && !is_stopped(walk->stop); walk->steps--) {
    if (branch->is_spent && !go_aside(walk)) return WALK_ENDED;
    bool is_full = branch->depth == walk->cover->rows;
    branch->is_spent = is_full || !go_down(walk);
    if (!is_full) continue;
    walk->steps--;
    return WALK_FOUND;
  }
  return WALK_PAUSED;
}
