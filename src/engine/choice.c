// The choice goes by a simple model of each engine's time, whose constants were measured.
// docs/internals/method.md gives the evidence.
#include "engine/choice.h"

#include "engine/constrained/search_size.h"

// The backtrack engine takes the rows in order. On larger boards that loses more than its vectors
// gain.
enum { BACKTRACK_MAX_SIZE = 18 };
// These are nanoseconds. The two searches are charged for each node of the constrained engine's
// search tree, and the split has a fixed cost to start.
static const double BACKTRACK_NODE = 15, CONSTRAINED_NODE = 100, SPLIT_START = 2000000;

static bool split_costs_less(const Problem *problem, double nanoseconds) {
  if (problem->n > split_engine.max_size || nanoseconds < SPLIT_START) return false;
  Plan plan;
  bool less = plan_init(&plan, (Choice){.engine = &split_engine}, problem) == NQ_OK &&
              SPLIT_START + plan.total_cost < nanoseconds;
  plan_release(&plan);
  return less;
}

static const Engine *fastest_engine(const Problem *problem) {
  bool in_order = problem->n <= BACKTRACK_MAX_SIZE;
  // A tiny search is over before the split has started, or a probe has measured it.
  if (in_order && problem_is_tiny(problem)) return &backtrack_engine;
  if (!problem_is_constrained(problem) && problem->n <= split_engine.max_size) return &split_engine;
  double search = constrained_search_size(problem) * (in_order ? BACKTRACK_NODE : CONSTRAINED_NODE);
  if (split_costs_less(problem, search)) return &split_engine;
  return in_order ? &backtrack_engine : &constrained_engine;
}

Choice choice_for_count(Choice choice, const Problem *problem, bool by_square) {
  if (!choice.engine) choice.engine = fastest_engine(problem);
  if (!choice.rules) choice.rules = default_rules(choice.engine, problem, by_square);
  return choice;
}

nq_status plan_init(Plan *plan, Choice choice, const Problem *problem) {
  return plan_build(plan, choice_for(choice, problem), problem);
}
