#include "engine/split/plan/slabs.h"

#include <stdlib.h>

#include "engine/scatter.h"
#include "engine/split/plan/bundles.h"
#include "engine/split/plan/cost.h"

typedef struct {
  uint64_t first_piece;
  unsigned weight;
  Bundles lists[2][2]; // The lists, and their numbers of parts, are indexed by Axis and Parity.
  size_t parts[2][2];
  const Cutting *cutting;
  double cell_cost;
} Slab;

typedef struct {
  uint64_t bulk, piece;
} Turn;

typedef struct {
  SplitBoard board;
  Cutting cuttings[HALF_MAX + 1]; // These go by the size of the even sets.
  Inventory inventories[2][2];
  Slab *slabs;
  size_t slab_count;
  uint64_t pieces;
  // This gives each unit's piece. It is null if the pieces are scattered instead of sorted.
  Turn *turns;
  double cost;
} Index;

enum {
  CONSTRAINED_EVEN_ROWS = 24,
  FEW_PATTERNS = 64,
  // Up to this many pieces are sorted largest first, so that many workers finish together. More are
  // scattered, so that the first days of a count are a fair sample of the rest.
  MOST_SORTED = 1 << 15,
};

static size_t sets_in(Bundles bundles) { return list_of_bundles(bundles).count; }

static uint64_t patterns_in(const Slab *slab, Axis axis) {
  return (uint64_t)sets_in(slab->lists[axis][EVEN]) * sets_in(slab->lists[axis][ODD]);
}

static uint64_t cells_in(const Slab *slab) {
  return patterns_in(slab, ROWS) * patterns_in(slab, COLUMNS);
}

static Grain grain_of(const SplitBoard *board, const Slab *slab) {
  Grain grain = slab->cutting->grain;
  // Constraints can leave so few choices of rows that only more columns make a unit large enough.
  if (board->scheme == NO_SYMMETRY && patterns_in(slab, ROWS) <= FEW_PATTERNS)
    for (Parity parity = EVEN; parity <= ODD; parity++) grain.columns[parity] *= 2;
  return grain;
}

static size_t parts_of(Bundles bundles, size_t grain) {
  size_t parts = (sets_in(bundles) + grain - 1) / grain;
  return parts < bundles.count ? parts : bundles.count;
}

static Bundles part_of(Bundles bundles, size_t part, size_t parts) {
  return bundles_part(bundles, bundles.count * part / parts, bundles.count * (part + 1) / parts);
}

// Returns the slab that starts at a bundle of the even rows, and advances `bundle` to the start of
// the next. `whole` has the four complete lists for one size of set.
static Slab slab_from(const SplitBoard *board, const Slab *whole, size_t *bundle) {
  Bundles rows = whole->lists[ROWS][EVEN];
  size_t from = *bundle;
  Member first = rows.members[rows.starts[from]];
  Slab slab = *whole;
  if (board->scheme == NO_SYMMETRY) {
    size_t length = (rows.count - 1) / parts_of(rows, CONSTRAINED_EVEN_ROWS) + 1;
    *bundle = from + length < rows.count ? from + length : rows.count;
  } else {
    *bundle = bundles_to_rank(rows, first.rank).count;
    slab.weight *= 2; // The slab also stands for its transposes.
  }
  for (Axis axis = ROWS; axis <= COLUMNS; axis++)
    for (Parity parity = EVEN; parity <= ODD; parity++)
      slab.lists[axis][parity] = bundles_to_rank(whole->lists[axis][parity], first.rank);
  slab.lists[ROWS][EVEN] =
      bundles_part(rows, from, board->scheme == EVEN_BOARD ? from + 1 : *bundle);
  // A half turn exchanges even and odd lines, which doubles the weight. A mirror exchanges the
  // colours. That doubles it again if it leads to sets that are not counted: those of a size that
  // is not listed, or the rank's second bundle.
  if (board->scheme == EVEN_BOARD)
    slab.weight *= 4 * set_size(first.set) > board->n || *bundle - from == 2 ? 4 : 2;
  return slab;
}

