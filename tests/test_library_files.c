// The calls of nqueens.h that use files. test_python.py has more of their cases, but cannot run
// under the sanitizers.
#include "support/check.h"

#include <errno.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/questions.h"

static char directory[] = "/tmp/nq-library-XXXXXX";
static char message[NQ_MESSAGE_SIZE];
static const nq_options plain = {.message = message};

// Returns how many there were.
static size_t remove_files(const char *pattern) {
  glob_t found = {0};
  glob(pattern, 0, NULL, &found);
  size_t count = found.gl_pathc;
  for (size_t index = 0; index < count; index++) unlink(found.gl_pathv[index]);
  globfree(&found);
  return count;
}

TEST(shards_are_counted_surveyed_and_merged) {
  static const char *const paths[] = {"1.rec", "2.rec"};
  nq_uint128 count;
  assert_int_equal(nq_count_shard(14, &plain, paths[0], 1, 2), NQ_OK);
  assert_int_equal(nq_merge(&plain, paths, 1, "half.rec", &count), NQ_INCOMPLETE);
  assert_non_null(strstr(message, "units are missing"));
  assert_int_equal(nq_merge(&plain, paths, 2, NULL, &count), NQ_ERROR_FILE);
  assert_int_equal(errno, ENOENT);

  nq_campaign campaign;
  assert_int_equal(nq_read_campaign(NULL, paths, 1, 0, &campaign), NQ_OK);
  assert_true(campaign.n == 14 && campaign.shard_count == 2);
  assert_int_equal(campaign.shards[0].done, campaign.done);
  assert_int_equal(campaign.shards[1].state, NQ_SHARD_NOT_BEGUN);
  nq_campaign_free(&campaign);

  nq_options options = {.skip = (const char *[]){"half.rec"}, .skip_count = 1};
  assert_int_equal(nq_count_recorded(14, &options, paths[1], &count), NQ_OK);
  assert_int_equal(count.low, 365596);
  count.low = 0;
  assert_int_equal(nq_merge(NULL, paths, 2, NULL, &count), NQ_OK);
  assert_int_equal(count.low, 365596);
  assert_int_equal(nq_count_recorded(13, &plain, paths[1], &count), NQ_ERROR_CONTENT);
}

TEST(null_pointers_are_refused) {
  nq_uint128 count;
  nq_options skips_null = {.skip_count = 1};
  assert_int_equal(nq_count_recorded(8, &skips_null, "q.rec", &count), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_count_shard(8, NULL, NULL, 1, 1), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_merge(NULL, (const char *[]){NULL}, 1, NULL, &count), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_read_campaign(NULL, NULL, 1, 0, &(nq_campaign){0}), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_read_position(0, NULL, NULL, NULL, 0, &(nq_position){0}), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_estimate(8, NULL, 0, NULL), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_count_symmetric(8, NULL, NQ_SEQUENCE_HALF_TURN, NULL), NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_count_symmetric(8, NULL, NQ_SEQUENCE_TOTAL, &(nq_uint128){0}),
                   NQ_ERROR_ARGUMENT);
  assert_int_equal(nq_published(8, NQ_SEQUENCE_TOTAL, NULL), NQ_ERROR_ARGUMENT);
}

static bool count_down(double fraction, void *polls) {
  return fraction == 1 || --*(int *)polls != 0;
}

// The public calls go by the clock, so this stops the layer below them at each poll in turn.
TEST(a_merge_that_is_stopped_at_any_point_leaves_no_part_of_a_file) {
  enum { COPIES = 40 };
  const char *paths[COPIES], *merged = "merged.rec";
  for (int copy = 0; copy < COPIES; copy++) paths[copy] = "whole.rec";
  nq_uint128 count;
  nq_options options = {.engine = "backtrack"};
  assert_int_equal(nq_count_recorded(16, &options, paths[0], &count), NQ_OK);
  MergeAnswer answer;
  int stop_at = 0;
  for (int polls = 0; !polls;) {
    polls = ++stop_at;
    Context context = {.progress = {count_down, &polls, .ignores_clock = true}};
    nq_status status =
        ask_merge(&context, &(MergeQuestion){{paths, COPIES}, .output = merged}, &answer);
    assert_int_equal(status, polls ? NQ_OK : NQ_STOPPED);
    assert_int_equal(remove_files("merged*"), answer.is_written);
    assert_true(answer.is_written || !polls);
  }
  assert_true(stop_at > 5);
}

TEST(a_board_file_gives_the_options_their_squares) {
  FILE *file = fopen("board.txt", "w");
  fputs("....\n...*\n....\n.X..\n", file);
  fclose(file);
  nq_position position;
  assert_int_equal(nq_read_position(0, &plain, "board.txt", NULL, 0, &position), NQ_ERROR_CONTENT);
  assert_non_null(strstr(message, "board.txt: line 2: "));
  assert_int_equal(nq_read_position(4, NULL, "board.txt", "X=queen *=blocked", 0, &position),
                   NQ_OK);
  nq_options options = {.placed = position.placed,
                        .placed_count = position.placed_count,
                        .blocked = position.blocked,
                        .blocked_count = position.blocked_count};
  nq_uint128 count;
  assert_int_equal(nq_count(position.n, &options, &count), NQ_OK);
  assert_true(count.low == 1 && position.blocked_count == 1 && position.blocked[0].row == 2);
  nq_position_free(&position);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(shards_are_counted_surveyed_and_merged),
      cmocka_unit_test(null_pointers_are_refused),
      cmocka_unit_test(a_merge_that_is_stopped_at_any_point_leaves_no_part_of_a_file),
      cmocka_unit_test(a_board_file_gives_the_options_their_squares),
  };
  if (!mkdtemp(directory) || chdir(directory) != 0) return 1;
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  remove_files("*");
  rmdir(directory);
  return failures;
}
