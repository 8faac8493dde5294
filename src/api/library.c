// The functions of nqueens.h, but for the array board's. Each turns its options into a context,
// asks its question, and copies the answer out.
#include "nqueens.h"

#include <assert.h>
#include <errno.h>

#include "api/checks.h"
#include "api/questions.h"
#include "count/published.h"

static nq_uint128 public_count(uint128 count) {
  return (nq_uint128){(uint64_t)(count >> 64), (uint64_t)count};
}

// ---- Look-ups ----

const char *nq_version(void) { return NQ_VERSION; }

char *nq_decimal(nq_uint128 count, char *text) {
  if (!text) return NULL;
  return memcpy(text, decimal((uint128)count.high << 64 | count.low).text, NQ_DECIMAL_SIZE);
}

nq_status nq_published(int n, nq_sequence sequence, nq_published_count *published) {
  if (!published || (unsigned)sequence > NQ_SEQUENCE_QUARTER_TURN) return NQ_ERROR_ARGUMENT;
  uint128 count;
  if (!published_count(sequence, n, &count)) return NQ_ERROR_SIZE;
  const char *standing = sequence == NQ_SEQUENCE_TOTAL ? published_standing(n) : "published";
  *published = (nq_published_count){public_count(count), standing};
  return NQ_OK;
}

nq_status nq_options_init(nq_options *options, size_t size) {
  if (!options || size != sizeof *options) return NQ_ERROR_ARGUMENT;
  *options = nq_default_options();
  return NQ_OK;
}

// ---- From options to a context, and back ----

typedef struct {
  nq_options options;
  Context context;
  Setup board;
  Choice choice;
} Call;

static void keep_message(void *message, const char *line) {
  if (message) snprintf(message, NQ_MESSAGE_SIZE, "%.*s", NQ_MESSAGE_SIZE - 1, line);
}

// `has_pointers` says whether the call's other pointers are all given.
static nq_status call_begin(Call *call, int n, const nq_options *given, bool has_pointers) {
  nq_options options = given ? *given : nq_default_options();
  *call = (Call){
      options,
      {.machine = {.threads = options.threads,
                   .bind = options.bind,
                   .memory.requested = options.memory},
       .progress = {.hook = options.progress, .data = options.progress_context},
       .note = keep_message,
       .note_data = options.message},
      .board = {n, options.placed, options.blocked, options.placed_count, options.blocked_count}};
  keep_message(options.message, "");
  return has_pointers ? NQ_OK : failure(&call->context, NQ_ERROR_ARGUMENT, "a null pointer");
}

static nq_status call_end(const Call *call, nq_status status) {
  const Context *context = &call->context;
  if (status == NQ_OK && call->options.report) *call->options.report = context->report;
  if (status != NQ_OK)
    keep_message(call->options.message,
                 context->cause.status == status ? context->cause.text : nq_status_message(status));
  if (status == NQ_ERROR_FILE) errno = context->cause.error;
  return status;
}

static bool is_named(const char *name) { return name && strcmp(name, "auto") != 0; }

static nq_status unknown_name(Call *call, const char *kind, const char *name) {
  return failure(&call->context, NQ_ERROR_ARGUMENT, "there is no %s named '%s'", kind, name);
}

static nq_status look_up_names(Call *call) {
  const nq_options *options = &call->options;
  if (is_named(options->engine)) {
    call->choice.engine = engine_named(options->engine);
    if (!call->choice.engine) return unknown_name(call, "engine", options->engine);
  }
  if (is_named(options->plan)) {
    if (!engine_is_offered(plan_named(options->plan).engine))
      return unknown_name(call, "plan", options->plan);
    call->choice.rules = plan_named(options->plan).rules;
  }
  if (is_named(options->kernel)) {
    call->context.machine.kernel = kernel_named(options->kernel);
    if (!call->context.machine.kernel) return unknown_name(call, "kernel", options->kernel);
  }
  return NQ_OK;
}