// Does the same from a bundle of the even columns, where the roles are turned (see Cutting). Only
// the even sets have ranks then, if any do.
static Slab turned_slab_from(const Slab *whole, size_t *bundle) {
  Bundles rows = whole->lists[ROWS][EVEN], columns = whole->lists[COLUMNS][EVEN];
  size_t from = *bundle;
  uint32_t rank = columns.members[columns.starts[from]].rank;
  *bundle = bundles_to_rank(columns, rank).count;
  Slab slab = *whole;
  slab.lists[COLUMNS][EVEN] = bundles_part(columns, from, *bundle);
  if (!rank) return slab;
  slab.lists[ROWS][EVEN] = bundles_part(rows, bundles_to_rank(rows, rank - 1).count, rows.count);
  slab.weight *= 2;
  return slab;
}

static BoxKind kind_of(const SplitBoard *board, const Slab *slab, const Slab *whole, int even_size,
                       uint64_t pieces) {
  BoxKind kind = {{even_size, odd_size_for(board, even_size)},
                  .cells = (double)cells_in(slab) / (double)pieces};
  size_t odd_columns = sets_in(slab->lists[COLUMNS][ODD]) / slab->parts[COLUMNS][ODD];
  kind.odd_columns_share = (double)odd_columns / (double)sets_in(whole->lists[COLUMNS][ODD]);
  for (Colour colour = LIGHT; colour <= DARK; colour++)
    if (slab->cutting->is_searched[colour])
      kind.searched_row_sets[colour] = sets_in(slab->lists[ROWS][crossing_parity(ODD, colour)]);
  return kind;
}

static void add_slab(Index *index, Slab slab, const Slab *whole, int even_size) {
  const SplitBoard *board = &index->board;
  Grain grain = grain_of(board, &slab);
  slab.parts[ROWS][EVEN] = 1;
  uint64_t pieces = slab.parts[ROWS][ODD] = parts_of(slab.lists[ROWS][ODD], grain.odd_rows);
  for (Parity parity = EVEN; parity <= ODD; parity++)
    pieces *= slab.parts[COLUMNS][parity] =
        parts_of(slab.lists[COLUMNS][parity], grain.columns[parity]);
  if (!cells_in(&slab)) return;

  slab.cell_cost = cell_cost(board, kind_of(board, &slab, whole, even_size, pieces));
  index->cost += (double)pieces * BOX_COST + (double)cells_in(&slab) * slab.cell_cost;

  slab.first_piece = index->pieces;
  index->pieces += pieces;
  index->slabs[index->slab_count++] = slab;
}

static void add_slabs(Index *index, int even_size) {
  const int sizes[2] = {even_size, odd_size_for(&index->board, even_size)};
  Slab whole = {.weight = SPLIT_DIVISOR, .cutting = &index->cuttings[even_size]};
  for (Axis axis = ROWS; axis <= COLUMNS; axis++)
    for (Parity parity = EVEN; parity <= ODD; parity++)
      whole.lists[axis][parity] = bundles_of_size(&index->inventories[axis][parity], sizes[parity]);
  bool is_turned = whole.cutting->is_searched[DARK];
  for (size_t bundle = 0; bundle < whole.lists[is_turned ? COLUMNS : ROWS][EVEN].count;) {
    Slab slab =
        is_turned ? turned_slab_from(&whole, &bundle) : slab_from(&index->board, &whole, &bundle);
    add_slab(index, slab, &whole, even_size);
  }
}

static const Slab *slab_holding(const Index *index, uint64_t piece) {
  size_t low = 0, high = index->slab_count - 1;
  while (low < high) {
    size_t middle = (low + high + 1) / 2;
    if (index->slabs[middle].first_piece <= piece)
      low = middle;
    else
      high = middle - 1;
  }
  return &index->slabs[low];
}

