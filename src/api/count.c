// The exact count, whether it is counted now or added up from records, and what it would cost.
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "api/checks.h"
#include "api/questions.h"
#include "count/published.h"
#include "count/squares.h"
#include "record/merged_file.h"
#include "search/completions.h"

static nq_status check_question(Context *context, const CountQuestion *question, int max_size,
                                Choice *choice) {
  *choice = question->choice;
  nq_status status = check_board(context, &question->board, max_size);
  if (status == NQ_OK) status = check_machine(context);
  if (status == NQ_OK) status = check_choice(context, choice, question->board.n);
  if (status == NQ_OK && question->kind == COUNT_UNIQUE &&
      (setup_has_squares(&question->board) || question->light_rows))
    return failure(context, NQ_ERROR_ARGUMENT, "a unique count takes no squares");
  return status;
}

static Problem problem_of(const CountQuestion *question) {
  Problem problem = setup_problem(&question->board);
  if (question->light_rows) problem_set_light_rows(&problem, *question->light_rows);
  return problem;
}

static Comparison compare(const Context *context, nq_sequence sequence, int n, uint128 count) {
  if (!published_count(sequence, n, &(uint128){0})) return NOT_PUBLISHED;
  bool agrees = agrees_with_published(context, sequence, n, count, context->report.engine);
  return agrees ? AS_PUBLISHED : NOT_AS_PUBLISHED;
}

// What follows once an open board has its total, however that was got.
static nq_status finish_open_board(Context *context, bool with_symmetry, CountAnswer *answer) {
  int n = answer->n;
  bool is_unique = answer->kind == COUNT_UNIQUE;
  nq_status status =
      with_symmetry ? count_symmetry(context, n, answer->total, &answer->symmetry) : NQ_OK;
  if (status != NQ_OK) return status;
  answer->comparison = compare(context, NQ_SEQUENCE_TOTAL, n, answer->total);
  if (is_unique && answer->comparison != NOT_AS_PUBLISHED)
    answer->comparison = compare(context, NQ_SEQUENCE_UNIQUE, n, answer->symmetry.unique);
  return NQ_OK;
}

static nq_status answer_from(const Records *records, const Coverage *coverage,
                             CountAnswer *answer) {
  nq_status status = records_total(records, coverage, &answer->total);
  if (status != NQ_OK || !kind_has_squares(answer->kind)) return status;
  return records_squares(records, answer->total, &answer->counts);
}

// ---- Counting ----

static nq_status count_into_record(Context *context, const CountQuestion *question,
                                   const Assignment *assignment, bool is_part,
                                   CountAnswer *answer) {
  Records records;
  nq_status status = records_init(&records, context, question->skip, question->record);
  if (status == NQ_OK) status = resume_record(&records, assignment, &answer->resumed);
  if (status == NQ_OK && !is_part)
    status = answer_from(&records, &answer->resumed.coverage, answer);
  records_release(&records);
  return status;
}

static nq_status count_in_memory(Context *context, Choice choice, const Problem *problem,
                                 CountAnswer *answer) {
  if (!kind_has_squares(answer->kind)) return count_total(context, choice, problem, &answer->total);
  answer->counts = calloc((size_t)problem->n * (size_t)problem->n, sizeof *answer->counts);
  if (!answer->counts) return NQ_ERROR_MEMORY;
  return (answer->kind == COUNT_BY_SQUARE ? count_squares : count_columns)(
      context, choice, problem, answer->counts, &answer->total);
}

static nq_status count_small_board(Context *context, const CountQuestion *question,
                                   const Assignment *assignment, CountAnswer *answer) {
  const Problem *problem = &assignment->problem;
  bool is_part = question->is_part || assignment->shard.count;
  nq_status status = question->record
                         ? count_into_record(context, question, assignment, is_part, answer)
                         : count_in_memory(context, assignment->choice, problem, answer);
  if (status != NQ_OK || is_part) return status;
  answer->has_total = true;
  if (problem_is_constrained(problem)) return NQ_OK;
  return finish_open_board(context, answer->kind == COUNT_UNIQUE, answer);
}

// Leaves the size 0 if the question's own board is to be counted.
static nq_status find_own_assignment(Context *context, const CountQuestion *question,
                                     Assignment *own) {
  const char *path = question->record;
  struct stat about;
  if (question->board.n && (stat(path, &about) != 0 || !S_ISREG(about.st_mode))) return NQ_OK;
  nq_status status = read_assignment(context, path, own);
  if (status != NQ_OK || own->problem.n || question->board.n) return status;
  return failure(context, NQ_ERROR_CONTENT, "%s is not a record yet: it has no header", path);
}

static nq_status go_on_with(Context *context, const CountQuestion *question, Assignment own,
                            CountAnswer *answer) {
  const PlanRules *rules = own.choice.rules;
  own.choice = question->choice;
  if (question->shard.count) own.shard = question->shard;
  if (question->kind != COUNT_TOTAL) own.kind = question->kind;
  answer->n = own.problem.n;
  answer->kind = own.kind;
  nq_status status = check_machine(context);
  if (status == NQ_OK) status = check_choice(context, &own.choice, answer->n);
  if (status != NQ_OK) return status;
  if (own.kind == COUNT_UNIQUE && problem_is_constrained(&own.problem))
    return failure(context, NQ_ERROR_ARGUMENT, "a unique count takes no squares, but %s is of %s",
                   question->record, problem_name(&own.problem).text);
  char part[32] = "all the units";
  if (own.shard.count)
    snprintf(part, sizeof part, "shard %" PRIu32 "/%" PRIu32, own.shard.index, own.shard.count);
  if (question->board.n && rules)
    context_note(context, "going on with %s: %s of %s, plan %s, %s", question->record,
                 kind_name(own.kind), problem_name(&own.problem).text, rules->name, part);
  return count_small_board(context, question, &own, answer);
}

