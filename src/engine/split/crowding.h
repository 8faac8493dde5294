// This is a quick proof that the squares of one colour cannot hold a queen on each of some rows.
//
// The dispersion of some numbers is the sum of their squared distances from their mean. Two queens
// on one colour differ by at least 2 in r + c, and also in r - c. So q queens give each of those a
// dispersion of at least q(q^2 - 1)/3. The two dispersions add up to twice the sum of those of the
// rows and the columns. So rows and columns that lie too close together have no placement.
#ifndef NQ_ENGINE_SPLIT_CROWDING_H
#define NQ_ENGINE_SPLIT_CROWDING_H

#include <stdbool.h>

#include "engine/split/plan/sets.h"

// Returns four times an upper bound on what any one of these sets adds to the dispersion of the
// columns.
int widest_dispersion(int n, SetList columns, Parity parity);
// `column_dispersion` is the sum of widest_dispersion() for the even and the odd columns.
bool too_crowded(uint32_t rows, int column_dispersion);

#endif
