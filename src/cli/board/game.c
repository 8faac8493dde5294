#include "cli/board/game.h"

#include <stdlib.h>

#include "board/grid.h"
#include "cli/board/arrays.h"
#include "cli/board/completions.h"
#include "cli/common/report.h"

Game game_start(Position position) {
  return (Game){.position = position, .board = allocated(position_board(&position))};
}

void game_end(Game *game) {
  position_free(&game->position);
  nq_board_free(game->board);
  free(game->moves.at);
}

// Moves change only the position's marks, so its lists are brought up to date when they are needed.
static const Position *settled(Game *game) {
  return allocated(position_settle(&game->position) ? &game->position : NULL);
}

static bool has_queen(const Game *game, Square at) {
  return nq_board_has_queen(game->board, at.row, at.column);
}

static void toggle(Game *game, Square at) {
  bool removing = has_queen(game, at);
  (removing ? nq_board_remove : nq_board_force)(game->board, at.row, at.column);
  *position_marks(&game->position, at) ^= MARK_QUEEN;
  game->has_changed = true;
  print("%s %d,%d\n", removing ? "removed" : "placed", at.row, at.column);
  if (nq_board_is_solved(game->board) && position_verdict(settled(game)) == VERDICT_SOLVED)
    print("solved\n");
}

static void move(Game *game, Square at, bool continues) {
  APPEND(&game->moves, ((Move){at, continues}));
  toggle(game, at);
}

static void print_attackers(const Game *game, Square at) {
  print("no: %d,%d is attacked by", at.row, at.column);
  for (int row = 0; row < game->position.n; row++)
    for (int column = 0; column < game->position.n; column++) {
      bool in_line =
          row == at.row || column == at.column || abs(row - at.row) == abs(column - at.column);
      if (in_line && nq_board_has_queen(game->board, row, column)) print(" %d,%d", row, column);
    }
  print("\n");
}

// Says why not, if not.
static bool is_vacant(const Game *game, Square at) {
  if (has_queen(game, at)) print("no: %d,%d has a queen already\n", at.row, at.column);
  return !has_queen(game, at);
}

static bool may_place(const Game *game, Square at) {
  if (!is_vacant(game, at)) return false;
  if (position_has(&game->position, at, MARK_BLOCKED))
    print("no: %d,%d is blocked\n", at.row, at.column);
  else if (!nq_board_can_place(game->board, at.row, at.column))
    print_attackers(game, at);
  else
    return true;
  return false;
}

static void place(Game *game, Square at) {
  if (may_place(game, at)) move(game, at, false);
}

static void force(Game *game, Square at) {
  if (is_vacant(game, at)) move(game, at, false);
}

static void take_off(Game *game, Square at) {
  if (has_queen(game, at))
    move(game, at, false);
  else
    print("no: %d,%d has no queen\n", at.row, at.column);
}

static void undo(Game *game, Square unused) {
  (void)unused;
  if (!game->moves.count) print("no: there is no move to undo\n");
  for (bool continues = game->moves.count; continues;) {
    Move last = game->moves.at[--game->moves.count];
    toggle(game, last.square);
    continues = last.continues;
  }
}

static void clear(Game *game, Square unused) {
  (void)unused;
  size_t start = game->moves.count;
  for (Square at = {0, 0}; at.row < game->position.n; at.row++)
    for (at.column = 0; nq_board_row_has_queen(game->board, at.row); at.column++)
      if (has_queen(game, at)) move(game, at, game->moves.count > start);
  if (game->moves.count == start) print("no: there is no queen to remove\n");
}

static void print_grid(int n, GridSymbol *symbol, const void *board) {
  size_t length = format_grid(n, symbol, board, NULL, 0);
  char *text = allocated(malloc(length + 1));
  print_bytes(text, format_grid(n, symbol, board, text, length + 1));
  free(text);
}

static void show(Game *game, Square unused) {
  (void)unused;
  print_grid(game->position.n, position_symbol, &game->position);
}

// A dot is an empty square too, so the grid is still a board file.
static char symbol_under_attack(const void *context, int row, int column) {
  const Game *game = context;
  char symbol = position_symbol(&game->position, row, column);
  if (symbol == GRID_EMPTY && !nq_board_can_place(game->board, row, column)) return '.';
  return symbol;
}

void game_show_attacked(const Game *game) {
  print_grid(game->position.n, symbol_under_attack, game);
}

static void show_attacked(Game *game, Square unused) {
  (void)unused;
  game_show_attacked(game);
}

static void tell_queens(Game *game, Square unused) {
  (void)unused;
  print("%d\n", nq_board_queens(game->board));
}

static void tell_verdict(Game *game, Square unused) {
  (void)unused;
  print("%s\n", verdict_name(position_verdict(settled(game))));
}

