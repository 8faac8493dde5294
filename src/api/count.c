// The exact count, whether it is counted now or added up from records, and what it would cost.
#include <inttypes.h>
#include <stdlib.h>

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
  if (status != NQ_OK) return status;
  bool has_squares = setup_has_squares(&question->board) || question->light_rows;
  if (question->kind == COUNT_UNIQUE && has_squares)
    return failure(context, NQ_ERROR_ARGUMENT, "a unique count takes no squares");
  if (question->unchanged_by && (has_squares || question->choice.engine || question->choice.rules))
    return failure(context, NQ_ERROR_ARGUMENT,
                   "a symmetric count takes no squares, engine or plan");
  return NQ_OK;
}

static Problem problem_of(const CountQuestion *question) {
  Problem problem = setup_problem(&question->board);
  if (question->light_rows) problem_set_light_rows(&problem, *question->light_rows);
  return problem;
}

static nq_status compare(Context *context, nq_sequence sequence, uint128 count,
                         CountAnswer *answer) {
  nq_status status = check_published(context, sequence, answer->n, count, context->report.engine);
  answer->comparison = status != NQ_OK                                       ? NOT_AS_PUBLISHED
                       : published_count(sequence, answer->n, &(uint128){0}) ? AS_PUBLISHED
                                                                             : NOT_PUBLISHED;
  return status;
}

// What follows once an open board has its total, however that was got.
static nq_status finish_open_board(Context *context, bool with_symmetry, CountAnswer *answer) {
  nq_status status =
      with_symmetry ? count_symmetry(context, answer->n, answer->total, &answer->symmetry) : NQ_OK;
  if (status == NQ_OK) status = compare(context, NQ_SEQUENCE_TOTAL, answer->total, answer);
  if (status != NQ_OK || answer->kind != COUNT_UNIQUE) return status;
  return compare(context, NQ_SEQUENCE_UNIQUE, answer->symmetry.unique, answer);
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

// Says what a record that is named alone was found to hold.
static void note_assignment(const Context *context, const char *path, const Assignment *own,
                            const PlanRules *rules) {
  char part[32] = "all the units";
  if (own->shard.count)
    snprintf(part, sizeof part, "shard %" PRIu32 "/%" PRIu32, own->shard.index, own->shard.count);
  // A count of distinct solutions is recorded as a total, so the record cannot tell which was
  // meant.
  bool may_mean_unique =
      own->kind == COUNT_TOTAL && !own->shard.count && !problem_is_constrained(&own->problem);
  context_note(context, "going on with %s: %s of %s, plan %s, %s%s", path, kind_name(own->kind),
               problem_name(&own->problem).text, rules->name, part,
               may_mean_unique
                   ? "; this is the total of all solutions, and --unique gives those up "
                     "to rotation and reflection"
                   : "");
}

static nq_status go_on_with_record(Context *context, const CountQuestion *question,
                                   CountAnswer *answer) {
  Assignment own;
  nq_status status = read_assignment(context, question->record, question->shard, &own);
  if (status != NQ_OK) return status;
  const PlanRules *rules = own.choice.rules;
  own.choice = question->choice;
  if (question->kind != COUNT_TOTAL) own.kind = question->kind;
  answer->n = own.problem.n;
  answer->kind = own.kind;
  status = check_machine(context);
  if (status == NQ_OK) status = check_choice(context, &own.choice, answer->n);
  if (status != NQ_OK) return status;
  if (own.kind == COUNT_UNIQUE && problem_is_constrained(&own.problem))
    return failure(context, NQ_ERROR_ARGUMENT, "a unique count takes no squares, but %s is of %s",
                   question->record, problem_name(&own.problem).text);
  if (question->tells_assignment) note_assignment(context, question->record, &own, rules);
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
  return compare(context, sequence, answer->total, answer);
}

nq_status ask_count(Context *context, const CountQuestion *question, CountAnswer *answer) {
  context_begin(context);
  *answer = (CountAnswer){
      .n = question->board.n, .kind = question->kind, .unchanged_by = question->unchanged_by};
  bool is_plain = question->kind == COUNT_TOTAL && !question->light_rows && !question->record;
  if (question->follows_record)
    return context_end(context, go_on_with_record(context, question, answer));
  Choice choice;
  nq_status status =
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
  status = estimate_count(context, choice, &problem, question->kind, sampling, cost);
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
