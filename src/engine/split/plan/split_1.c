// This is the plan split-1, the older way to cut the colour split into units, which
// docs/internals/plans.md defines. Stored records depend on it, so what this file and families.c
// compute must never change.
#include <stdlib.h>

#include "engine/plan.h"
#include "engine/scatter.h"
#include "engine/split/plan/families.h"
#include "engine/split/plan/unit.h"

// A slab is the units that have the same sets of even rows. It has a unit for each choice of one
// part of the odd rows, one of the even columns and one of the odd columns.
typedef struct {
  uint64_t first_unit;
  SetList even_rows, odd_rows, columns[2];
  size_t row_parts, column_parts[2];
} Slab;

typedef struct {
  SplitBoard board;
  Families families;
  Member *members; // There is a member for each set of the families, at the same index.
  uint64_t units;
  size_t slab_count;
  Slab *slabs;
} SplitPlan;

// A unit takes at most so many sets from each list.
typedef struct {
  size_t rows[2], columns[2];
} Grain;

// `rows` is the number of rows in the units' largest quarter.
static Grain grain_of(const SplitBoard *board, int rows) {
  enum { ALL = 1 << HALF_MAX };
  int n = set_size(board->rows.all);
  if (board->scheme == EVEN_BOARD && n <= 22) return (Grain){{1, 1}, {n >= 20 ? 64 : 160, 160}};
  if (board->scheme == ODD_BOARD && n <= 22) return (Grain){{8, 2}, {ALL, ALL}};
  // A quarter of more than 8 rows is counted by a search that finds all the odd column sets at
  // once, so that list is then not cut.
  Grain grain = {{1, 1}, {n <= 25 ? 256 : n <= 27 ? 128 : 64, n == 28 && rows <= 8 ? 1200 : ALL}};
  if (board->scheme == EVEN_BOARD) return grain;
  grain.rows[0] = 8;
  grain.rows[1] = n == 23 ? 64 : n == 24 || n == 25 ? 32 : 16;
  return grain;
}

// On an even board, reversing or complementing both row sets gives up to four pairs of necklaces
// with equal counts. This returns how many there are, or 0 if another of them is the one that is
// counted.
static unsigned copies_of(const SplitBoard *board, LineSet even_rows, LineSet odd_rows) {
  int half = board->n / 2;
  unsigned fixed_by = 1;
  for (int symmetry = 1; symmetry < 4; symmetry++) {
    uint32_t images[2] = {even_rows, odd_rows};
    for (int i = 0; i < 2; i++) {
      if (symmetry & 1) images[i] = reversed(images[i], half);
      if (symmetry & 2) images[i] = complement(images[i], half);
      images[i] = necklace_of(images[i], half);
    }
    if (images[0] == even_rows && images[1] < odd_rows) return 0;
    fixed_by += images[0] == even_rows && images[1] == odd_rows;
  }
  return 4 / fixed_by;
}

static bool is_counted(const SplitBoard *board, const Slab *slab, size_t odd_rows) {
  return copies_of(board, slab->even_rows.sets[0], slab->odd_rows.sets[odd_rows]) != 0;
}

static size_t row_parts_of(const SplitBoard *board, const Slab *slab) {
  if (board->scheme != EVEN_BOARD)
    return parts_needed(slab->odd_rows.count, grain_of(board, 0).rows[1]);
  size_t parts = 0;
  for (size_t i = 0; i < slab->odd_rows.count; i++) parts += is_counted(board, slab, i);
  return parts;
}

static size_t column_limit(const SplitBoard *board, const Slab *slab, int parity) {
  LineSet last = slab->even_rows.sets[slab->even_rows.count - 1];
  return cutoff_of(board, slab->columns[parity], parity, last).limit;
}

static void add_slab(SplitPlan *plan, SetList even_rows) {
  const SplitBoard *board = &plan->board;
  int even_size = set_size(even_rows.sets[0]);
  const int sizes[2] = {even_size, odd_size_for(board, even_size)};
  Slab slab = {.first_unit = plan->units,
               .even_rows = even_rows,
               .odd_rows = family_of_size(&plan->families.rows[1], sizes[1])};
  slab.odd_rows.count = cutoff_of(board, slab.odd_rows, 1, even_rows.sets[0]).limit;
  uint64_t units = slab.row_parts = row_parts_of(board, &slab);
  for (int parity = 0; parity < 2; parity++) {
    slab.columns[parity] = family_of_size(&plan->families.columns[parity], sizes[parity]);
    units *= slab.column_parts[parity] =
        parts_needed(column_limit(board, &slab, parity),
                     grain_of(board, most_rows_for(board, sizes[EVEN])).columns[parity]);
  }
  plan->units += units;
  if (units) plan->slabs[plan->slab_count++] = slab;
}

static SetList sublist(SetList list, Range range) {
  return (SetList){list.sets + range.from, range.to - range.from};
}

static bool find_slabs(SplitPlan *plan, const Problem *problem) {
  *plan = (SplitPlan){.board = split_board_of(problem)};
  if (!families_init(&plan->families, &plan->board)) return false;
  const Family *even_rows = &plan->families.rows[0];
  plan->slabs = malloc((even_rows->start[HALF_MAX + 1] + 1) * sizeof(Slab));
  for (int size = 0; plan->slabs && size <= HALF_MAX; size++) {
    SetList list = family_of_size(even_rows, size);
    size_t parts = parts_needed(list.count, grain_of(&plan->board, 0).rows[0]);
    for (size_t part = 0; part < parts; part++)
      add_slab(plan, sublist(list, part_of((Range){0, list.count}, part, parts)));
  }
  return plan->slabs != NULL;
}

