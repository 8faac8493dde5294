#include "cli/count/commands.h"

int main(int argc, char **argv) {
  static const Command *const subcommands[] = {&verify_command, &info_command,  &estimate_command,
                                               &merge_command,  &audit_command, NULL};
  static const Program program = {"nq-count", &count_command, subcommands};
  return run_program(&program, argc, argv);
}
