// Asks one question through nqueens.h, for test_front_ends.py:
//
//     ask QUESTION N [NAME VALUE]...
//
// It prints the answer and what ran on standard output, or the cause of the failure on standard
// error.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "nqueens.h"

enum { ROUNDS = 2, DRAWS = 3, MOST_COLUMNS = 1000 };

static char **words;

static const char *text_of(const char *name) {
  for (char **word = words; word[0] && word[1]; word += 2)
    if (strcmp(*word, name) == 0) return word[1];
  return NULL;
}

static int number_of(const char *name) {
  const char *text = text_of(name);
  return text ? (int)strtol(text, NULL, 10) : 0;
}

static bool print_columns(const int *columns, int n, void *unused) {
  (void)unused;
  for (int row = 0; row < n; row++) printf("%d ", columns[row]);
  return true;
}

static nq_status ask_for_counts(const char *question, int n, const nq_options *options) {
  static nq_uint128 counts[NQ_MAX_CONSTRAINED_SIZE * NQ_MAX_CONSTRAINED_SIZE];
  const char *record = text_of("record");
  bool by_square = strcmp(question, "by_square") == 0;
  nq_status status;
  if (by_square)
    status = nq_count_by_square(n, options, counts);
  else if (strcmp(question, "unique") == 0)
    status = nq_count_unique(n, options, counts);
  else if (strcmp(question, "half_turn") == 0)
    status = nq_count_symmetric(n, options, NQ_SEQUENCE_HALF_TURN, counts);
  else if (strcmp(question, "quarter_turn") == 0)
    status = nq_count_symmetric(n, options, NQ_SEQUENCE_QUARTER_TURN, counts);
  else if (strcmp(question, "merge") == 0)
    status = nq_merge(options, &record, 1, NULL, counts);
  else if (strcmp(question, "shard") == 0)
    return nq_count_shard(n, options, record, 1, 2);
  else
    status = record ? nq_count_recorded(n, options, record, counts) : nq_count(n, options, counts);
  for (int i = 0; status == NQ_OK && i < (by_square ? n * n : 1); i++)
    printf("%s ", nq_decimal(counts[i], (char[NQ_DECIMAL_SIZE]){0}));
  return status;
}

static nq_status ask(const char *question, int n, const nq_options *options) {
  const char *record = text_of("record");
  nq_status status;
  if (strcmp(question, "list") == 0) return nq_each_solution(n, options, print_columns, NULL);
  if (strcmp(question, "sample") == 0) return nq_sample(n, options, DRAWS, print_columns, NULL);
  if (strcmp(question, "solve") == 0) {
    int columns[MOST_COLUMNS];
    status = n <= MOST_COLUMNS ? nq_solve(n, options, columns) : NQ_ERROR_SIZE;
    if (status == NQ_OK) print_columns(columns, n, NULL);
  } else if (strcmp(question, "approximate") == 0) {
    nq_approximation found = {0};
    status = nq_approximate(n, options, 0, ROUNDS, &found);
    printf("%.6f %.6f %" PRIu64, found.log10, found.relative_error, found.rounds);
  } else if (strncmp(question, "estimate", strlen("estimate")) == 0) {
    static nq_square_counts squares;
    nq_options asked = *options;
    if (strcmp(question, "estimate_by_square") == 0) asked.by_square = &squares;
    nq_cost cost = {0};
    status = nq_estimate(n, &asked, 0, &cost);
    printf("%zu %" PRIu64 " %" PRIu64 " %d", cost.memory, cost.units, cost.sampled, cost.threads);
  } else if (strcmp(question, "status") == 0) {
    nq_campaign campaign = {0};
    status = nq_read_campaign(options, &record, 1, 0, &campaign);
    printf("%d %" PRIu64 " %" PRIu64, campaign.n, campaign.units, campaign.done);
    nq_campaign_free(&campaign);
  } else {
    status = ask_for_counts(question, n, options);
  }
  return status;
}

int main(int argc, char **argv) {
  if (argc < 3) return 2;
  words = argv + 3;
  char message[NQ_MESSAGE_SIZE];
  nq_report report = {0};
  nq_options options = nq_default_options();
  options.message = message;
  options.report = &report;
  options.threads = number_of("threads");
  options.memory = (size_t)number_of("memory");
  options.seed = (uint64_t)number_of("seed");
  options.engine = text_of("engine");
  options.kernel = text_of("kernel");
  options.plan = text_of("plan");
  nq_position board = {.n = (int)strtol(argv[2], NULL, 10)};
  nq_status status = NQ_OK;
  if (text_of("board"))
    status = nq_read_position(board.n, &options, text_of("board"), 0, 0, &board);
  options.placed = board.placed;
  options.placed_count = board.placed_count;
  options.blocked = board.blocked;
  options.blocked_count = board.blocked_count;
  if (status == NQ_OK) status = ask(argv[1], board.n, &options);
  nq_position_free(&board);
  printf("\n%s %s %d\n", report.engine, report.kernel, report.threads);
  fputs(message, stderr);
  return status != NQ_OK;
}