static const Slab *slab_holding(const SplitPlan *plan, uint64_t place) {
  size_t low = 0, high = plan->slab_count - 1;
  while (low < high) {
    size_t middle = (low + high + 1) / 2;
    if (plan->slabs[middle].first_unit <= place)
      low = middle;
    else
      high = middle - 1;
  }
  return &plan->slabs[low];
}

// A member's rank is one more than the plan's, which leaves 0 for the lists that are not compared.
static Member member_of(const SplitBoard *board, LineSet set, Parity parity) {
  bool compared = board->scheme == EVEN_BOARD || (board->scheme == ODD_BOARD && parity == EVEN);
  return (Member){set, (uint8_t)(parity == EVEN ? mirror_weight(board, set) : 1),
                  compared ? rank_of(board, set) + 1U : 0};
}

static MemberList list_of(const SplitPlan *plan, SetList sets) {
  return (MemberList){plan->members + (sets.sets - plan->families.rows[EVEN].sets), sets.count};
}

static MemberList list_necklace(const SplitBoard *board, LineSet set, Member *room) {
  MemberList list = {room, 0};
  do {
    room[list.count++] = member_of(board, set, EVEN);
    set = (LineSet)rotated(set, board->n / 2);
  } while (set != room[0].set);
  return list;
}

// Makes one box for all the rotations of the unit's two row sets, and a second for their reverses
// unless those are the same sets.
static void take_necklaces(const SplitBoard *board, const Slab *slab, size_t part,
                           SplitUnit *unit) {
  size_t index = 0;
  while (!is_counted(board, slab, index) || part--) index++;
  const LineSet rows[2] = {slab->even_rows.sets[0], slab->odd_rows.sets[index]};
  unit->boxes[0].weight *= 2 * copies_of(board, rows[EVEN], rows[ODD]);
  unit->boxes[1] = unit->boxes[0];
  for (Parity parity = EVEN; parity <= ODD; parity++) {
    LineSet reverse = necklace_of(reversed(rows[parity], board->n / 2), board->n / 2);
    unit->boxes[0].lists[ROWS][parity] = list_necklace(board, rows[parity], unit->room[0][parity]);
    unit->boxes[1].lists[ROWS][parity] = list_necklace(board, reverse, unit->room[1][parity]);
    if (reverse != rows[parity]) unit->box_count = 2;
  }
  if (unit->box_count == 1) unit->boxes[0].weight *= 2;
}

static void describe(const Plan *whole, uint64_t index, void *description) {
  const SplitPlan *plan = whole->index;
  const SplitBoard *board = &plan->board;
  uint64_t place = scattered(index, plan->units);
  const Slab *slab = slab_holding(plan, place);
  size_t digits = (size_t)(place - slab->first_unit), row_part = digits % slab->row_parts;
  digits /= slab->row_parts;
  SplitUnit *unit = description;
  *unit = (SplitUnit){.board = board, .box_count = 1, .boxes[0].weight = SPLIT_DIVISOR};
  Box *box = unit->boxes;
  for (int parity = 1; parity >= 0; parity--) {
    size_t parts = slab->column_parts[parity];
    Range range =
        part_in_ranks(board, slab->columns[parity], (Range){0, column_limit(board, slab, parity)},
                      digits % parts, parts);
    box->lists[COLUMNS][parity] = list_of(plan, sublist(slab->columns[parity], range));
    digits /= parts;
  }
  if (board->scheme == EVEN_BOARD) {
    take_necklaces(board, slab, row_part, unit);
    return;
  }
  Range range = part_of((Range){0, slab->odd_rows.count}, row_part, slab->row_parts);
  box->lists[ROWS][EVEN] = list_of(plan, slab->even_rows);
  box->lists[ROWS][ODD] = list_of(plan, sublist(slab->odd_rows, range));
  if (board->scheme == ODD_BOARD) box->weight *= 2;
}

static bool list_members(SplitPlan *plan) {
  const Family *families[4] = {&plan->families.rows[EVEN], &plan->families.rows[ODD],
                               &plan->families.columns[EVEN], &plan->families.columns[ODD]};
  plan->members = malloc(((size_t)4 << (plan->board.n + 1) / 2) * sizeof(Member));
  for (int i = 0; plan->members && i < 4; i++) {
    Member *members = plan->members + (families[i]->sets - families[0]->sets);
    for (size_t at = 0; at < families[i]->start[HALF_MAX + 1]; at++)
      members[at] = member_of(&plan->board, families[i]->sets[at], i % 2 ? ODD : EVEN);
  }
  return plan->members != NULL;
}

static nq_status init(Plan *plan) {
  SplitPlan *index = plan->index = malloc(sizeof *index);
  if (!index || !find_slabs(index, &plan->problem) || !list_members(index)) return NQ_ERROR_MEMORY;
  plan->units = index->units;
  return NQ_OK;
}

static void release(void *index) {
  SplitPlan *plan = index;
  families_release(&plan->families);
  free(plan->members);
  free(plan->slabs);
  free(plan);
}

const PlanRules split_1 = {
    .name = "split-1",
    .divisor = SPLIT_DIVISOR,
    .description_bytes = sizeof(SplitUnit),
    .init = init,
    .release = release,
    .describe = describe,
    .fingerprint = split_fingerprint,
};
