// The prompt of `play`: reads lines and hands them to the game's commands.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/byte_order_mark.h"
#include "cli/board/commands.h"
#include "cli/board/editor.h"
#include "cli/board/game.h"
#include "cli/common/problem_options.h"

typedef enum { LINE_OBEYED, LINE_MISTAKEN, LINE_QUIT } LineResult;

enum { MAX_WORDS = 4 }; // a command, two operands, and one to notice too many

typedef struct {
  char where[32]; // what starts a complaint: "line 3: " in a script
  const char *word[MAX_WORDS];
  int count;
} TypedLine;

static void split_words(char *text, TypedLine *line) {
  static const char separators[] = " \t\r\n,";
  text += byte_order_mark_length(text, strlen(text));
  text[strcspn(text, "#")] = 0;
  char *rest;
  for (char *word = strtok_r(text, separators, &rest); word && line->count < MAX_WORDS;
       word = strtok_r(NULL, separators, &rest))
    line->word[line->count++] = word;
}

static bool names(const TypedLine *line, const char *name, const char *alias) {
  return strcasecmp(line->word[0], name) == 0 || (alias && strcasecmp(line->word[0], alias) == 0);
}

static void print_commands(void) {
  for (const GameCommand *command = game_commands; command->name; command++)
    print("%s %-*s%s\n", command->name, 19 - (int)strlen(command->name), command->operands,
          command->help);
  print("%-20sShow this list\n%-20sLeave\n", "help", "quit");
}

static LineResult run_at_chess_square(Game *game, const GameCommand *command, const TypedLine *line,
                                      Square square) {
  if (!position_contains(&game->position, square)) {
    note("%s'%s' is off the board, whose size is %d", line->where, line->word[1], game->position.n);
    return LINE_MISTAKEN;
  }
  command->act(game, square);
  return LINE_OBEYED;
}

static LineResult run_command(Game *game, const GameCommand *command, const TypedLine *line) {
  int operands = (*command->operands != 0) + (strchr(command->operands, ' ') != NULL);
  Square square;
  const char *end =
      operands == 2 && line->count == 2 ? scan_chess_square(line->word[1], &square) : NULL;
  if (end && !*end) return run_at_chess_square(game, command, line, square);
  if (line->count != 1 + operands) {
    note("%s%s takes %s", line->where, command->name, operands ? command->operands : "nothing");
    return LINE_MISTAKEN;
  }
  long long value[MAX_WORDS] = {0};
  for (int word = 1; word <= operands; word++)
    if (!parse_number(line->word[word], &value[word]) || value[word] >= game->position.n) {
      note("%s'%s' is not a row or column: they run from 0 to %d", line->where, line->word[word],
           game->position.n - 1);
      return LINE_MISTAKEN;
    }
  command->act(game, (Square){(int)value[1], (int)value[operands]});
  return LINE_OBEYED;
}

static LineResult run_line(Game *game, const TypedLine *line) {
  if (!line->count) return LINE_OBEYED;
  if (names(line, "quit", "q") || names(line, "exit", NULL)) return LINE_QUIT;
  if (names(line, "help", "?")) {
    print_commands();
    return LINE_OBEYED;
  }
  for (const GameCommand *command = game_commands; command->name; command++)
    if (names(line, command->name, command->alias)) return run_command(game, command, line);
  note("%sunknown command '%.40s'; 'help' lists the commands", line->where, line->word[0]);
  return LINE_MISTAKEN;
}

// The caller frees it. Null at the end of the input.
static char *next_line(Editor *editor, bool interactive) {
  if (editor) return editor_read(editor);
  if (interactive) fputs(PROMPT, stderr);
  char *text = NULL;
  if (getline(&text, &(size_t){0}, stdin) >= 0) return text;
  if (!feof(stdin)) fail(EXIT_SYSTEM, "cannot read standard input: %s", strerror(errno));
  free(text);
  return NULL;
}

// Only on a terminal, and only if its lines do not wrap there.
static void show_unasked(Game *game) {
  enum { USUAL_WIDTH = 80 };
  struct winsize window;
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0) return;
  int n = game->position.n, square_width = snprintf(NULL, 0, " %d", n - 1);
  if ((n + 1) * square_width + 1 <= (window.ws_col ? window.ws_col : USUAL_WIDTH))
    game_show_attacked(game);
}

// A script goes on after a mistake too, but its exit status tells.
static ExitCode converse(Game *game, bool interactive) {
  ExitCode code = EXIT_DONE;
  Editor *editor = editor_open();
  LineResult result = LINE_OBEYED;
  for (long number = 1; result != LINE_QUIT; number++) {
    if (interactive && (game->has_changed || number == 1)) show_unasked(game);
    game->has_changed = false;
    print_flush();
    char *text = next_line(editor, interactive);
    if (!text) break;
    TypedLine line = {0};
    if (!interactive) snprintf(line.where, sizeof line.where, "line %ld: ", number);
    split_words(text, &line);
    result = run_line(game, &line);
    if (result == LINE_MISTAKEN && !interactive) code = EXIT_USAGE;
    free(text);
  }
  if (result != LINE_QUIT && interactive) fputc('\n', stderr);
  editor_close(editor);
  return code;
}

static ExitCode run_play(Arguments *arguments) {
  ProblemOptions options = {0};
  parse_arguments(arguments, &options);
  if (options.board && strcmp(options.board, "-") == 0)
    fail(EXIT_USAGE, "--board '-': play reads its commands from standard input; name a file");
  int n = requested_size(&options, arguments, NQ_BOARD_MAX_SIZE);
  Game game = game_start(requested_position(&options, n));
  bool interactive = isatty(STDIN_FILENO);
  if (interactive)
    fprintf(stderr, "Rows and columns run from 0 to %d. 'help' lists the commands.\n", n - 1);
  ExitCode code = converse(&game, interactive);
  game_end(&game);
  problem_options_free(&options);
  return code;
}

static const Option size_options[] = {SIZE_OPTION("Board size, 1 to 4096. Default 8"), {0}};

const Command play_command = {
    .name = "play",
    .operands = "[N]",
    .max_operands = 1,
    .summary = "Place and remove queens at a prompt, and ask about them",
    .details = "Reads a command from each line of standard input: place, force, remove or can, "
               "with a row and a column or a square such as c1; column, with a row; row, with a "
               "column; undo, clear, hint, solve, show, attacked, arrays, queens, check, "
               "completions, help or quit.\n"
               "On a terminal, lines can be edited and recalled, and the board is shown after each "
               "move, with a dot on each attacked square.\n"
               "A mistyped command is explained and changes nothing. A script goes on after one, "
               "and ends with exit status 2.",
    .examples = "nq-board play -n 6\n"
                "printf 'place 0 1\\ncan 1 2\\ncompletions\\n' | nq-board play\n",
    .groups = {{size_options, 0}, {constraint_options, 0}},
    .run = run_play,
};
