#include "cli/board/screen.h"

#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/common/report.h"

enum { TEXT_LINES = 2, LONGEST_WAIT_MS = 100, ESCAPE = 27 };

static struct {
  SCREEN *screen;
  FILE *keyboard;
  bool colour, unicode;
} terminal;

static volatile sig_atomic_t ending_signal;

static void note_signal(int number) { ending_signal = number; }

static void catch_ending_signals(void) {
  static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
  struct sigaction action = {.sa_handler = note_signal};
  for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++)
    sigaction(numbers[index], &action, NULL);
}

static short colour_pair(bool light, bool given) { return (short)(1 + light + 2 * given); }

static void start_colours(void) {
  const char *refusal = getenv("NO_COLOR");
  terminal.colour = !(refusal && *refusal) && has_colors() && start_color() == OK;
  if (!terminal.colour) return;
  use_default_colors();
  bool rich = COLORS >= 256; // 16 is black, 19 blue, 137 brown and 223 cream
  const short ink[] = {rich ? 16 : COLOR_BLACK, rich ? 19 : COLOR_BLUE};
  const short paper[] = {rich ? 137 : COLOR_CYAN, rich ? 223 : COLOR_WHITE};
  for (int light = 0; light < 2; light++)
    for (int given = 0; given < 2; given++)
      init_pair(colour_pair(light, given), ink[given], paper[light]);
}

static void restore_terminal(void) {
  if (!terminal.screen) return;
  endwin();
  delscreen(terminal.screen);
  terminal.screen = NULL;
}

void screen_open(void) {
  terminal.keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "r");
  if (!isatty(STDOUT_FILENO) || !terminal.keyboard)
    fail(EXIT_USAGE, "watch needs a terminal; 'nq-board list' writes to a file or a pipe");
  setlocale(LC_CTYPE, "");
  terminal.unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
  catch_ending_signals();
  terminal.screen = newterm(NULL, stdout, terminal.keyboard);
  if (!terminal.screen || !tigetstr("cup")) {
    restore_terminal();
    const char *type = getenv("TERM");
    fail(EXIT_USAGE, "cannot draw on a terminal of type '%s'; try TERM=xterm", type ? type : "");
  }
  cbreak();
  noecho();
  keypad(stdscr, TRUE);
  set_escdelay(LONGEST_WAIT_MS);
  curs_set(0);
  start_colours();
}

void screen_close(void) {
  restore_terminal();
  if (!ending_signal) return;
  signal(ending_signal, SIG_DFL);
  raise(ending_signal);
}

int screen_key(int wait_ms) {
  static const int stand_ins[][2] = {
      {ERR, NO_KEY},     {KEY_RIGHT, 'n'},      {KEY_UP, '+'},  {'=', '+'},    {KEY_DOWN, '-'},
      {KEY_ENTER, '\n'}, {KEY_BACKSPACE, '\b'}, {'\x7f', '\b'}, {ESCAPE, 'q'}, {'Q', 'q'}};
  timeout(wait_ms < LONGEST_WAIT_MS ? wait_ms : LONGEST_WAIT_MS);
  int key = ending_signal || !isatty(fileno(terminal.keyboard)) ? 'q' : getch();
  for (size_t index = 0; index < sizeof stand_ins / sizeof *stand_ins; index++)
    if (key == stand_ins[index][0]) return stand_ins[index][1];
  return key;
}

typedef struct {
  int width, height;
} Cell;

// The largest square that lets the board fit; of no width if none does.
static Cell cell_for(int n) {
  static const Cell cells[] = {{7, 3}, {5, 2}, {3, 1}, {2, 1}, {1, 1}};
  for (size_t index = 0; index < sizeof cells / sizeof *cells; index++)
    if (n * cells[index].width <= COLS && n * cells[index].height + TEXT_LINES <= LINES)
      return cells[index];
  return (Cell){0, 0};
}

static void draw_square(const Frame *frame, Square square, int top, int left, Cell cell) {
  bool light = (square.row + square.column) % 2 == 0;
  bool given = position_has(frame->setup, square, MARK_QUEEN);
  chtype style = terminal.colour ? COLOR_PAIR(colour_pair(light, given)) : light ? A_REVERSE : 0;
  for (int line = 0; line < cell.height; line++) mvhline(top + line, left, ' ' | style, cell.width);
  const char *symbol = terminal.colour ? " " : ".";
  if (position_has(frame->setup, square, MARK_BLOCKED)) symbol = "x";
  if (given || frame->columns[square.row] == square.column) symbol = terminal.unicode ? "♛" : "Q";
  attrset((int)style);
  mvaddstr(top + cell.height / 2, left + (cell.width - 1) / 2, symbol);
  attrset(A_NORMAL);
}

static void draw_columns(const Frame *frame) {
  int n = frame->setup->n;
  mvprintw(1, 0, "Window too small: the board needs %d x %d.\nColumns:", n, n + TEXT_LINES);
  for (int row = 0; row < n; row++) printw(" %d", frame->columns[row]);
}

static void draw_board(const Frame *frame) {
  int n = frame->setup->n;
  Cell cell = cell_for(n);
  int top = (LINES - n * cell.height) / 2, left = (COLS - n * cell.width) / 2;
  for (Square at = {0, 0}; at.row < n; at.row++)
    for (at.column = 0; at.column < n; at.column++)
      draw_square(frame, at, top + (n - 1 - at.row) * cell.height, left + at.column * cell.width,
                  cell);
}

static void draw_line(int line, const char *text) {
  int spare = COLS - (int)strlen(text);
  move(line, 0);
  clrtoeol();
  mvaddnstr(line, spare > 0 ? spare / 2 : 0, text, COLS);
}

void screen_draw(const Frame *frame) {
  erase();
  if (frame->setup) (cell_for(frame->setup->n).width ? draw_board : draw_columns)(frame);
  draw_line(frame->setup ? LINES - 1 : LINES / 2 + 1, frame->hint);
  draw_line(frame->setup ? 0 : (LINES - 1) / 2, frame->status);
  refresh();
}
