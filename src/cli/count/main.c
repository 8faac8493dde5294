#include "cli/count/commands.h"
#include "cli/count/count_options.h"

int main(int argc, char **argv) {
  static const Command *const subcommands[] = {
      &verify_command,   &bench_command,       &info_command,
      &estimate_command, &approximate_command, &status_command,
      &merge_command,    &audit_command,       NULL};
  static const Program program = {"nq-count", &count_command, subcommands};
  list_plans_in_help();
  return run_program(&program, argc, argv);
}
