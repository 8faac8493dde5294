// --help, written from a command's tables. The manual pages and bash completion read this layout.
#ifndef NQ_CLI_COMMON_HELP_H
#define NQ_CLI_COMMON_HELP_H

#include "cli/common/command.h"

typedef struct {
  char text[64];
} CommandTitle;

// "nq-board list", or "nq-count" for a program's main command.
CommandTitle command_title(const Arguments *arguments);

void print_help(const Arguments *arguments);

#endif
