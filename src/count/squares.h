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
// Whether count_columns() takes each column as a problem of its own. If not, it counts by square.
bool counts_each_column(Choice choice, const Problem *problem);
// The columns that it must then count, from column 0. On an open board, the rest are mirror images.
int distinct_columns(const Problem *problem);

#endif
