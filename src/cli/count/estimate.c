// nq-count estimate: the time and memory that a count would take here.
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "cli/common/signals.h"
#include "cli/count/answer.h"
#include "cli/count/commands.h"
#include "cli/count/question.h"
#include "count/estimate.h"

typedef struct {
  Question question;
  double sample_seconds;
  long long seed;
} Settings;

static const Option options[] = {
    {"sample-time", "SECONDS",
     "Start sampled units for that long. Default: 10, or up to 60 while fewer than 30 have started",
     take_seconds, .offset = offsetof(Settings, sample_seconds)},
    {"seed", "S", "Pick the units by this seed. Default: the same one each time", take_long,
     offsetof(Settings, seed), 0, .max = LLONG_MAX},
    {0},
};

// 0 if unknown. getrusage() would include the peak of the program that started this one.
static long long peak_bytes(void) {
  static const char label[] = "VmHWM:";
  FILE *status = fopen("/proc/self/status", "re");
  if (!status) return 0;
  long long kibibytes = 0;
  for (char line[256]; fgets(line, sizeof line, status);)
    if (strncmp(line, label, strlen(label)) == 0)
      kibibytes = strtoll(line + strlen(label), NULL, 10);
  fclose(status);
  return kibibytes * 1024;
}

// The sample's own peak, or the engine's allowance if the units not sampled could raise it.
static long long memory_bytes(const Estimate *estimate, const Plan *plan, const Driver *driver) {
  long long peak = peak_bytes();
  size_t allowance = (size_t)driver->threads * driver->ration.budget;
  return estimate->sampled < plan->units && allowance > (size_t)peak ? (long long)allowance : peak;
}

static void print_as_json(const Estimate *estimate, const Plan *plan, const Driver *driver) {
  print_json(json_pack("{si sf sf sf sI sI sI ss ss si}", "n", plan->problem.n, "seconds",
                       estimate->seconds, "core_seconds", estimate->core_seconds, "margin",
                       estimate->margin, "memory_bytes", memory_bytes(estimate, plan, driver),
                       "units", (json_int_t)plan->units, "sampled", (json_int_t)estimate->sampled,
                       "engine", plan->engine->name, "kernel",
                       kernel_name_for(plan->engine, &driver->crew), "threads", driver->threads));
}

static void print_as_text(const Estimate *estimate, const Plan *plan, const Driver *driver) {
  print("size       %d, engine %s, kernel %s\n", plan->problem.n, plan->engine->name,
        kernel_name_for(plan->engine, &driver->crew));
  print("time       %s +/- %.0f%% on %d thread%s\n", duration(estimate->seconds).text,
        estimate->margin * 100, driver->threads, plural(driver->threads));
  print("core time  %s\n", duration(estimate->core_seconds).text);
  print("memory     %lld MiB\n", (memory_bytes(estimate, plan, driver) + MEBIBYTE - 1) / MEBIBYTE);
  print("sample     %" PRIu64 " of %" PRIu64 " units\n", estimate->sampled, plan->units);
}

static void note_stop(Session *session, const Estimate *estimate) {
  progress_clear(&session->progress);
  if (!estimate->sampled)
    fail(EXIT_INCOMPLETE, "stopped by %s before any unit was finished; an estimate needs longer",
         stop_cause(session));
  note("stopped by %s; the units then in progress are left out, which may make this low",
       stop_cause(session));
}

static void estimate_size(const Settings *settings, Session *session, int n) {
  const Question *question = &settings->question;
  Problem problem = question_problem(question, n);
  Plan plan;
  Estimate estimate = {0};
  session_restart(session);
  nq_status status = plan_init(&plan, question->choice, &problem);
  Sampling sampling = {settings->sample_seconds, fmax(session->deadline - wall_seconds(), 1e-3),
                       (uint64_t)settings->seed};
  if (status == NQ_OK) status = estimate_plan(&session->driver, &plan, sampling, &estimate);
  plan_release(&plan);
  if (status == NQ_STOPPED)
    note_stop(session, &estimate);
  else
    session_check(session, status);
  (question->json ? print_as_json : print_as_text)(&estimate, &plan, &session->driver);
  print_flush();
  if (stop_signal()) exit(EXIT_INCOMPLETE);
}

static ExitCode estimate(Arguments *arguments) {
  Settings settings = {.seed = ESTIMATE_SEED};
  parse_arguments(arguments, &settings);
  SizeRange sizes = question_sizes(&settings.question, arguments, NQ_MAX_CONSTRAINED_SIZE);
  Session session;
  session_open(&session, &settings.question.session, arguments, run_job);
  for (int n = sizes.first; n <= sizes.last; n++) estimate_size(&settings, &session, n);
  problem_options_free(&settings.question.problem);
  return EXIT_DONE;
}

const Command estimate_command = {
    .name = "estimate",
    .operands = "[N]",
    .max_operands = 1,
    .summary = "Predict the time and memory that a count would take here",
    .details =
        "Counts a seeded random sample of the real units, picked in proportion to their predicted "
        "cost. The margin holds 19 times in 20, and allows for a shared machine's changes of "
        "speed. If --time-limit ends the sample, the units finished by then give the estimate.\n"
        "This is about the cost of counting. For the number of solutions itself, where that cost "
        "is too high, use 'nq-count approximate'.",
    .examples = "nq-count estimate -n 24\n"
                "nq-count estimate -n 26 -t 2 --json\n",
    .groups = {QUESTION_GROUPS, {options, 0}},
    .run = estimate,
};
