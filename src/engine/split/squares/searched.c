// This counts solutions by square for a team whose quarters have too many or too few rows for the
// sliced tally. It uses plain backtracking. Each complete placement stands for as many solutions as
// its multiplier says (see credit.h), so a queen's square gets the multipliers of all the
// placements below her in the search tree.
#include "engine/split/squares/credit.h"

typedef struct {
  const Workspace *work;
  Quarter quarters[2];         // These are indexed by Role.
  const uint32_t *multipliers; // These are indexed by the streamed column set, as a mask.
} Search;

// Searches the pooled quarter and then the streamed one. At the start, `taken.columns` has all the
// columns outside the pooled set. It is cleared for the streamed quarter, so it ends as that
// quarter's column set.
static uint128 solutions_below(const Search *search, Role role, int row, Taken taken) {
  const Quarter *quarter = &search->quarters[role];
  if (row == quarter->row_count)
    return role == STREAMED
               ? search->multipliers[taken.columns]
               : solutions_below(search, STREAMED, 0, (Taken){0, taken.sums, taken.diffs});
  if (is_stopping(search->work)) return 0;
  uint128 total = 0;
  for (uint32_t safe = safe_in_row(taken, quarter->rows[row]); safe; safe &= safe - 1) {
    uint128 solutions =
        solutions_below(search, role, row + 1, with_queen(taken, quarter->rows[row], safe & -safe));
    *own_square(search->work, quarter, row, __builtin_ctz(safe)) += solutions;
    total += solutions;
  }
  return total;
}

static void search_rows(const Workspace *work, const Credit *credit, const size_t rows[2],
                        uint32_t *by_set, uint32_t *multipliers) {
  SetList pooled = credit->sets[COLUMNS][POOLED], streamed = credit->sets[COLUMNS][STREAMED];
  Search search = {work, .multipliers = by_set};
  Parity parity = credit->pooled[ROWS];
  for (Role role = POOLED; role <= STREAMED; role++, parity = other_parity(parity))
    search.quarters[role] =
        quarter_of(work->board, credit->colour, parity, credit->sets[ROWS][role].sets[rows[role]]);
  CreditedRows both = credited_rows(credit, rows[POOLED], rows[STREAMED]);
  for (size_t i = 0; i < pooled.count && !is_stopping(work); i++) {
    uint32_t any = find_multipliers(credit, &both, i, 0, streamed.count, multipliers);
    for (size_t j = 0; j < streamed.count; j++) by_set[streamed.sets[j]] = multipliers[j];
    if (any) solutions_below(&search, POOLED, 0, (Taken){.columns = (LineSet)~pooled.sets[i]});
  }
}

static nq_status search_patterns(void *data, Workspace *work, Pieces *pieces) {
  const Credit *credit = data;
  size_t all_sets = (size_t)1 << line_count(work->board->n, EVEN);
  size_t streamed = credit->sets[ROWS][STREAMED].count;
  uint32_t *by_set = buffer_zeroed(&work->multipliers, 2 * all_sets * sizeof *by_set);
  if (!by_set || !clear_own_squares(work)) return NQ_ERROR_MEMORY;
  for (size_t i; next_piece(pieces, &i);)
    search_rows(work, credit, (const size_t[2]){i / streamed, i % streamed}, by_set,
                by_set + all_sets);
  add_own_squares(work, credit);
  return NQ_OK;
}

nq_status credit_by_search(Workspace *work, Credit *credit) {
  size_t patterns = credit->sets[ROWS][POOLED].count * credit->sets[ROWS][STREAMED].count;
  return split_loop(work, INNER_LOOP, patterns, search_patterns, credit);
}
