// The state behind `play`: an array board, its blocked squares, and the moves that can be undone.
#ifndef NQ_CLI_BOARD_GAME_H
#define NQ_CLI_BOARD_GAME_H

#include "base/list.h"
#include "board/position.h"

// It puts a queen on the square, or takes one off.
typedef struct {
  Square square;
  bool continues; // the command of the move before, and is undone with it
} Move;

typedef struct {
  Position position; // its queens follow the board's
  nq_board *board;
  LIST_OF(Move) moves;
  bool has_changed; // set by each move and undo
} Game;

typedef struct {
  const char *name, *alias;
  const char *operands; // "ROW COLUMN", "ROW", "COLUMN" or ""
  const char *help;
  void (*act)(Game *game, Square at); // prints its answer; a single operand is in both fields
} GameCommand;

// Ends with an entry that has no name.
extern const GameCommand game_commands[];

// Takes over the position.
Game game_start(Position position);
void game_end(Game *game);
void game_show_attacked(const Game *game);

#endif
