// Totals: every unit of a plan, in one job.
#ifndef NQ_COUNT_TOTAL_H
#define NQ_COUNT_TOTAL_H

#include "count/job.h"

// `sums` is null, or as in Job.
nq_status count_all_units(Context *context, const Plan *plan, uint128 *sums, uint128 *total);
nq_status count_total(Context *context, Choice choice, const Problem *problem, uint128 *total);

typedef struct {
  uint128 half_turn, quarter_turn; // the solutions that each rotation maps to themselves
  uint128 unique;
} Symmetry;

// From the total of an open board. NQ_ERROR_CHECK if that total cannot be right.
nq_status count_symmetry(Context *context, int n, uint128 total, Symmetry *symmetry);

#endif
