// The search drives the viewer: it hands over each board, and is held while that board is shown.
#include "cli/board/viewer.h"

#include <omp.h>
#include <stdio.h>
#include <string.h>

#include "cli/board/commands.h"
#include "cli/board/screen.h"
#include "cli/board/selection.h"

static const double FRAME_SECONDS = 1.0 / 50; // boards that come faster are counted, not drawn
static const double QUIET_SECONDS = 0.3;    // without a board, before it says that it is searching
enum { IDLE_MS = 1000, SOLUTION_HOLD = 8 }; // in a search, a solution stays for so many delays

typedef struct {
  Position setup;
  Problem problem;
  int columns[PROBLEM_MAX_SIZE];
  char event[40];
  long long found;
  int delay_ms;
  bool paused, finished, quit;
  double drawn_at;
} Viewer;

static void draw(Viewer *viewer) {
  char status[160], pace[20] = "paused";
  if (!viewer->paused) snprintf(pace, sizeof pace, "%d ms", viewer->delay_ms);
  if (viewer->finished)
    snprintf(status, sizeof status, "Total: %lld solution%s for N = %d", viewer->found,
             plural(viewer->found), viewer->setup.n);
  else
    snprintf(status, sizeof status, "%s | %lld found | %s | N = %d", viewer->event, viewer->found,
             pace, viewer->setup.n);
  screen_draw(&(Frame){&viewer->setup, viewer->columns, status,
                       viewer->finished ? "q quit" : "q quit   space pause   n step   +/- speed"});
  viewer->drawn_at = omp_get_wtime();
}

// True if the key asks for the next board.
static bool obey(Viewer *viewer, int key) {
  if (key == NO_KEY) return false;
  if (key == 'q') viewer->quit = true;
  if (key == ' ' || key == 'p') viewer->paused = !viewer->paused;
  if (key == 'n') viewer->paused = true;
  if (key == '+') viewer->delay_ms /= 2;
  if (key == '-') viewer->delay_ms = viewer->delay_ms ? 2 * viewer->delay_ms : 1;
  if (viewer->delay_ms > MAX_DELAY_MS) viewer->delay_ms = MAX_DELAY_MS;
  draw(viewer);
  return key == 'n';
}

// Shows the board for this many delays, or while paused. False once the user has quit.
static bool hold(Viewer *viewer, int delays) {
  double start = omp_get_wtime();
  if (!viewer->delay_ms && !viewer->paused && start - viewer->drawn_at < FRAME_SECONDS) return true;
  draw(viewer);
  for (int left_ms = viewer->delay_ms; !viewer->quit;) {
    if (obey(viewer, screen_key(viewer->paused ? IDLE_MS : left_ms))) break;
    double left = delays * viewer->delay_ms - 1000 * (omp_get_wtime() - start);
    if (!viewer->paused && left < 1) break;
    left_ms = left > 0 ? (int)left : 0;
  }
  return !viewer->quit;
}

static void count_solution(Viewer *viewer) {
  snprintf(viewer->event, sizeof viewer->event, "Solution %lld", ++viewer->found);
}

static bool show_solution(const int *columns, int n, void *context) {
  Viewer *viewer = context;
  memcpy(viewer->columns, columns, (size_t)n * sizeof *columns);
  count_solution(viewer);
  return hold(viewer, 1);
}

static bool stay_responsive(void *context) {
  Viewer *viewer = context;
  if (omp_get_wtime() - viewer->drawn_at < QUIET_SECONDS) return true;
  strcpy(viewer->event, "Searching");
  draw(viewer);
  for (int key; !viewer->quit && (key = screen_key(0)) != NO_KEY;) obey(viewer, key);
  return !viewer->quit;
}

static void show_move(Viewer *viewer, const char *verb, int row, int column, bool stands) {
  viewer->columns[row] = stands ? column : NQ_NO_QUEEN;
  snprintf(viewer->event, sizeof viewer->event, "%s %d,%d", verb, row, column);
  if (!viewer->quit) hold(viewer, 1);
}

// Textbook backtracking on the array board, which starts with the given queens.
static void show_search(Viewer *viewer, nq_board *board) {
  if (nq_board_is_solved(board)) {
    count_solution(viewer);
    hold(viewer, SOLUTION_HOLD);
    return;
  }
  int row = 0;
  while (nq_board_row_has_queen(board, row)) row++;
  for (int column = 0; column < viewer->setup.n && !viewer->quit; column++) {
    if (!problem_allows(&viewer->problem, row, column)) continue;
    if (nq_board_place(board, row, column) != NQ_OK) continue;
    show_move(viewer, "Place", row, column, true);
    show_search(viewer, board);
    nq_board_remove(board, row, column);
    show_move(viewer, "Take back", row, column, false);
  }
}

static void show_all(Viewer *viewer, bool search) {
  if (!search) {
    visit_selection(viewer->problem, (Selection){0}, show_solution, stay_responsive, viewer);
  } else if (position_verdict(&viewer->setup) != VERDICT_INVALID) {
    nq_board *board = allocated(position_board(&viewer->setup));
    show_search(viewer, board);
    nq_board_free(board);
  }
  viewer->finished = !viewer->quit;
  if (viewer->finished) draw(viewer);
  while (!viewer->quit) obey(viewer, screen_key(IDLE_MS));
}

// Returns 0 if the user quits instead.
static int ask_size(void) {
  char typed[8] = "", prompt[64];
  const char *hint = "Enter accepts, q quits";
  for (size_t length = 0;; typed[length] = 0) {
    snprintf(prompt, sizeof prompt, "Board size [%d]: %s_", NQ_BOARD_DEFAULT_SIZE, typed);
    screen_draw(&(Frame){.status = prompt, .hint = hint});
    int key = screen_key(IDLE_MS);
    long long n = NQ_BOARD_DEFAULT_SIZE;
    if (key == 'q') return 0;
    if (key == '\b' && length) length--;
    if (key > ' ' && key <= '~' && length + 1 < sizeof typed) typed[length++] = (char)key;
    if (key != '\n') continue;
    if ((!length || parse_number(typed, &n)) && n >= 1 && n <= PROBLEM_MAX_SIZE) return (int)n;
    hint = "Type a size from 1 to 64, or q to quit";
    length = 0;
  }
}

void run_viewer(const ViewerSettings *settings) {
  int n = settings->n;
  if (!n) {
    screen_open();
    n = ask_size();
    screen_close(); // so that a complaint about a square stays on the screen
    if (!n) return;
  }
  Viewer viewer = {.setup = requested_position(&settings->problem, n),
                   .problem = requested_problem(&settings->problem, n),
                   .delay_ms = settings->delay_ms};
  for (int row = 0; row < n; row++) viewer.columns[row] = NQ_NO_QUEEN;
  screen_open();
  show_all(&viewer, settings->search);
  screen_close();
  fprintf(stderr, "%lld solution%s%s\n", viewer.found, plural(viewer.found),
          viewer.finished ? "" : " so far");
  position_free(&viewer.setup);
}
