// Counts by square. Once both teams of a box are tallied, each placement of one team stands in a
// known number of solutions: its cell's multiplier, which is the cell's weight times the other
// team's count. So each team's placements are found again, and their squares credited with that.
//
// A team that folds or slides moves to other squares, so here nothing does.
#ifndef NQ_ENGINE_SPLIT_SQUARES_CREDIT_H
#define NQ_ENGINE_SPLIT_SQUARES_CREDIT_H

#include "engine/split/workspace.h"

// Adds to the unit's squares, for both teams.
nq_status credit_squares(Workspace *work, const Box *box, UnitSums *sums);

// ---- For the two ways to find the placements ----

typedef enum { POOLED, STREAMED } Role;

// One team, with one of its quarters as the pooled one.
typedef struct {
  const SplitBoard *board;
  const Box *box;
  Colour colour;
  Parity pooled[2]; // by Axis
  const Team *partner;
  SetList sets[2][2];      // the team's own, in the box's order, by Axis and Role
  uint32_t *partner_cells; // in its tables, by pooled and then by streamed column set
  uint16_t *stretch_ends;  // by streamed column set
  UnitSums *sums;
} Credit;

// A pooled and a streamed row set.
typedef struct {
  Member members[2]; // by Parity
  size_t partner_table;
} CreditedRows;

CreditedRows credited_rows(const Credit *credit, size_t pooled, size_t streamed);
// For `count` cells, from a streamed column set on. Returns all their bits, joined by OR.
uint32_t find_multipliers(const Credit *credit, const CreditedRows *rows, size_t pooled_columns,
                          size_t from, size_t count, uint32_t *multipliers);

// A thread credits squares of its own, which start as zeros, and then adds them to the unit's.
bool clear_own_squares(Workspace *work);
void add_own_squares(const Workspace *work, const Credit *credit);

static inline uint128 *own_square(const Workspace *work, const Quarter *quarter, int row,
                                  int square) {
  int column = 2 * square + (int)quarter->column_parity;
  return (uint128 *)work->squares.memory + quarter->lines[row] * work->board->n + column;
}

// Slices credit only the pooled quarter, in ranges that are independent. Every thread cuts those
// alike, since a job's counters have one budget and one kernel. A search credits both quarters.
size_t credited_ranges(const Workspace *work, const Credit *credit);
nq_status credit_by_slices(Workspace *work, const Credit *credit, size_t range);
nq_status credit_by_search(Workspace *work, Credit *credit);

#endif
