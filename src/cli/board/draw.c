#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/board/commands.h"
#include "cli/board/picture.h"
#include "cli/board/selection.h"
#include "cli/common/problem_options.h"
#include "cli/common/session.h"

enum { SHEET_LIMIT = 100, PAGE_LIMIT = 1000, MAX_LIMIT = 100000 };

typedef struct {
  ProblemOptions problem;
  Selection selection;
  SessionOptions session;
  const char *output;
  bool position, search, heat;
} Settings;

static bool is_page(const char *path) {
  if (!path) fail(EXIT_USAGE, "draw needs -o FILE.svg or -o FILE.html");
  const char *ending = strrchr(path, '.');
  if (ending && (strcasecmp(ending, ".html") == 0 || strcasecmp(ending, ".htm") == 0)) return true;
  if (ending && strcasecmp(ending, ".svg") == 0) return false;
  fail(EXIT_USAGE, "--output '%s': expected a name that ends in .svg or .html", path);
}

static bool collect(const int *columns, int n, void *data) {
  Gallery *gallery = data;
  for (int row = 0; row < n; row++)
    gallery->columns[gallery->solutions * n + row] = (uint8_t)columns[row];
  gallery->solutions++;
  return true;
}

// One more than the limit is sought, to know whether the limit left any out.
static void gather_solutions(Gallery *gallery, const Settings *settings) {
  int n = gallery->setup.n, limit = (int)settings->selection.limit;
  Selection one_more = {settings->selection.unique, limit + 1};
  gallery->columns = allocated(calloc((size_t)limit + 1, (size_t)n));
  note_clash(&gallery->setup);
  visit_selection(&gallery->setup, one_more, collect, NULL, gallery);
  bool cut = gallery->solutions > limit;
  if (cut) {
    gallery->solutions = limit;
    note("drew only the first %d solution%s; raise --limit for more", limit, plural(limit));
  }
  if (!gallery->solutions) note("there is no solution, so the board is drawn as given");
  snprintf(gallery->caption, sizeof gallery->caption, "%d × %d, %s%d %ssolution%s", n, n,
           cut ? "the first " : "", gallery->solutions, one_more.unique ? "distinct " : "",
           plural(gallery->solutions));
}

// The page does the searching, so it is as small for N = 64 as for 4.
static void set_up_search(Gallery *gallery) {
  int n = gallery->setup.n;
  gallery->search = !note_clash(&gallery->setup);
  snprintf(gallery->caption, sizeof gallery->caption, "%d × %d, %s", n, n,
           gallery->search ? "backtracking" : "0 solutions");
}

static void count_heat(Gallery *gallery, const Settings *settings, const Arguments *arguments) {
  int n = gallery->setup.n;
  note_clash(&gallery->setup);
  Session session;
  session_start(&session, &settings->session, arguments);
  CountQuestion question = {.board = position_setup(&gallery->setup), .kind = COUNT_BY_SQUARE};
  CountAnswer answer;
  session_check(&session, ask_count(&session.context, &question, &answer));
  gallery->heat = answer.counts;
  snprintf(gallery->caption, sizeof gallery->caption, "%d × %d, %s solution%s by square", n, n,
           decimal(answer.total).text, answer.total == 1 ? "" : "s");
}

static void fill_gallery(Gallery *gallery, const Settings *settings, const Arguments *arguments) {
  int n = gallery->setup.n;
  Verdict verdict = position_verdict(&gallery->setup);
  gallery->title = gallery->setup.title;
  if (!*gallery->title && settings->problem.board && strcmp(settings->problem.board, "-") != 0)
    gallery->title = basename(settings->problem.board);
  if (settings->heat)
    count_heat(gallery, settings, arguments);
  else if (settings->search)
    set_up_search(gallery);
  else if (settings->position || (n > PROBLEM_MAX_SIZE && verdict == VERDICT_SOLVED))
    snprintf(gallery->caption, sizeof gallery->caption, "%d × %d, %s", n, n, verdict_name(verdict));
  else if (n <= PROBLEM_MAX_SIZE)
    gather_solutions(gallery, settings);
  else
    fail(EXIT_USAGE, "size %d: solutions are sought up to size %d; --position draws it as given", n,
         PROBLEM_MAX_SIZE);
}

