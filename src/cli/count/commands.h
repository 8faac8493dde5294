// The commands of nq-count. nq-count-mpi borrows the first, and gives it another way to run jobs.
#ifndef NQ_CLI_COUNT_COMMANDS_H
#define NQ_CLI_COUNT_COMMANDS_H

#include "cli/common/options.h"
#include "count/job.h"

extern const Command count_command, verify_command, info_command, estimate_command,
    approximate_command, merge_command, audit_command, status_command, bench_command;

#ifdef __clang__
#define COMPILER __VERSION__
#else
#define COMPILER "GCC " __VERSION__
#endif

// `distribute` is as in Context.
ExitCode count_with(Arguments *arguments, RunJob *distribute);

// Ends a line with the names of the kernels that run here.
void print_kernels(void);

#endif
