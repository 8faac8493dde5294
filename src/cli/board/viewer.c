// The search drives the viewer: it hands over each board, and is held while that board is shown.
#include "cli/board/viewer.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "cli/board/commands.h"
#include "cli/board/screen.h"
#include "cli/board/selection.h"

static const double FRAME_SECONDS = 1.0 / 50; // boards that come faster are counted, not drawn
static const double QUIET_SECONDS = 0.3;    // without a board, before it says that it is searching
enum { IDLE_MS = 1000, SOLUTION_HOLD = 8 }; // in a search, a solution stays for so many delays
enum { KEPT_SCENES = 10000 };               // how far the user can step back

typedef enum { EVENT_SEARCHING, EVENT_PLACE, EVENT_TAKE_BACK, EVENT_SOLUTION, EVENT_TOTAL } Event;

typedef struct {
  Event event;
  Square square; // of a move
  long long found;
  int8_t columns[PROBLEM_MAX_SIZE];
} Scene;

typedef struct {
  const ViewerSettings *settings;
  Position setup;
  Scene latest;
  Scene *kept;      // a ring of the last KEPT_SCENES
  long long scenes; // so far
  int behind;       // how many scenes the one on show is before the latest
  int delay_ms;
  bool paused, quit;
  double drawn_at;
} Viewer;

static const Scene *scene_on_show(const Viewer *viewer) {
  if (!viewer->behind) return &viewer->latest;
  return &viewer->kept[(viewer->scenes - 1 - viewer->behind) % KEPT_SCENES];
}

static void describe(const Scene *scene, char *text, size_t capacity) {
  if (scene->event == EVENT_SEARCHING)
    snprintf(text, capacity, "Searching");
  else if (scene->event == EVENT_SOLUTION)
    snprintf(text, capacity, "Solution %lld", scene->found);
  else
    snprintf(text, capacity, "%s %d,%d", scene->event == EVENT_PLACE ? "Place" : "Take back",
             scene->square.row, scene->square.column);
}

static void draw(Viewer *viewer) {
  const Scene *scene = scene_on_show(viewer);
  char status[160], event[40], pace[20] = "paused";
  const char *hint = "q quit   space pause   n step   b back   +/- speed";
  if (scene->event == EVENT_TOTAL) {
    snprintf(status, sizeof status, "Total: %lld solution%s for N = %d", scene->found,
             plural(scene->found), viewer->setup.n);
    hint = "q quit   b back";
  } else {
    describe(scene, event, sizeof event);
    if (!viewer->paused) snprintf(pace, sizeof pace, "%d ms", viewer->delay_ms);
    snprintf(status, sizeof status, "%s | %lld found | %s | N = %d", event, scene->found, pace,
             viewer->setup.n);
  }
  screen_draw(&(Frame){&viewer->setup, scene->columns, status, hint});
  viewer->drawn_at = wall_seconds();
}

// True if the key asks for the next scene.
static bool act_on_key(Viewer *viewer, int key) {
  if (key == NO_KEY) return false;
  if (key == 'q') viewer->quit = true;
  if (key == ' ' || key == 'p') viewer->paused = !viewer->paused;
  if (key == 'n' || key == 'b') viewer->paused = true;
  if (key == 'b' && viewer->behind + 1 < viewer->scenes && viewer->behind + 1 < KEPT_SCENES)
    viewer->behind++;
  if (key == '+') viewer->delay_ms /= 2;
  if (key == '-') viewer->delay_ms = viewer->delay_ms ? 2 * viewer->delay_ms : 1;
  if (viewer->delay_ms > MAX_DELAY_MS) viewer->delay_ms = MAX_DELAY_MS;
  draw(viewer);
  return key == 'n';
}

// Shows a scene until it is time for the next. The total stays.
static void hold(Viewer *viewer) {
  double start = wall_seconds();
  bool is_hurried =
      !viewer->delay_ms && !viewer->paused && start - viewer->drawn_at < FRAME_SECONDS;
  if (is_hurried && scene_on_show(viewer)->event != EVENT_TOTAL) return;
  draw(viewer);
  for (int left_ms = viewer->delay_ms; !viewer->quit;) {
    bool stays = viewer->paused || scene_on_show(viewer)->event == EVENT_TOTAL;
    if (act_on_key(viewer, screen_key(stays ? IDLE_MS : left_ms))) break;
    Event event = scene_on_show(viewer)->event;
    int delays = viewer->settings->search && event == EVENT_SOLUTION ? SOLUTION_HOLD : 1;
    double left = delays * viewer->delay_ms - 1000 * (wall_seconds() - start);
    if (!viewer->paused && event != EVENT_TOTAL && left < 1) break;
    left_ms = left > 0 ? (int)left : 0;
  }
}

