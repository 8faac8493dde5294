// Counts by square: how many solutions have a queen on each square.
#ifndef NQ_COUNT_SQUARES_H
#define NQ_COUNT_SQUARES_H

#include "count/job.h"

// Fills squares[row * n + column]. NQ_ERROR_CHECK unless they add up to the total.
nq_status count_squares(Context *context, Choice choice, const Problem *problem, uint128 *squares,
                        uint128 *total);
// The solutions by the column of row 0's queen, in columns[0] to columns[n - 1].
nq_status count_columns(Context *context, Choice choice, const Problem *problem, uint128 *columns,
                        uint128 *total);
// count_columns() counts so many columns, from column 0, each as a problem of its own. It is 0 if
// they come from the counts by square.
int separate_columns(Choice choice, const Problem *problem);

#endif