static void tell_can(Game *game, Square at) {
  if (may_place(game, at)) print("yes\n");
}

static void print_place_in_line(int place) {
  if (place >= 0)
    print("%d\n", place);
  else
    print("%s\n", place == NQ_NO_QUEEN ? "none" : "several");
}

static void tell_column(Game *game, Square at) {
  print_place_in_line(nq_board_column_of(game->board, at.row));
}

static void tell_row(Game *game, Square at) {
  print_place_in_line(nq_board_row_of(game->board, at.column));
}

static void tell_arrays(Game *game, Square unused) {
  (void)unused;
  print_arrays(game->board);
}

static void print_unknown(nq_status status) {
  print("unknown: %s\n", status == NQ_STOPPED ? "interrupted" : nq_status_message(status));
}

// Names the last queen placed without which there is a completion, if there is such a queen.
static void print_dead_end(Game *game) {
  print("no: no solution keeps these queens");
  Completion completion = {0};
  nq_status status = NQ_OK;
  for (size_t index = game->moves.count; index-- && status == NQ_OK && !completion.exists;) {
    Square queen = game->moves.at[index].square;
    if (!has_queen(game, queen)) continue;
    *position_marks(&game->position, queen) ^= MARK_QUEEN;
    status = find_completion(settled(game), &completion);
    *position_marks(&game->position, queen) ^= MARK_QUEEN;
    if (completion.exists) print("; remove %d,%d", queen.row, queen.column);
  }
  print("\n");
}

// Says why not, if there are no moves to make.
static bool find_moves(Game *game, Completion *completion) {
  bool is_solved = position_verdict(settled(game)) == VERDICT_SOLVED;
  nq_status status = is_solved ? NQ_OK : find_completion(settled(game), completion);
  if (is_solved)
    print("solved\n");
  else if (status == NQ_ERROR_SIZE)
    print("unknown: searches reach size %d\n", PROBLEM_MAX_SIZE);
  else if (status != NQ_OK)
    print_unknown(status);
  else if (completion->exists)
    return true;
  else if (nq_board_queens(game->board))
    print_dead_end(game);
  else
    print("no: this board has no solution\n");
  return false;
}

static void hint(Game *game, Square unused) {
  (void)unused;
  Completion completion;
  if (!find_moves(game, &completion)) return;
  int row = 0;
  while (nq_board_row_has_queen(game->board, row)) row++;
  print("place %d,%d\n", row, completion.columns[row]);
}

static void solve(Game *game, Square unused) {
  (void)unused;
  Completion completion;
  if (!find_moves(game, &completion)) return;
  size_t start = game->moves.count;
  for (int row = 0; row < game->position.n; row++)
    if (!nq_board_row_has_queen(game->board, row))
      move(game, (Square){row, completion.columns[row]}, game->moves.count > start);
}

static void tell_completions(Game *game, Square unused) {
  (void)unused;
  uint128 count;
  nq_status status = count_completions(settled(game), &count);
  if (status == NQ_OK)
    print("%s\n", decimal(count).text);
  else if (status == NQ_ERROR_SIZE)
    print("unknown: counts reach size %d, or %d with a queen or a blocked square\n", NQ_MAX_SIZE,
          NQ_MAX_CONSTRAINED_SIZE);
  else
    print_unknown(status);
}

const GameCommand game_commands[] = {
    {"place", "p", "ROW COLUMN", "Put a queen on a square that is free", place},
    {"force", "f", "ROW COLUMN", "Put a queen on a square, even under attack", force},
    {"remove", "r", "ROW COLUMN", "Take a queen off", take_off},
    {"undo", "u", "", "Take back the last command that changed the board", undo},
    {"clear", NULL, "", "Take every queen off", clear},
    {"hint", NULL, "", "Name a move that leads to a solution", hint},
    {"solve", NULL, "", "Place the queens that complete the board", solve},
    {"show", "s", "", "Print the board", show},
    {"attacked", NULL, "", "Print the board, with a dot on each attacked square", show_attacked},
    {"arrays", NULL, "", "Print each row's column, each column's row, and the diagonals taken",
     tell_arrays},
    {"queens", NULL, "", "How many queens stand on the board?", tell_queens},
    {"can", NULL, "ROW COLUMN", "May a queen go here, and if not, who attacks it?", tell_can},
    {"column", "col", "ROW", "In which column is this row's queen?", tell_column},
    {"row", NULL, "COLUMN", "In which row is this column's queen?", tell_row},
    {"check", NULL, "", "Is the board solved, valid or invalid?", tell_verdict},
    {"completions", "count", "", "How many solutions keep these queens?", tell_completions},
    {0},
};
