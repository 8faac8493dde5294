// nq-count verify: every engine and kernel against the reference and the published sequences.
#include <string.h>

#include "base/wide.h"
#include "cli/count/answer.h"
#include "cli/count/commands.h"
#include "count/squares.h"
#include "engine/registry.h"

enum { DEFAULT_MAX = 16, REFERENCE_MAX = 10 };

// The slow engines are tried up to the size that they count in a few seconds.
static bool suits(const Engine *engine, int n) {
  if (engine == &reference_engine) return n <= REFERENCE_MAX;
  if (engine == &constrained_engine) return n <= 13;
  return engine != &backtrack_engine || n <= 16;
}

typedef struct {
  int max;
  SessionOptions session;
} Settings;

static const Option options[] = {
    {"max", "N", "The largest size to count, 1 to 32. Default: 16", take_int,
     offsetof(Settings, max), 1, .max = NQ_MAX_SIZE},
    {0},
};

typedef struct {
  Problem board;
  bool agreed, has_total;
  uint128 total;                  // by the first engine
  uint128 columns[REFERENCE_MAX]; // by the reference
  Symmetry symmetry;
} Row;

static bool columns_agree(Session *session, const Engine *engine, Row *row, const char *source) {
  int n = row->board.n;
  uint128 columns[REFERENCE_MAX], total;
  uint128 *into = engine == &reference_engine ? row->columns : columns;
  session_check(session, count_columns(&session->driver, (Choice){.engine = engine}, &row->board,
                                       into, &total));
  if (memcmp(into, row->columns, (size_t)n * sizeof *into) == 0) return true;
  note("mismatch: the counts by column for size %d by %s are not the reference's", n, source);
  return false;
}

static void try_method(Session *session, const Engine *engine, const Kernel *kernel, Row *row) {
  int n = row->board.n;
  char source[64];
  uint128 total = 0;
  session->driver.crew.kernel = kernel;
  snprintf(source, sizeof source, "%s (kernel %s)", engine->name,
           kernel_name_for(engine, &session->driver.crew));
  session_restart(session);
  session_check(session,
                count_total(&session->driver, (Choice){.engine = engine}, &row->board, &total));
  row->agreed &= agrees_with_published(SEQUENCE_TOTAL, n, total, source);
  if (!row->has_total) row->total = total;
  row->has_total = true;
  if (total != row->total) {
    note("mismatch: the total for size %d is %s by %s, but was %s before", n, decimal(total).text,
         source, decimal(row->total).text);
    row->agreed = false;
  }
  if (n <= REFERENCE_MAX) row->agreed &= columns_agree(session, engine, row, source);
}

static void try_engine(Session *session, const Engine *engine, Row *row) {
  if (!suits(engine, row->board.n)) return;
  for (int i = 0; i < (engine->uses_kernel ? KERNEL_COUNT : 1); i++)
    if (kernel_runs_here(kernel_at(i))) try_method(session, engine, kernel_at(i), row);
}

static void try_symmetry(Session *session, Row *row) {
  static const char source[] = "the symmetric engines";
  int n = row->board.n;
  Symmetry *found = &row->symmetry;
  session->driver.crew.kernel = NULL;
  nq_status status = count_symmetry(&session->driver, n, row->total, found);
  session_check(session, status == NQ_ERROR_CHECK ? NQ_OK : status);
  row->agreed &= status == NQ_OK;
  row->agreed &= agrees_with_published(SEQUENCE_UNIQUE, n, found->unique, source);
  row->agreed &= agrees_with_published(SEQUENCE_HALF_TURN, n, found->half_turn, source);
  row->agreed &= agrees_with_published(SEQUENCE_QUARTER_TURN, n, found->quarter_turn, source);
}

#define CELLS "%17s %16s %10s %12s  %-8s"

static void print_row(const Row *row) {
  print("%2d" CELLS, row->board.n, decimal(row->total).text, decimal(row->symmetry.unique).text,
        decimal(row->symmetry.half_turn).text, decimal(row->symmetry.quarter_turn).text,
        row->agreed ? "ok" : "MISMATCH");
  for (int i = 0; i < ENGINE_COUNT; i++)
    if (suits(engine_at(i), row->board.n)) print(" %s", engine_at(i)->name);
  print("\n");
  print_flush();
}

static bool verify_size(Session *session, int n) {
  Row row = {.board = problem_open_board(n), .agreed = true};
  try_engine(session, &reference_engine, &row); // first, as the others are compared with it
  for (int i = 0; i < ENGINE_COUNT; i++)
    if (engine_at(i) != &reference_engine) try_engine(session, engine_at(i), &row);
  try_symmetry(session, &row);
  print_row(&row);
  return row.agreed;
}

static ExitCode verify(Arguments *arguments) {
  Settings settings = {.max = DEFAULT_MAX};
  parse_arguments(arguments, &settings);
  Session session;
  session_open(&session, &settings.session, arguments, run_job);
  print(" N" CELLS " engines\n", "total", "unique", "half-turn", "quarter-turn", "result");
  bool agreed = true;
  for (int n = 1; n <= settings.max; n++) agreed &= verify_size(&session, n);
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
