#include "cli/board/solution_set.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/questions.h"
#include "cli/common/session.h"
#include "count/published.h"

SolutionSet solution_set_new(int n) {
  if (!published_count(NQ_SEQUENCE_TOTAL, n, &(uint128){0}))
    fail(EXIT_USAGE, "--all: nobody knows how many solutions size %d has; drop it", n);
  return (SolutionSet){.n = n};
}

static uint8_t *solution_at(const SolutionSet *set, size_t index) {
  return (uint8_t *)set->columns.memory + index * (size_t)set->n;
}

void solution_set_add(SolutionSet *set, const Position *solution) {
  size_t kept = set->count * (size_t)set->n;
  allocated(buffer_reserve(&set->columns, kept + (size_t)set->n, kept));
  uint8_t *columns = solution_at(set, set->count++);
  for (int row = 0; row < set->n; row++) columns[row] = (uint8_t)solution->queens.at[row].column;
}

static int compare_solutions(const void *first, const void *second, void *set) {
  return memcmp(first, second, (size_t)((const SolutionSet *)set)->n);
}

// Sorts the set, and keeps one of each. `example` gets the first that is repeated.
static size_t drop_repeats(SolutionSet *set, uint8_t *example) {
  size_t n = (size_t)set->n, kept = 0, count = set->count;
  if (count) qsort_r(set->columns.memory, count, n, compare_solutions, set);
  for (size_t index = 0; index < count; index++) {
    const uint8_t *solution = solution_at(set, index);
    if (!kept || memcmp(solution, solution_at(set, kept - 1), n) != 0)
      memmove(solution_at(set, kept++), solution, n);
    else if (kept == index)
      memcpy(example, solution, n);
  }
  set->count = kept;
  return count - kept;
}

typedef struct {
  const SolutionSet *set;
  size_t found;
  uint8_t last[PROBLEM_MAX_SIZE];
} Matching;

// Both are in lexicographic order, so the first difference is a missing solution.
static bool is_next_in_set(const int *columns, int n, void *data) {
  Matching *matching = data;
  for (int row = 0; row < n; row++) matching->last[row] = (uint8_t)columns[row];
  return matching->found < matching->set->count &&
         memcmp(matching->last, solution_at(matching->set, matching->found++), (size_t)n) == 0;
}

static void say(uint128 count, const char *what, const uint8_t *example, int n) {
  fprintf(stderr, "%s %s%s", decimal(count).text, what, count ? ", such as" : "");
  for (int row = 0; row < n && count; row++) fprintf(stderr, " %d", example[row]);
  fputc('\n', stderr);
}

bool solution_set_close(SolutionSet *set) {
  uint8_t example[PROBLEM_MAX_SIZE] = {0};
  size_t repeated = drop_repeats(set, example);
  Matching matching = {.set = set};
  Context context = program_context(NULL, NULL);
  nq_status status = ask_list(&context, &(Setup){.n = set->n}, false, is_next_in_set, &matching);
  if (status != NQ_STOPPED) check_answer(&context, status);
  // Whether any is missing is known from the search. Only how many rests on the published count.
  uint128 total = set->count;
  if (status == NQ_STOPPED) published_count(NQ_SEQUENCE_TOTAL, set->n, &total);
  say(repeated, "repeated", example, set->n);
  say(total - set->count, "missing", matching.last, set->n);
  buffer_release(&set->columns);
  return !repeated && status == NQ_OK;
}
