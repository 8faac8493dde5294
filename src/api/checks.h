// The checks of their arguments that questions share. Each words its failure in the context.
#ifndef NQ_API_CHECKS_H
#define NQ_API_CHECKS_H

#include "board/setup.h"
#include "engine/choice.h"
#include "run/context.h"

nq_status check_size(Context *context, int n, int max_size);
// The size, and that the squares are on the board.
nq_status check_board(Context *context, const Setup *board, int max_size);
// The settings, for a question that starts threads.
nq_status check_machine(Context *context);
// That the engine and the plan go together, and reach this size. A plan brings its engine with it.
nq_status check_choice(Context *context, Choice *choice, int n);
nq_status check_seconds(Context *context, double seconds);

#endif
