// nq-count verify: every engine and kernel against the reference and the published sequences.
#include "api/questions.h"
#include "cli/common/session.h"
#include "cli/count/commands.h"

enum { DEFAULT_MAX = 16 };

typedef struct {
  int max;
  SessionOptions session;
} Settings;

static const Option options[] = {
    {"max", "N", "The largest size to count, 1 to 32. Default: 16", take_int,
     offsetof(Settings, max), 1, .max = NQ_MAX_SIZE},
    {0},
};

#define CELLS "%17s %16s %10s %12s  %-8s"

static void print_row(int n, const Verification *row) {
  print("%2d" CELLS, n, decimal(row->total).text, decimal(row->symmetry.unique).text,
        decimal(row->symmetry.half_turn).text, decimal(row->symmetry.quarter_turn).text,
        row->agreed ? "ok" : "MISMATCH");
  for (int i = 0; i < ENGINE_COUNT; i++)
    if (engine_verifies(engine_at(i), n)) print(" %s", engine_at(i)->name);
  print("\n");
  print_flush();
}

static ExitCode verify(Arguments *arguments) {
  Settings settings = {.max = DEFAULT_MAX};
  parse_arguments(arguments, &settings);
  Session session;
  session_start(&session, &settings.session, arguments);
  print(" N" CELLS " engines\n", "total", "unique", "half-turn", "quarter-turn", "result");
  bool agreed = true;
  for (int n = 1; n <= settings.max; n++) {
    Verification row;
    session_check(&session, ask_verify(&session.context, n, &row));
    print_row(n, &row);
    agreed &= row.agreed;
  }
  print("%s, with the kernels", agreed ? "All agree" : "Some counts are WRONG");
  print_kernels();
  return agreed ? EXIT_DONE : EXIT_CHECK_FAILED;
}

const Command verify_command = {
    .name = "verify",
    .summary = "Check every engine and kernel against the reference and the published counts",
    .details = "Each engine counts the sizes that suit it, on every kernel that runs here. Up to "
               "size 10 the counts are also compared with the reference engine's by column. A "
               "mismatch is exit status 1.",
    .examples = "nq-count verify\n"
                "nq-count verify --max 18 -t 2\n",
    .groups = {{options, 0}, {session_options, offsetof(Settings, session)}},
    .run = verify,
};
