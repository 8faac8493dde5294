// This is the plan split-2, which docs/internals/plans.md defines. Stored records depend on it, so
// these figures must never change.
#include "engine/split/plan/slabs.h"

// These sizes are as large as load balancing and 512 MiB a thread allow.
static Grain usual_grain(int free_rows) {
  static const struct {
    int free_rows; // The grain applies to boards with at most so many free rows.
    Grain grain;
  } grains[] = {{17, {ALL, {ALL, ALL}}}, {18, {40, {ALL, ALL}}}, {19, {ALL, {ALL, ALL}}},
                {20, {60, {ALL, ALL}}},  {21, {35, {ALL, ALL}}}, {22, {32, {160, 240}}},
                {23, {64, {250, 250}}},  {24, {96, {310, 310}}}, {25, {48, {250, 250}}},
                {26, {104, {240, 310}}}, {27, {64, {190, 250}}}, {28, {84, {150, 230}}},
                {29, {50, {120, 190}}},  {32, {60, {110, 190}}}};
  size_t at = 0;
  while (grains[at].free_rows < free_rows) at++;
  return grains[at].grain;
}

Cutting split_2_cutting(const SplitBoard *board, int even_size) {
  int free_rows = set_size(board->rows.all);
  if (most_rows_for(board, even_size) < TALL_ROWS)
    return (Cutting){.grain = usual_grain(free_rows)};
  return (Cutting){{32, {free_rows <= 28 ? 32 : 5, ALL}}, .has_fine_bundles = true};
}

static nq_status init(Plan *plan) { return slabs_init(plan, split_2_cutting); }

const PlanRules split_2 = {.name = "split-2", .init = init, SLAB_RULES};