// Fills in the piece's box, and returns its slab.
static const Slab *find_box(const Index *index, uint64_t piece, Box *box) {
  const Slab *slab = slab_holding(index, piece);
  piece -= slab->first_piece;
  box->weight = slab->weight;
  for (Colour colour = LIGHT; colour <= DARK; colour++)
    box->is_searched[colour] = slab->cutting->is_searched[colour];
  for (Axis axis = ROWS; axis <= COLUMNS; axis++)
    for (Parity parity = EVEN; parity <= ODD; parity++) {
      size_t parts = slab->parts[axis][parity];
      box->lists[axis][parity] =
          list_of_bundles(part_of(slab->lists[axis][parity], piece % parts, parts));
      piece /= parts;
    }
  return slab;
}

// The bulk is a rough cost that sets the order of the units. So it must never change, unlike the
// predicted cost. A cell costs more the more queens one colour has over the other.
static uint64_t bulk_of(const SplitBoard *board, const Box *box) {
  int light = set_size(box->lists[ROWS][EVEN].members[0].set) +
              set_size(box->lists[ROWS][ODD].members[0].set);
  return (uint64_t)box_cells(box) * (uint64_t)(2 + abs(2 * light - set_size(board->rows.all)));
}

static int bulkiest_first(const void *one, const void *other) {
  const Turn *a = one, *b = other;
  if (a->bulk != b->bulk) return a->bulk > b->bulk ? -1 : 1;
  return a->piece < b->piece ? -1 : 1;
}

static bool sort_pieces(Index *index) {
  index->turns = malloc((index->pieces + 1) * sizeof(Turn));
  if (!index->turns) return false;
  for (uint64_t piece = 0; piece < index->pieces; piece++) {
    Box box;
    find_box(index, piece, &box);
    index->turns[piece] = (Turn){bulk_of(&index->board, &box), piece};
  }
  qsort(index->turns, index->pieces, sizeof(Turn), bulkiest_first);
  return true;
}

static uint64_t piece_of(const Index *index, uint64_t unit) {
  return index->turns ? index->turns[unit].piece : scattered(unit, index->pieces);
}

nq_status slabs_init(Plan *plan, CuttingRule *cutting_for) {
  Index *index = plan->index = calloc(1, sizeof *index);
  if (!index) return NQ_ERROR_MEMORY;
  index->board = split_board_of(&plan->problem);
  uint32_t fine_sizes = 0;
  for (int size = 0; size <= HALF_MAX; size++) {
    index->cuttings[size] = cutting_for(&index->board, size);
    fine_sizes |= (uint32_t)index->cuttings[size].has_fine_bundles << size;
  }
  for (Axis axis = ROWS; axis <= COLUMNS; axis++)
    for (Parity parity = EVEN; parity <= ODD; parity++)
      if (!inventory_init(&index->inventories[axis][parity], &index->board, axis, parity,
                          fine_sizes))
        return NQ_ERROR_MEMORY;
  size_t most_slabs = index->inventories[ROWS][EVEN].first_bundle[HALF_MAX + 1] +
                      index->inventories[COLUMNS][EVEN].first_bundle[HALF_MAX + 1];
  index->slabs = malloc((most_slabs + 1) * sizeof(Slab));
  if (!index->slabs) return NQ_ERROR_MEMORY;
  for (int size = 0; size <= HALF_MAX; size++) add_slabs(index, size);
  plan->units = index->pieces;
  plan->total_cost = index->cost;
  return index->pieces > MOST_SORTED || sort_pieces(index) ? NQ_OK : NQ_ERROR_MEMORY;
}

void slabs_release(void *memory) {
  Index *index = memory;
  for (Axis axis = ROWS; axis <= COLUMNS; axis++)
    for (Parity parity = EVEN; parity <= ODD; parity++)
      inventory_release(&index->inventories[axis][parity]);
  free(index->slabs);
  free(index->turns);
  free(index);
}

void slabs_describe(const Plan *plan, uint64_t unit, void *description) {
  const Index *index = plan->index;
  SplitUnit *described = description;
  *described = (SplitUnit){.board = &index->board, .box_count = 1};
  find_box(index, piece_of(index, unit), described->boxes);
}

double slabs_cost(const Plan *plan, uint64_t unit) {
  Box box;
  double each = find_box(plan->index, piece_of(plan->index, unit), &box)->cell_cost;
  return BOX_COST + each * box_cells(&box);
}
