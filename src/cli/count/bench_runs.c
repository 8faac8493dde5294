// The benchmarks that have a run for each thread count: the score, and whole counts.
#include "cli/count/bench.h"
#include "cli/count/bench_report.h"

static void begin_runs(Bench *bench, const char *kind, int n, Choice choice) {
  begin_report(bench, kind, n, choice);
  add_fields(bench->report, json_pack("{ss s[]}", "unit", SCORE_UNIT, "runs"));
}

// Takes the run over. Its speed-up and efficiency are against one thread of the first run.
static void add_run(Bench *bench, json_t *run, double against_first, nq_status status) {
  json_t *runs = json_object_get(bench->report, "runs");
  append_json(runs, run);
  double speed_up = against_first * number_of(json_array_get(runs, 0), "threads");
  add_fields(run, json_pack("{sf sf sb}", "speed_up", speed_up, "efficiency",
                            speed_up / number_of(run, "threads"), "stopped", status == NQ_STOPPED));
  session_clear(&bench->session);
  if (prints_text(bench->settings)) print_bench_run(bench->report, run);
}

// ---- The score ----

#define DEFAULT_SECONDS 60.0 // for all the thread counts together

typedef struct {
  const Context *context;
  json_t *scores;
  bool is_shown;
} Intervals;

static void add_interval(void *data, double seconds, double rate) {
  const Intervals *intervals = data;
  int threads = intervals->context->machine.threads;
  append_json(intervals->scores, json_pack("{sf sf}", "seconds", seconds, "score", rate / 1e6));
  double first = number_of(json_array_get(intervals->scores, 0), "score");
  if (intervals->is_shown)
    context_note(intervals->context, "%d thread%s, after %.0f s: score %.0f, %.0f%% of the first",
                 threads, plural(threads), seconds, rate / 1e6, 100 * rate / 1e6 / first);
}

static json_t *cpu_scores(const Score *score) {
  json_t *cpus = allocated(json_array());
  for (size_t cpu = 0; cpu < score->cpu_rates.count; cpu++)
    if (score->cpu_rates.at[cpu] > 0)
      append_json(cpus,
                  json_pack("{si sf}", "cpu", (int)cpu, "score", score->cpu_rates.at[cpu] / 1e6));
  return cpus;
}

nq_status measure_scores(Bench *bench) {
  const BenchSettings *settings = bench->settings;
  Context *context = &bench->session.context;
  double seconds =
      settings->seconds > 0 ? settings->seconds : DEFAULT_SECONDS / settings->threads.count;
  begin_runs(bench, THROUGHPUT, SCORED_SIZE, plan_named(SCORED_PLAN));
  add_fields(bench->report, json_pack("{sf}", "seconds", seconds));
  nq_status status = NQ_OK;
  double first_rate = 0;
  for (int i = 0; i < settings->threads.count && status == NQ_OK; i++) {
    context->machine.threads = settings->threads.at[i];
    Intervals intervals = {context, allocated(json_array()), settings->seconds > 0};
    uint64_t checked_before = bench->findings.checked;
    Score score;
    status =
        ask_score(context, (Scoring){seconds, add_interval, &intervals}, &score, &bench->findings);
    if (i == 0) first_rate = score.rate;
    if (score.rate > 0)
      add_run(bench,
              json_pack("{si sf sf si sI sO so}", "threads", score.threads, "score",
                        score.rate / 1e6, "spread", score.spread, "repeats", score.repeats,
                        "units_checked", (json_int_t)(bench->findings.checked - checked_before),
                        "over_time", intervals.scores, "cpus", cpu_scores(&score)),
              score.rate / first_rate, status);
    json_decref(intervals.scores);
    free(score.cpu_rates.at);
  }
  return status;
}

// ---- Whole counts ----

// By default, a thread count gets as many counts as fit in this time, but no more than five.
#define USUAL_SECONDS 10.0
enum { USUAL_REPEATS = 5 };

typedef struct {
  Bench *bench;
  bool has_total;
  uint128 total; // of the first count
  // Of the present thread count:
  int repeats, threads_used;
  double seconds[MAX_REPEATS];
} Timing;

// Where no total is published, the later counts can still be compared with the first.
static nq_status check_total(Timing *timing, const CountAnswer *answer) {
  Findings *findings = &timing->bench->findings;
  Context *context = &timing->bench->session.context;
  int threads = context->machine.threads;
  findings->checked += answer->comparison != NOT_PUBLISHED || timing->has_total;
  if (!timing->has_total) timing->total = answer->total;
  timing->has_total = true;
  if (answer->comparison != NOT_AS_PUBLISHED && answer->total == timing->total) return NQ_OK;
  findings->wrong++;
  return failure(context, NQ_ERROR_CHECK, "with %d thread%s the total is %s, unlike the %s" UNSOUND,
                 threads, plural(threads), decimal(answer->total).text,
                 answer->comparison == NOT_AS_PUBLISHED ? "published one" : "first count's");
}

static nq_status time_one_count(Timing *timing) {
  Bench *bench = timing->bench;
  Context *context = &bench->session.context;
  CountQuestion question = {.board.n = bench->settings->n,
                            .choice.engine = bench->settings->engine};
  CountAnswer answer;
  session_clear(&bench->session);
  nq_status status = ask_count(context, &question, &answer);
  if (status == NQ_ERROR_CHECK) { // the count found its own sum to be impossible
    bench->findings.checked++;
    bench->findings.wrong++;
  }
  if (status == NQ_OK) status = check_total(timing, &answer);
  if (status != NQ_OK) return status;
  timing->seconds[timing->repeats++] = context->report.seconds;
  timing->threads_used = context->report.threads;
  return NQ_OK;
}

static bool needs_more_counts(const Timing *timing) {
  int asked = timing->bench->settings->repeats, done = timing->repeats;
  if (asked) return done < asked;
  return done == 0 || (done < USUAL_REPEATS && (done + 1) * timing->seconds[0] <= USUAL_SECONDS);
}

nq_status time_counts(Bench *bench) {
  const BenchSettings *settings = bench->settings;
  Problem board = problem_open_board(settings->n);
  begin_runs(bench, WHOLE_COUNTS, board.n,
             choice_for((Choice){.engine = settings->engine}, &board));
  Timing timing = {.bench = bench};
  nq_status status = NQ_OK;
  double first_seconds = 0;
  for (int i = 0; i < settings->threads.count && status == NQ_OK; i++) {
    int threads = bench->session.context.machine.threads = settings->threads.at[i];
    timing.repeats = 0;
    while (status == NQ_OK && needs_more_counts(&timing)) status = time_one_count(&timing);
    if (status > NQ_STOPPED || timing.repeats == 0) break;
    Summary seconds = summarise(timing.seconds, timing.repeats);
    if (i == 0) first_seconds = seconds.median;
    add_fields(bench->report, json_pack("{ss}", "count", decimal(timing.total).text));
    add_run(bench,
            json_pack("{si si sf sf sf si}", "threads", threads, "threads_used",
                      timing.threads_used, "seconds", seconds.median, "score",
                      (double)timing.total / seconds.median / 1e6, "spread", seconds.spread,
                      "repeats", timing.repeats),
            first_seconds / seconds.median, status);
  }
  return status;
}
