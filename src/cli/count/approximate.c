// nq-count approximate: about how many solutions there are, far past the sizes that can be counted.
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "cli/common/problem_options.h"
#include "cli/common/seed.h"
#include "cli/count/answer.h"
#include "cli/count/commands.h"

#define UNSURE_ERROR 0.25 // such an estimate rests on a few lucky populations

typedef struct {
  ProblemOptions problem;
  SessionOptions session;
  double seconds;
  long long rounds, seed;
  bool json;
} Settings;

static const Option options[] = {
    SIZE_OPTION("The board size, 1 to 2000. A..B is a range. Default: 8"),
    {"seconds", "SECONDS",
     "Work for about that long on each size, and for one round at least. Default: 10", take_seconds,
     .offset = offsetof(Settings, seconds)},
    {"rounds", "K", "Do that many rounds instead. With --seed, the result is then always the same",
     take_long, offsetof(Settings, rounds), .min = 1, .max = LLONG_MAX},
    {"json", NULL, "Print a JSON object on one line for each size", take_flag,
     .offset = offsetof(Settings, json)},
    {0},
};

typedef struct {
  char text[64];
} Figure;

// As "2.39e+117 +/- 1.0%", with enough digits that rounding adds little to the error.
static Figure figure_of(nq_approximation found) {
  Figure figure = {"0"};
  if (found.log10 == -INFINITY) return figure;
  int more_digits = 0;
  while (more_digits < 3 && found.relative_error * pow(10, more_digits) < 0.00995) more_digits++;
  // The count itself may be too large for a double. Its leading digits can round up to 10.
  int exponent = (int)floor(found.log10);
  char digits[16], *carry;
  snprintf(digits, sizeof digits, "%.*e", 2 + more_digits, pow(10, found.log10 - exponent));
  carry = digits + 4 + more_digits;
  snprintf(figure.text, sizeof figure.text, "%.*se%+03ld +/- %.*f%%", (int)(carry - digits), digits,
           exponent + strtol(carry + 1, NULL, 10), 1 + more_digits, 100 * found.relative_error);
  return figure;
}

static json_t *number_or_null(double number) {
  return isfinite(number) ? json_real(number) : json_null();
}

static void print_as_json(int n, nq_approximation found, long long seed, const nq_report *report) {
  enum { DIGITS = 12 }; // four of which may stand before the point
  double seconds = round(report->seconds * 1e3) / 1e3;
  print_json_to(DIGITS,
                json_pack("{si so so sI sI si sf}", "n", n, "log10", number_or_null(found.log10),
                          "relative_error", number_or_null(found.relative_error), "rounds",
                          (json_int_t)found.rounds, "seed", (json_int_t)seed, "threads",
                          report->threads, "seconds", seconds));
}

static void approximate_size(Settings *settings, Session *session, int n, bool with_size) {
  Position board = requested_position(&settings->problem, n);
  Setup setup = position_setup(&board);
  WorkLimit limit = {(uint64_t)settings->rounds, settings->rounds ? 0 : settings->seconds};
  nq_approximation found = {0};
  nq_status status =
      ask_approximate(&session->context, &setup, (uint64_t)settings->seed, limit, &found);
  session_clear(session);
  if (status == NQ_STOPPED && found.rounds)
    fail(EXIT_INCOMPLETE, "stopped by %s at %.1f%% of size %d; the rounds so far give %s",
         stop_cause(session), session_percent(session), n, figure_of(found).text);
  session_check(session, status);
  if (!found.rounds)
    note_no_solution(&board);
  else if (found.log10 == -INFINITY)
    note("size %d: no solution turned up; 'nq-board solve' can tell whether there is any", n);
  else if (found.relative_error > UNSURE_ERROR)
    note("size %d: so large an error is unsure itself, and the count may well be higher; give it "
         "more time",
         n);
  position_free(&board);
  if (settings->json) {
    print_as_json(n, found, settings->seed, &session->context.report);
  } else {
    if (with_size) print("%d ", n);
    print("%s\n", figure_of(found).text);
  }
  print_flush();
}

static ExitCode approximate(Arguments *arguments) {
  Settings settings = {.seconds = APPROXIMATE_SECONDS};
  parse_arguments(arguments, &settings);
  options_exclude(arguments, "seconds", "rounds");
  if (!option_given(arguments, "seed")) settings.seed = fresh_seed();
  settings.problem.limits = &settings.session;
  SizeRange sizes = requested_sizes(&settings.problem, arguments, NQ_MAX_SAMPLE_SIZE);
  Session session;
  session_start(&session, &settings.session, arguments);
  for (int n = sizes.first; n <= sizes.last; n++)
    approximate_size(&settings, &session, n, sizes.is_range);
  problem_options_free(&settings.problem);
  return EXIT_DONE;
}

const Command approximate_command = {
    .name = "approximate",
    .operands = "[N]",
    .max_operands = 1,
    .summary = "Find about how many solutions there are, by random sampling",
    .details =
        "The figure is an unbiased Monte Carlo estimate, and its error is one standard error, "
        "widened in a short run: "
        "the true count is within twice that about 19 times in 20. Four times the work halves "
        "it. No published count is used.\n"
        "To learn how long an exact count would take, use 'nq-count estimate'.",
    .examples = "nq-count approximate 100\n"
                "nq-count approximate 1000 --seconds 60\n"
                "nq-count approximate 30 --place 0,0 --rounds 500 --seed 1 --json\n",
    .groups = {{options, 0},
               {constraint_options, offsetof(Settings, problem)},
               {seed_options, offsetof(Settings, seed)},
               {session_options, offsetof(Settings, session)}},
    .run = approximate,
};