// Only squares take an exact answer past NQ_MAX_SIZE.
static nq_status check_open_size(Call *call) {
  return setup_has_squares(&call->board) ? NQ_OK
                                         : check_size(&call->context, call->board.n, NQ_MAX_SIZE);
}

// ---- Counts ----

static void copy_squares(const CountAnswer *answer, nq_uint128 *counts) {
  for (int square = 0; square < answer->n * answer->n; square++)
    counts[square] = public_count(answer->counts[square]);
}

static void give_recorded(const Call *call, const CountAnswer *answer, nq_uint128 *total) {
  *total = public_count(answer->total);
  nq_square_counts *squares = call->options.by_square;
  if (squares) squares->n = answer->counts ? answer->n : 0;
  if (squares && answer->counts) copy_squares(answer, squares->counts);
}

// Fills in the rest of the question. A shard has no `results`.
static nq_status count_with(Call *call, CountQuestion question, nq_uint128 *results) {
  nq_status status = question.follows_record ? NQ_OK : check_open_size(call);
  if (status == NQ_OK) status = look_up_names(call);
  if (status != NQ_OK) return status;
  question.board = call->board;
  question.choice = call->choice;
  question.skip = (Paths){call->options.skip, call->options.skip_count};
  if (question.record && call->options.by_square && !question.follows_record)
    question.kind = COUNT_BY_SQUARE;
  CountAnswer answer;
  status = ask_count(&call->context, &question, &answer);
  if (status == NQ_OK && results) {
    if (!answer.has_total)
      status =
          failure(&call->context, NQ_INCOMPLETE, "the shard is done; merge adds the shards up");
    else if (question.record)
      give_recorded(call, &answer, results);
    else if (answer.counts)
      copy_squares(&answer, results);
    else
      *results = public_count(count_asked_for(&answer));
  }
  free(answer.counts);
  return status;
}

static nq_status count_of_kind(CountKind kind, int n, const nq_options *options,
                               nq_uint128 *results) {
  Call call;
  nq_status status = call_begin(&call, n, options, results);
  if (status == NQ_OK) status = count_with(&call, (CountQuestion){.kind = kind}, results);
  return call_end(&call, status);
}

nq_status nq_count(int n, const nq_options *options, nq_uint128 *count) {
  return count_of_kind(COUNT_TOTAL, n, options, count);
}

nq_status nq_count_unique(int n, const nq_options *options, nq_uint128 *count) {
  return count_of_kind(COUNT_UNIQUE, n, options, count);
}

nq_status nq_count_by_square(int n, const nq_options *options, nq_uint128 *counts) {
  return count_of_kind(COUNT_BY_SQUARE, n, options, counts);
}

nq_status nq_count_symmetric(int n, const nq_options *options, nq_sequence sequence,
                             nq_uint128 *count) {
  Call call;
  CountQuestion question = {.unchanged_by =
                                sequence == NQ_SEQUENCE_HALF_TURN ? HALF_TURN : QUARTER_TURN};
  nq_status status = call_begin(&call, n, options, count);
  if (status == NQ_OK && sequence != NQ_SEQUENCE_HALF_TURN && sequence != NQ_SEQUENCE_QUARTER_TURN)
    status = failure(&call.context, NQ_ERROR_ARGUMENT,
                     "the sequence must be NQ_SEQUENCE_HALF_TURN or NQ_SEQUENCE_QUARTER_TURN");
  if (status == NQ_OK) status = count_with(&call, question, count);
  return call_end(&call, status);
}

nq_status nq_estimate(int n, const nq_options *options, double seconds, nq_cost *cost) {
  Call call;
  nq_cost found;
  nq_status status = call_begin(&call, n, options, cost);
  if (status == NQ_OK) status = check_open_size(&call);
  if (status == NQ_OK) status = look_up_names(&call);
  CountQuestion question = {.board = call.board,
                            .choice = call.choice,
                            .kind = call.options.by_square ? COUNT_BY_SQUARE : COUNT_TOTAL};
  Sampling sampling = {.seconds = seconds, .seed = call.options.seed};
  if (status == NQ_OK) status = ask_estimate(&call.context, &question, sampling, &found);
  if (status == NQ_OK) *cost = found;
  return call_end(&call, status);
}

