// nq-count bench --compare: two saved results, side by side.
#ifndef NQ_CLI_COUNT_BENCH_COMPARE_H
#define NQ_CLI_COUNT_BENCH_COMPARE_H

// Ends the program if either file is not a saved result.
void compare_bench_files(const char *one, const char *other);

#endif
