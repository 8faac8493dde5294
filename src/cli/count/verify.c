// nq-count verify: every engine and kernel against the reference and the published sequences.
#include "api/questions.h"
#include "cli/count/answer.h"
#include "cli/count/commands.h"

// The split slides placements only from size 17, and treats odd and even sizes differently.
enum { DEFAULT_MAX = 18 };

typedef struct {
  int max;
  bool json;
  SessionOptions session;
} Settings;

static const Option options[] = {
    {"max", "N", "The largest size to count, 1 to 32, which N alone gives too. Default: 18",
     take_int, offsetof(Settings, max), 1, NQ_MAX_SIZE, .letter = 'n'},
    {"json", NULL, "Print one JSON object, with the number of counts checked and the number wrong",
     take_flag, .offset = offsetof(Settings, json)},
    {0},
};

#define CELLS "%17s %16s %10s %12s  %-8s"

static void print_row(int n, const Verification *row) {
  print("%2d" CELLS, n, decimal(row->total).text, decimal(row->symmetry.unique).text,
        decimal(row->symmetry.half_turn).text, decimal(row->symmetry.quarter_turn).text,
        row->wrong ? "MISMATCH" : "ok");
  for (int i = 0; i < ENGINE_COUNT; i++)
    if (engine_verifies(engine_at(i), n)) print(" %s", engine_at(i)->name);
  print("\n");
  print_flush();
}

static json_t *row_json(int n, const Verification *row) {
  return json_pack("{si ss ss ss ss si si}", "n", n, "total", decimal(row->total).text, "unique",
                   decimal(row->symmetry.unique).text, "half_turn",
                   decimal(row->symmetry.half_turn).text, "quarter_turn",
                   decimal(row->symmetry.quarter_turn).text, "checked", row->checked, "wrong",
                   row->wrong);
}

static json_t *kernels_json(void) {
  json_t *names = allocated(json_array());
  for (int i = 0; i < KERNEL_COUNT; i++)
    if (kernel_runs_here(kernel_at(i))) append_json(names, json_string(kernel_at(i)->name));
  return names;
}

static Settings read_settings(Arguments *arguments) {
  Settings settings = {.max = DEFAULT_MAX};
  parse_arguments(arguments, &settings);
  if (!arguments->operand_count) return settings;
  const char *size = arguments->operands[0];
  if (option_given(arguments, "max"))
    fail(EXIT_USAGE, "two sizes, '%d' and '%s'; keep one", settings.max, size);
  take_int(&options[0], size, &settings.max);
  return settings;
}

static ExitCode verify(Arguments *arguments) {
  Settings settings = read_settings(arguments);
  Session session;
  session_start(&session, &settings.session, arguments);
  if (!settings.json)
    print(" N" CELLS " engines\n", "total", "unique", "half-turn", "quarter-turn", "result");
  Verification rows[NQ_MAX_SIZE + 1];
  int checked = 0, wrong = 0;
  for (int n = 1; n <= settings.max; n++) {
    session_check(&session, ask_verify(&session.context, n, &rows[n]));
    if (!settings.json) print_row(n, &rows[n]);
    checked += rows[n].checked;
    wrong += rows[n].wrong;
  }
  if (settings.json) {
    json_t *sizes = allocated(json_array());
    for (int n = 1; n <= settings.max; n++) append_json(sizes, row_json(n, &rows[n]));
    print_json(json_pack("{si si so so}", "checked", checked, "wrong", wrong, "kernels",
                         kernels_json(), "sizes", sizes));
  } else {
    print("%s, with the kernels", wrong ? "Some counts are WRONG" : "All agree");
    print_kernels();
  }
  return wrong ? EXIT_CHECK_FAILED : EXIT_DONE;
}

const Command verify_command = {
    .name = "verify",
    .operands = "[N]",
    .max_operands = 1,
    .summary = "Check every engine and kernel against the counts in the OEIS",
    .details = "Each engine counts the sizes from 1 to N that suit it, on every kernel that runs "
               "here. Up to "
               "size 10 the counts are also compared with the reference engine's by column. A "
               "mismatch is exit status 1.",
    .examples = "nq-count verify\n"
                "nq-count verify 20 -t 2 --json\n",
    .groups = {{options, 0}, {session_options, offsetof(Settings, session)}},
    .run = verify,
};