nq_status nq_approximate(int n, const nq_options *options, double seconds, uint64_t rounds,
                         nq_approximation *approximation) {
  Call call;
  nq_approximation found;
  nq_status status = call_begin(&call, n, options, approximation);
  if (status == NQ_OK) status = look_up_names(&call);
  if (status == NQ_OK)
    status = ask_approximate(&call.context, &call.board, call.options.seed,
                             (WorkLimit){rounds, seconds}, &found);
  if (status == NQ_OK) *approximation = found;
  return call_end(&call, status);
}

// ---- Solutions ----

nq_status nq_each_solution(int n, const nq_options *options, nq_solution_fn *visit, void *context) {
  Call call;
  nq_status status = call_begin(&call, n, options, visit);
  if (status == NQ_OK) status = check_open_size(&call);
  if (status == NQ_OK) status = ask_list(&call.context, &call.board, false, visit, context);
  return call_end(&call, status);
}

nq_status nq_sample(int n, const nq_options *options, uint64_t count, nq_solution_fn *visit,
                    void *context) {
  Call call;
  nq_status status = call_begin(&call, n, options, visit);
  if (status == NQ_OK) status = look_up_names(&call);
  if (status == NQ_OK)
    status = ask_sample(&call.context, &call.board, call.options.seed, count, visit, context);
  return call_end(&call, status);
}

nq_status nq_solve(int n, const nq_options *options, int *columns) {
  Call call;
  nq_status status = call_begin(&call, n, options, columns);
  if (status == NQ_OK) status = look_up_names(&call);
  if (status == NQ_OK) status = ask_solve(&call.context, &call.board, call.options.seed, columns);
  return call_end(&call, status);
}

// ---- Records ----

nq_status nq_count_recorded(int n, const nq_options *options, const char *path, nq_uint128 *count) {
  Call call;
  nq_status status = call_begin(&call, n, options, path && count);
  if (status == NQ_OK) status = count_with(&call, (CountQuestion){.record = path}, count);
  return call_end(&call, status);
}

nq_status nq_count_shard(int n, const nq_options *options, const char *path, int shard,
                         int shards) {
  Call call;
  CountQuestion question = {.record = path, .shard = {(uint32_t)shard, (uint32_t)shards}};
  nq_status status = call_begin(&call, n, options, path);
  if (status == NQ_OK && (shard < 1 || shard > shards))
    status = failure(&call.context, NQ_ERROR_ARGUMENT, "shard %d of %d: shards count from 1", shard,
                     shards);
  if (status == NQ_OK) status = count_with(&call, question, NULL);
  return call_end(&call, status);
}

nq_status nq_resume(const nq_options *options, const char *path, nq_uint128 *count) {
  Call call;
  nq_status status = call_begin(&call, 0, options, path && count);
  if (status == NQ_OK)
    status = count_with(&call, (CountQuestion){.record = path, .follows_record = true}, count);
  return call_end(&call, status);
}

nq_status nq_merge(const nq_options *options, const char *const *paths, size_t path_count,
                   const char *output, nq_uint128 *count) {
  Call call;
  MergeAnswer answer = {0};
  nq_status status = call_begin(&call, 0, options, count);
  if (status == NQ_OK)
    status =
        ask_merge(&call.context, &(MergeQuestion){{paths, path_count}, .output = output}, &answer);
  if (status == NQ_OK) give_recorded(&call, &answer.count, count);
  free(answer.count.counts);
  return call_end(&call, status);
}

