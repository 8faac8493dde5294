// This estimates the size of the constrained engine's search tree, for the choice between engines.
#ifndef NQ_ENGINE_CONSTRAINED_SEARCH_SIZE_H
#define NQ_ENGINE_CONSTRAINED_SEARCH_SIZE_H

#include "board/problem.h"

// Estimates how many queens the constrained engine would place. It is quick, and gives the same
// result every time.
double constrained_search_size(const Problem *problem);

#endif
