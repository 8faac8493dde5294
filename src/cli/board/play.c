// The prompt of `play`: reads lines and hands them to the game's commands.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/board/commands.h"
#include "cli/board/game.h"
#include "cli/common/problem_options.h"

typedef enum { LINE_OBEYED, LINE_MISTAKEN, LINE_QUIT } LineResult;

enum { MAX_WORDS = 4 }; // a command, two operands, and one to notice too many

typedef struct {
  char where[32]; // what starts a complaint: "line 3: " in a script
  const char *word[MAX_WORDS];
  int count;
} Line;

static void split_words(char *text, Line *line) {
  static const char separators[] = " \t\r\n,";
  if (strncmp(text, "\ufeff", 3) == 0) text += 3;
  text[strcspn(text, "#")] = 0;
  char *rest;
  for (char *word = strtok_r(text, separators, &rest); word && line->count < MAX_WORDS;
       word = strtok_r(NULL, separators, &rest))
    line->word[line->count++] = word;
}

static bool names(const Line *line, const char *name, const char *alias) {
  return strcasecmp(line->word[0], name) == 0 || (alias && strcasecmp(line->word[0], alias) == 0);
}

static void print_commands(void) {
  for (const GameCommand *command = game_commands; command->name; command++)
    print("%s %-*s%s\n", command->name, 19 - (int)strlen(command->name), command->operands,
          command->help);
  print("%-20sShow this list\n%-20sLeave\n", "help", "quit");
}

static LineResult run_command(Game *game, const GameCommand *command, const Line *line) {
  int operands = (*command->operands != 0) + (strchr(command->operands, ' ') != NULL);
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

static LineResult run_line(Game *game, const Line *line) {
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

// A script goes on after a mistake too, but its exit status tells.
static ExitCode converse(Game *game, bool interactive) {
  ExitCode code = EXIT_DONE;
  char *text = NULL;
  size_t capacity = 0;
  LineResult result = LINE_OBEYED;
  for (long number = 1; result != LINE_QUIT; number++) {
    if (interactive) fputs("> ", stderr);
    if (getline(&text, &capacity, stdin) < 0) break;
    Line line = {0};
    if (!interactive) snprintf(line.where, sizeof line.where, "line %ld: ", number);
    split_words(text, &line);
    result = run_line(game, &line);
    if (result == LINE_MISTAKEN && !interactive) code = EXIT_USAGE;
    print_flush();
  }
  if (result != LINE_QUIT && !feof(stdin))
    fail(EXIT_SYSTEM, "cannot read standard input: %s", strerror(errno));
  if (result != LINE_QUIT && interactive) fputc('\n', stderr);
  free(text);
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
               "with a row and a column; column, with a row; row, with a column; undo, show, "
               "queens, check, completions, help or quit.\n"
               "A mistyped command is explained and changes nothing. A script goes on after one, "
               "and ends with exit status 2.",
    .examples = "nq-board play -n 6\n"
                "printf 'place 0 1\\ncan 1 2\\ncompletions\\n' | nq-board play\n",
    .groups = {{size_options, 0}, {constraint_options, 0}},
    .run = run_play,
};