static nq_status public_campaign(const Records *records, const Campaign *found,
                                 nq_campaign *campaign) {
  static_assert((int)NQ_HOST_SIZE == RECORD_HOST_SIZE, "a host's name is copied whole");
  nq_shard *shards = calloc(found->shard_count, sizeof *shards);
  if (!shards) return NQ_ERROR_MEMORY;
  for (uint32_t index = 0; index < found->shard_count; index++) {
    const ShardStanding *shard = &found->shards[index];
    shards[index] = (nq_shard){.state = shard->state,
                               .units = shard->units,
                               .done = shard->done,
                               .confirmed = shard->confirmed,
                               .share = shard->share,
                               .last_activity = shard->run ? shard->run->active : 0};
    if (shard->run) memcpy(shards[index].host, shard->run->host, NQ_HOST_SIZE);
  }
  *campaign = (nq_campaign){.n = records->plan.problem.n,
                            .plan = records->plan.rules->name,
                            .units = records->plan.units,
                            .done = found->pace.done,
                            .confirmed = found->agreement.confirmed,
                            .audited = found->agreement.audited,
                            .disputed = found->agreement.disputed,
                            .damaged = records->ledger.damage.count,
                            .share = found->pace.share,
                            .core_seconds = found->core_seconds,
                            .core_seconds_left = core_seconds_left(&found->pace),
                            .shards = shards,
                            .shard_count = found->shard_count,
                            .suspect = found->suspect,
                            .confirmed_elsewhere = found->agreement.elsewhere};
  return NQ_OK;
}

nq_status nq_read_campaign(const nq_options *options, const char *const *paths, size_t path_count,
                           double stalled_after, nq_campaign *campaign) {
  Call call;
  Records records = {0};
  Campaign found = {.stalled_after = stalled_after};
  nq_status status = call_begin(&call, 0, options, campaign);
  if (status == NQ_OK)
    status = ask_status(&call.context, (Paths){paths, path_count}, false, &records, &found);
  if (status == NQ_OK) status = public_campaign(&records, &found, campaign);
  free(found.shards);
  records_release(&records);
  return call_end(&call, status);
}

void nq_campaign_free(nq_campaign *campaign) {
  if (!campaign) return;
  free(campaign->shards);
  *campaign = (nq_campaign){0};
}

// ---- Board files ----

static nq_status parse_legend(Context *context, const char *at, Legend *legend) {
  for (int length; *(at += strspn(at, " ")); at += length) {
    char entry[2 * SYMBOL_CAPACITY];
    length = (int)strcspn(at, " ");
    snprintf(entry, sizeof entry, "%.*s", length, at);
    const char *expected = legend_add(legend, entry);
    if (expected)
      return failure(context, NQ_ERROR_ARGUMENT, "legend '%s': expected %s", entry, expected);
  }
  return NQ_OK;
}

nq_status nq_read_position(int n, const nq_options *options, const char *path, const char *legend,
                           int first_diagonals, nq_position *position) {
  Call call;
  Position found = {0};
  BoardSource source = {path, .options = {.size = n,
                                          .max_size = NQ_MAX_SOLVE_SIZE,
                                          .cuts_diagonals = first_diagonals,
                                          .first_diagonals = first_diagonals}};
  nq_status status = call_begin(&call, n, options, path && position);
  if (status == NQ_OK && first_diagonals < 0)
    status = failure(&call.context, NQ_ERROR_ARGUMENT, "first_diagonals is negative");
  if (status == NQ_OK && n) status = check_size(&call.context, n, NQ_MAX_SOLVE_SIZE);
  if (status == NQ_OK && legend)
    status = parse_legend(&call.context, legend, &source.options.legend);
  if (status == NQ_OK) status = ask_board(&call.context, source, &found);
  if (status == NQ_OK) status = position_lists(&found, position);
  position_free(&found);
  return call_end(&call, status);
}

void nq_position_free(nq_position *position) {
  if (!position) return;
  free(position->placed);
  *position = (nq_position){0};
}
