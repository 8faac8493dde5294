// A unit's square sums: for each square, the weights of its solutions that have a queen there.
// Only the allowed squares have one, row by row. But on an open board, whose plans count a solution
// in place of its images, a square and its eight images share one. Records hold them in this form.
#ifndef NQ_COUNT_SQUARE_SUMS_H
#define NQ_COUNT_SQUARE_SUMS_H

#include "engine/plan.h"

typedef enum { COUNT_TOTAL, COUNT_UNIQUE, COUNT_BY_COLUMN, COUNT_BY_SQUARE } CountKind;

static inline bool kind_has_squares(CountKind kind) {
  return kind == COUNT_BY_COLUMN || kind == COUNT_BY_SQUARE;
}

size_t square_sum_count(const Problem *problem);
// Here and below, `squares` goes by row * n + column.
void square_sums_of(const Problem *problem, const uint128 *squares, uint128 *sums);
// Every solution has one queen in each row and column, so each of those must come to the value.
bool square_sums_fit(const Problem *problem, const uint128 *sums, uint128 value);
// False on overflow.
bool square_sums_add(uint128 *to, const uint128 *sums, size_t count);

// The counts by square, from the sums of all of a plan's units. NQ_ERROR_CHECK unless the weights
// come out, and the counts fit the total.
nq_status plan_squares(const Plan *plan, const uint128 *sums, uint128 total, uint128 *squares);

#endif