// Returns when a scene after the latest is due, however far the user steps back before that. False
// once the user has quit.
static bool play_to_latest(Viewer *viewer) {
  for (; !viewer->quit; viewer->behind--) {
    hold(viewer);
    if (!viewer->behind) break;
  }
  return !viewer->quit;
}

static bool show(Viewer *viewer, Event event) {
  viewer->latest.event = event;
  viewer->latest.found += event == EVENT_SOLUTION;
  viewer->kept[viewer->scenes++ % KEPT_SCENES] = viewer->latest;
  return play_to_latest(viewer);
}

static bool show_solution(const int *columns, int n, void *data) {
  Viewer *viewer = data;
  for (int row = 0; row < n; row++) viewer->latest.columns[row] = (int8_t)columns[row];
  return show(viewer, EVENT_SOLUTION);
}

static bool stay_responsive(double fraction, void *data) {
  Viewer *viewer = data;
  if (fraction == 1 || wall_seconds() - viewer->drawn_at < QUIET_SECONDS) return true;
  viewer->latest.event = EVENT_SEARCHING;
  draw(viewer);
  for (int key; !viewer->quit && !viewer->behind && (key = screen_key(0)) != NO_KEY;)
    act_on_key(viewer, key);
  return viewer->behind ? play_to_latest(viewer) : !viewer->quit;
}

static void show_move(Viewer *viewer, Event event, int row, int column) {
  viewer->latest.columns[row] = (int8_t)(event == EVENT_PLACE ? column : NQ_NO_QUEEN);
  viewer->latest.square = (Square){row, column};
  show(viewer, event);
}

// Textbook backtracking on the array board, which starts with the given queens.
static void show_search(Viewer *viewer, nq_board *board) {
  if (viewer->quit) return;
  if (nq_board_is_solved(board)) {
    show(viewer, EVENT_SOLUTION);
    return;
  }
  int row = 0;
  while (nq_board_row_has_queen(board, row)) row++;
  for (int column = 0; column < viewer->setup.n && !viewer->quit; column++) {
    if (position_has(&viewer->setup, (Square){row, column}, MARK_BLOCKED)) continue;
    if (nq_board_place(board, row, column) != NQ_OK) continue;
    show_move(viewer, EVENT_PLACE, row, column);
    show_search(viewer, board);
    nq_board_remove(board, row, column);
    show_move(viewer, EVENT_TAKE_BACK, row, column);
  }
}

static void show_all(Viewer *viewer) {
  if (!viewer->settings->search) {
    visit_selection(&viewer->setup, (Selection){0}, show_solution, stay_responsive, viewer);
  } else if (position_verdict(&viewer->setup) != VERDICT_INVALID) {
    nq_board *board = allocated(position_board(&viewer->setup));
    show_search(viewer, board);
    nq_board_free(board);
  }
  if (!viewer->quit) show(viewer, EVENT_TOTAL);
  while (!viewer->quit) play_to_latest(viewer);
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

void run_viewer(ViewerSettings *settings) {
  int n = settings->n;
  if (!n) {
    screen_open();
    n = ask_size();
    screen_close(); // so that a complaint about a square stays on the screen
    if (!n) return;
  }
  Viewer viewer = {.settings = settings,
                   .setup = requested_position(&settings->problem, n),
                   .kept = allocated(calloc(KEPT_SCENES, sizeof(Scene))),
                   .delay_ms = settings->delay_ms};
  for (int row = 0; row < n; row++) viewer.latest.columns[row] = NQ_NO_QUEEN;
  note_clash(&viewer.setup);
  screen_open();
  show_all(&viewer);
  screen_close();
  fprintf(stderr, "%lld solution%s%s\n", viewer.latest.found, plural(viewer.latest.found),
          viewer.latest.event == EVENT_TOTAL ? "" : " so far");
  free(viewer.kept);
  position_free(&viewer.setup);
}
