// One table for each command drives both its parsing and its help.
#ifndef NQ_CLI_COMMON_COMMAND_H
#define NQ_CLI_COMMON_COMMAND_H

#include <stdbool.h>

#include "cli/common/report.h"

typedef struct Option Option;

// Stores an option's text in its field, or ends the program with EXIT_USAGE.
typedef void TakeValue(const Option *option, const char *text, void *field);

// A table of options ends with an entry that has no name.
struct Option {
  const char *name;  // without the dashes
  const char *value; // its name in the help, or its choices as "a|b|c"; null for a flag
  const char *help;  // one paragraph; wrapped when printed
  TakeValue *take;
  size_t offset;      // of the field, in the group's struct
  long long min, max; // for take_int and take_long
  char letter;        // the short form, or 0
  bool repeatable;    // otherwise a second value is an error
};

// A table, and where its struct lies in the command's settings. Commands can so share tables.
typedef struct {
  const Option *options;
  size_t offset;
} OptionGroup;

enum { MAX_GROUPS = 6, MAX_OPTIONS = 48, ANY_NUMBER = 1 << 30 };

typedef struct Arguments Arguments;

typedef struct {
  const char *name;     // null for the command that runs when no subcommand is named
  const char *operands; // for the usage line, as "FILE..." or "[N]"; null if it takes none
  int min_operands, max_operands;
  const char *summary;  // one line
  const char *details;  // paragraphs, a line each; may be null
  const char *examples; // command lines, each ending in a newline
  OptionGroup groups[MAX_GROUPS];
  ExitCode (*run)(Arguments *arguments); // sets its defaults, then calls parse_arguments
} Command;

typedef struct {
  const char *name;
  const Command *main;               // without `run`, it only supplies the program's help
  const Command *const *subcommands; // ends with null; may be null
} Program;

struct Arguments {
  const Program *program;
  const Command *command;
  char **words; // what follows the command's name, ending with null
  char **operands;
  int operand_count;
  const Option *given[MAX_OPTIONS];
  int given_count;
};

#endif