static nq_status count_symmetric(Context *context, CountAnswer *answer) {
  bool is_half = answer->unchanged_by == HALF_TURN;
  const Engine *engine = is_half ? &half_turn_engine : &quarter_turn_engine;
  nq_sequence sequence = is_half ? NQ_SEQUENCE_HALF_TURN : NQ_SEQUENCE_QUARTER_TURN;
  Problem board = problem_open_board(answer->n);
  nq_status status = check_size(context, answer->n, engine->max_size);
  if (status == NQ_OK)
    status = count_total(context, (Choice){.engine = engine}, &board, &answer->total);
  if (status != NQ_OK) return status;
  answer->has_total = true;
  answer->comparison = compare(context, sequence, answer->n, answer->total);
  return NQ_OK;
}

nq_status ask_count(Context *context, const CountQuestion *question, CountAnswer *answer) {
  context_begin(context);
  *answer = (CountAnswer){
      .n = question->board.n, .kind = question->kind, .unchanged_by = question->unchanged_by};
  bool is_plain = question->kind == COUNT_TOTAL && !question->light_rows && !question->record;
  Assignment own = {0};
  nq_status status = question->record && question->follows_record
                         ? find_own_assignment(context, question, &own)
                         : NQ_OK;
  if (status != NQ_OK) return context_end(context, status);
  if (own.problem.n) return context_end(context, go_on_with(context, question, own, answer));
  Choice choice;
  status =
      check_question(context, question, is_plain ? NQ_MAX_SOLVE_SIZE : PROBLEM_MAX_SIZE, &choice);
  if (status != NQ_OK) return context_end(context, status);
  if (question->unchanged_by) return context_end(context, count_symmetric(context, answer));
  if (question->board.n <= PROBLEM_MAX_SIZE) {
    Assignment asked = {problem_of(question), choice, question->shard, question->kind};
    return context_end(context, count_small_board(context, question, &asked, answer));
  }
  status = count_large_board(context, &question->board, &answer->total);
  answer->has_total = status == NQ_OK;
  return context_end(context, status);
}

nq_status ask_estimate(Context *context, const CountQuestion *question, Sampling sampling,
                       nq_cost *cost) {
  context_begin(context);
  *cost = (nq_cost){0};
  Choice choice;
  nq_status status = check_question(context, question, PROBLEM_MAX_SIZE, &choice);
  if (status == NQ_OK) status = check_seconds(context, sampling.seconds);
  if (status != NQ_OK) return context_end(context, status);
  Problem problem = problem_of(question);
  Plan plan;
  status = plan_init(&plan, choice, &problem);
  report_engine(context, plan.engine);
  if (status == NQ_OK) status = estimate_plan(context, &plan, sampling, cost);
  plan_release(&plan);
  return context_end(context, status);
}

// ---- Merging ----

static nq_status add_up(Records *records, const MergeQuestion *question, MergeAnswer *answer) {
  Context *context = records->context;
  const Problem *problem = &records->plan.problem;
  CountAnswer *count = &answer->count;
  count->n = problem->n;
  if (count->kind == COUNT_TOTAL) count->kind = records->ledger.header.kind;
  answer->is_open = !problem_is_constrained(problem);
  answer->agreement = ledger_agreement(&records->ledger);
  if (context->progress.stopped) return NQ_STOPPED;
  if (answer->coverage.done < answer->coverage.size)
    return report_missing(records, &answer->missing);
  nq_status status = answer_from(records, &answer->coverage, count);
  if (status != NQ_OK) return status;
  count->has_total = true;
  report_engine(context, records->plan.engine);
  bool is_unique = count->kind == COUNT_UNIQUE,
       with_symmetry = is_unique || question->checks_symmetry;
  if (answer->is_open) return finish_open_board(context, with_symmetry, count);
  if (!with_symmetry) return NQ_OK;
  return failure(context, NQ_ERROR_ARGUMENT,
                 "%s%s needs a board without constraints, but these records are of %s",
                 option_prefix(context), is_unique ? "unique" : "check-symmetry",
                 problem_name(problem).text);
}

nq_status ask_merge(Context *context, const MergeQuestion *question, MergeAnswer *answer) {
  context_begin(context);
  *answer = (MergeAnswer){.count.kind = question->kind};
  Records records;
  nq_status status = records_init(&records, context, question->records, NULL);
  if (status == NQ_OK) status = merge_records(&records, &answer->coverage);
  if (status == NQ_OK && question->output) {
    status = write_merged_file(&records, question->output);
    answer->is_written = status == NQ_OK;
  }
  if (status == NQ_OK) status = add_up(&records, question, answer);
  context_end(context, status);
  report_runs(&records.ledger, &context->report);
  records_release(&records);
  return status;
}
