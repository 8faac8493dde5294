// The exact count on a board of any size that has few rows left to fill.
#ifndef NQ_SEARCH_COMPLETIONS_H
#define NQ_SEARCH_COMPLETIONS_H

#include "base/wide.h"
#include "board/setup.h"
#include "run/context.h"

// NQ_ERROR_SIZE if more than PROBLEM_MAX_SIZE rows are left, unless the placed queens clash.
nq_status count_large_board(Context *context, const Setup *setup, uint128 *total);

#endif