static void save(const Gallery *gallery, const char *path) {
  FILE *out = fopen(path, "w");
  if (!out) fail(EXIT_SYSTEM, "cannot write %s: %s", path, strerror(errno));
  (is_page(path) ? write_page : write_svg)(out, gallery);
  bool failed = ferror(out);
  if (fclose(out) != 0 || failed) fail(EXIT_SYSTEM, "cannot write %s: %s", path, strerror(errno));
}

static void check_combinations(const Arguments *arguments, const Settings *settings) {
  static const char *const kinds[] = {"heat", "search", "position"};
  enum { KINDS = sizeof kinds / sizeof *kinds };
  exclude_unique_with_constraints(arguments);
  for (int kind = KINDS - 1; kind >= 0; kind--) {
    for (int other = kind + 1; other < KINDS; other++)
      options_exclude(arguments, kinds[kind], kinds[other]);
    options_exclude(arguments, kinds[kind], "unique");
    options_exclude(arguments, kinds[kind], "limit");
  }
  for (const Option *option = session_options; option->name; option++)
    option_needs(arguments, option->name, "heat");
  if (settings->search && !is_page(settings->output))
    fail(EXIT_USAGE, "--search writes a page, so name the output FILE.html, not '%s'",
         settings->output);
  if (settings->heat && is_page(settings->output))
    fail(EXIT_USAGE, "--heat writes a picture, so name the output FILE.svg, not '%s'",
         settings->output);
}

static int largest_size(const Settings *settings) {
  if (settings->heat && !constraints_given(&settings->problem)) return NQ_MAX_SIZE;
  return settings->heat || settings->search ? PROBLEM_MAX_SIZE : NQ_BOARD_MAX_SIZE;
}

static ExitCode run_draw(Arguments *arguments) {
  Settings settings = {0};
  parse_arguments(arguments, &settings);
  check_combinations(arguments, &settings);
  int default_limit = is_page(settings.output) ? PAGE_LIMIT : SHEET_LIMIT;
  if (!settings.selection.limit) settings.selection.limit = default_limit;
  settings.problem.limits = &settings.session;
  int n = requested_size(&settings.problem, arguments, largest_size(&settings));
  Gallery gallery = {.setup = requested_position(&settings.problem, n)};
  fill_gallery(&gallery, &settings, arguments);
  save(&gallery, settings.output);
  free(gallery.columns);
  free(gallery.heat);
  position_free(&gallery.setup);
  problem_options_free(&settings.problem);
  return EXIT_DONE;
}

static const Option size_options[] = {
    SIZE_OPTION("Board size, 1 to 64, or to 4096 with --position. Default 8"), {0}};

static const Option draw_options[] = {
    {"output", "FILE", "Where to write: FILE.svg is a picture, FILE.html a page. Required",
     take_text, offsetof(Settings, output), .letter = 'o'},
    {"position", NULL, "Draw the board as given, with attacks in red, instead of its solutions",
     take_flag, .offset = offsetof(Settings, position)},
    {"search", NULL, "Write a page that plays the backtracking, a queen at a time", take_flag,
     .offset = offsetof(Settings, search)},
    {"heat", NULL,
     "Shade each square by how many solutions have a queen on it. This counts as nq-count "
     "--by-square does, and alone takes the options below --limit",
     take_flag, .offset = offsetof(Settings, heat)},
    {"limit", "K",
     "Draw at most K solutions, up to 100000. Default 100 in a picture, 1000 in a page", take_long,
     offsetof(Settings, selection.limit), .min = 1, .max = MAX_LIMIT},
    {0},
};

const Command draw_command = {
    .name = "draw",
    .operands = "[N]",
    .max_operands = 1,
    .summary = "Write a picture of solutions, or a page that plays them",
    .details = "Queens that were given are blue, and those that were found are black. A board with "
               "no solution is drawn as given. When the limit leaves solutions out, the caption "
               "and standard error say so.",
    .examples = "nq-board draw -n 8 --unique -o eight.svg\n"
                "nq-board draw -n 8 -o eight.html\n"
                "nq-board draw -n 6 --search -o search.html\n"
                "nq-board draw -n 16 --heat -o heat.svg\n"
                "nq-board draw --position --place 0,0 --place 3,3 -o clash.svg\n",
    .groups = {{size_options, offsetof(Settings, problem)},
               {constraint_options, offsetof(Settings, problem)},
               {selection_options, offsetof(Settings, selection)},
               {draw_options, 0},
               {session_options, offsetof(Settings, session)}},
    .run = run_draw,
};
