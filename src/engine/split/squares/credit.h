// This counts how many solutions have a queen on each square. A team is the queens of one colour.
// Once both teams of a box have been counted, each placement of one team is part of a known number
// of solutions. That number is its cell's "multiplier": the cell's weight times the other team's
// count. So each team's placements are found again, and each adds its multiplier to its own
// squares, which is called crediting them.
//
// The ordinary count saves work by moving a team to equivalent lines. That would change its
// squares, so it is not done here.
#ifndef NQ_ENGINE_SPLIT_SQUARES_CREDIT_H
#define NQ_ENGINE_SPLIT_SQUARES_CREDIT_H

#include "engine/split/workspace.h"

// Credits the squares of both teams of a box, in `sums`.
nq_status credit_squares(Workspace *work, const Box *box, UnitSums *sums);

// ---- For the two ways to find the placements ----

typedef enum { POOLED, STREAMED } Role;

// This is the work of crediting one team, with one of its two quarters chosen as the pooled one.
// The partner is the other team.
typedef struct {
  const SplitBoard *board;
  const Box *box;
  Colour colour;
  Parity pooled[2]; // These are the parities of the pooled quarter's rows and columns.
  const Team *partner;
  // These are the lines that this team takes, in the box's order. They are indexed by Axis and
  // Role.
  SetList sets[2][2];
  // These are offsets within a table of the partner, indexed by pooled and then by streamed column
  // set.
  uint32_t *partner_cells;
  // For each streamed column set, this is where the run of sets with the same weight ends.
  uint16_t *stretch_ends;
  UnitSums *sums;
} Credit;

// This is a pooled row set with a streamed one, and where the partner's table for them starts.
typedef struct {
  Member members[2]; // These are indexed by Parity.
  size_t partner_table;
} CreditedRows;

CreditedRows credited_rows(const Credit *credit, size_t pooled, size_t streamed);
// Finds the multipliers of `count` cells, starting at the streamed column set `from`. It returns
// their bitwise OR, which bounds them all.
uint32_t find_multipliers(const Credit *credit, const CreditedRows *rows, size_t pooled_columns,
                          size_t from, size_t count, uint32_t *multipliers);

// Each thread credits a private array of squares, which it zeroes first and adds to the unit's at
// the end.
bool clear_own_squares(Workspace *work);
void add_own_squares(const Workspace *work, const Credit *credit);

static inline uint128 *own_square(const Workspace *work, const Quarter *quarter, int row,
                                  int square) {
  int column = 2 * square + (int)quarter->column_parity;
  return (uint128 *)work->squares.memory + quarter->lines[row] * work->board->n + column;
}

// The sliced tally credits only the pooled quarter, one independent range of its sets at a time.
// Every thread cuts the same ranges, because all have the same memory budget and kernel. A search
// credits both quarters at once.
size_t credited_ranges(const Workspace *work, const Credit *credit);
nq_status credit_by_slices(Workspace *work, const Credit *credit, size_t range);
nq_status credit_by_search(Workspace *work, Credit *credit);

#endif
