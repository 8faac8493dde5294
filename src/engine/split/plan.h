// The colour split's units and weights: the plan "split-1" of docs/plans.md. Records depend on
// every choice made here, and on nothing that the other files of this folder do.
#ifndef NQ_ENGINE_SPLIT_PLAN_H
#define NQ_ENGINE_SPLIT_PLAN_H

#include <stdbool.h>
#include <stddef.h>

#include "board/problem.h"
#include "engine/split/sets.h"

enum {
  SPLIT_DIVISOR = 12, // a weight is shared between up to four ties
  MAX_PATTERNS = 512,
};

typedef enum { EVEN_BOARD, ODD_BOARD, NO_SYMMETRY } Scheme;

typedef struct {
  const LineSet *sets;
  size_t count;
} SetList;

// The board without the lines of the queens that the constraints fix.
typedef struct {
  int n;
  Scheme scheme;
  uint32_t rows, columns;
  uint32_t allowed[2 * HALF_MAX];
} OpenBoard;

// The sets that count with a pattern are the first `limit` of a list. From `tied` on, they tie.
typedef struct {
  size_t tied, limit;
} Cutoff;

// The queens of one colour are the first team, and those of the other the second. A pattern gives
// each team its rows; the column lists give the first team's columns, and the rest are the second's.
typedef struct {
  uint32_t first_rows;
  int phase;         // the first team's colour: 0 for light
  Cutoff columns[2]; // even, odd
  unsigned weight, ties;
} Pattern;

typedef struct {
  SetList columns[2];
  size_t even_from, even_to; // the unit's share of the even column sets
  size_t pattern_count;
  Pattern patterns[MAX_PATTERNS];
} SplitUnit;

typedef struct SplitPlan SplitPlan;

// Null when out of memory. free() releases it.
SplitPlan *split_plan_new(const Problem *problem);
const OpenBoard *split_plan_board(const SplitPlan *plan);
uint64_t split_plan_units(const SplitPlan *plan);
void split_plan_unit(const SplitPlan *plan, uint64_t index, SplitUnit *unit);

// A cell's weight is pattern.weight * column_weight / (pattern.ties + how many of its sets tie).
static inline unsigned column_weight(const OpenBoard *board, LineSet even_columns) {
  return board->scheme == ODD_BOARD && reversed(even_columns, (board->n + 1) / 2) != even_columns
             ? 2
             : 1;
}

#endif
