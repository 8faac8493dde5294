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

typedef struct {
  int ink[2], paper[2]; // for a found and a given queen; for a dark and a light square
} Palette;

// Black and blue on brown and cream, as near as the terminal comes. A direct-colour terminal takes
// red, green and blue where others take an index, and keeps the lowest numbers for indices.
static Palette palette_for(int colours) {
  if (colours >= 1 << 24) return (Palette){{0x080808, 0x0800af}, {0xaf875f, 0xffd7af}};
  if (colours >= 256) return (Palette){{16, 19}, {137, 223}};
  return (Palette){{COLOR_BLACK, COLOR_BLUE}, {COLOR_CYAN, COLOR_WHITE}};
}

static void start_colours(void) {
  const char *refusal = getenv("NO_COLOR");
  terminal.colour = !(refusal && *refusal) && has_colors() && start_color() == OK;
  if (!terminal.colour) return;
  use_default_colors();
  Palette palette = palette_for(COLORS);
  for (int light = 0; light < 2; light++)
    for (int given = 0; given < 2; given++)
      init_extended_pair(colour_pair(light, given), palette.ink[given], palette.paper[light]);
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
      {ERR, NO_KEY},  {KEY_LEFT, 'b'}, {KEY_RIGHT, 'n'},  {KEY_UP, '+'},
      {'=', '+'},     {KEY_DOWN, '-'}, {KEY_ENTER, '\n'}, {KEY_BACKSPACE, '\b'},
      {'\x7f', '\b'}, {ESCAPE, 'q'},   {'Q', 'q'}};
  timeout(wait_ms < LONGEST_WAIT_MS ? wait_ms : LONGEST_WAIT_MS);
  int key = ending_signal || !isatty(fileno(terminal.keyboard)) ? 'q' : getch();
  for (size_t index = 0; index < sizeof stand_ins / sizeof *stand_ins; index++)
    if (key == stand_ins[index][0]) return stand_ins[index][1];
  return key;
}

typedef struct {
  int width, height;
} Cell;

// The largest square that lets the board fit beside this margin; of no width if none does.
static Cell cell_for(int n, Cell margin) {
  static const Cell cells[] = {{7, 3}, {5, 2}, {3, 1}, {2, 1}, {1, 1}};
  for (size_t index = 0; index < sizeof cells / sizeof *cells; index++)
    if (n * cells[index].width + margin.width <= COLS &&
        n * cells[index].height + margin.height + TEXT_LINES <= LINES)
      return cells[index];
  return (Cell){0, 0};
}

static void draw_square(const Frame *frame, Square square, int top, int left, Cell cell) {
  bool light = (square.row + square.column) % 2 == 1; // a1 is dark on a chessboard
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

static int label_digits(int n) { return n > 10 ? 2 : 1; }

static void label_rows(int n, int top, int left, Cell cell) {
  int digits = label_digits(n);
  for (int row = 0; row < n; row++)
    mvprintw(top + (n - 1 - row) * cell.height + cell.height / 2, left - digits - 1, "%*d", digits,
             row);
}

// Where two digits would run into the next label, only some columns get one.
static void label_columns(int n, int line, int left, Cell cell) {
  int stride = label_digits(n) == 1 || cell.width > 2 ? 1 : cell.width == 2 ? 2 : 5;
  for (int column = 0; column < n; column += stride) {
    int at = left + column * cell.width + (cell.width - 1) / 2;
    if (at + label_digits(column + 1) <= COLS) mvprintw(line, at, "%d", column);
  }
}

// Squares shrink to make room for labels, and labels go before the board does.
static void draw_board(const Frame *frame) {
  int n = frame->setup->n;
  Cell margin = {label_digits(n) + 1, 1};
  if (!cell_for(n, margin).width) margin.height = 0;
  if (!cell_for(n, margin).width) margin.width = 0;
  Cell cell = cell_for(n, margin);
  int top = (LINES - n * cell.height - margin.height) / 2;
  int left = (COLS - n * cell.width + margin.width) / 2;
  for (Square at = {0, 0}; at.row < n; at.row++)
    for (at.column = 0; at.column < n; at.column++)
      draw_square(frame, at, top + (n - 1 - at.row) * cell.height, left + at.column * cell.width,
                  cell);
  if (margin.width) label_rows(n, top, left, cell);
  if (margin.height) label_columns(n, top + n * cell.height, left, cell);
}

static void draw_line(int line, const char *text) {
  int spare = COLS - (int)strlen(text);
  move(line, 0);
  clrtoeol();
  mvaddnstr(line, spare > 0 ? spare / 2 : 0, text, COLS);
}

void screen_draw(const Frame *frame) {
  erase();
  if (frame->setup)
    (cell_for(frame->setup->n, (Cell){0, 0}).width ? draw_board : draw_columns)(frame);
  draw_line(frame->setup ? LINES - 1 : LINES / 2 + 1, frame->hint);
  draw_line(frame->setup ? 0 : (LINES - 1) / 2, frame->status);
  refresh();
}
