// Fails each allocation and each thread start of a call in turn. The linker's --wrap, set in
// tests.mk, sends the project's own calls here.
#include "support/check.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "api/questions.h"
#include "engine/choice.h"
#include "engine/signature.h"

static atomic_long countdown; // The call that takes this to 0 fails.

static bool fails(void) {
  if (--countdown != 0) return false;
  errno = ENOMEM;
  return true;
}

#define FAILING(type, name, failure, parameters, arguments)                                        \
  type real_##name parameters __asm__("__real_" #name);                                            \
  type wrap_##name parameters __asm__("__wrap_" #name);                                            \
  type wrap_##name parameters { return fails() ? (failure) : real_##name arguments; }

FAILING(void *, malloc, NULL, (size_t size), (size))
FAILING(void *, calloc, NULL, (size_t count, size_t size), (count, size))
FAILING(void *, realloc, NULL, (void *old, size_t size), (old, size))
FAILING(void *, reallocarray, NULL, (void *old, size_t count, size_t size), (old, count, size))
FAILING(void *, aligned_alloc, NULL, (size_t alignment, size_t size), (alignment, size))
FAILING(void *, mmap, MAP_FAILED,
        (void *at, size_t size, int mode, int flags, int file, off_t skip),
        (at, size, mode, flags, file, skip))
FAILING(int, pthread_create, EAGAIN,
        (pthread_t * thread, const pthread_attr_t *how, void *(*start)(void *), void *argument),
        (thread, how, start, argument))

typedef nq_status Count(int n, const nq_options *options, nq_uint128 *count);

static void fail_each_call(Count *count, const nq_options *options, int n, uint64_t expected) {
  long call = 0;
  for (bool reached = true; reached;) {
    nq_uint128 result = {0, 0};
    countdown = ++call;
    nq_status status = count(n, options, &result);
    reached = countdown <= 0;
    if (reached && status != NQ_OK)
      assert_in_range(status, NQ_ERROR_MEMORY, NQ_ERROR_SYSTEM);
    else
      assert_true(status == NQ_OK && result.low == expected);
  }
  countdown = 0;
  assert_true(call > 1);
}

TEST(every_engine_survives_any_one_failure) {
  static const char *const engines[] = {"split", "backtrack", "constrained", "reference"};
  for (size_t i = 0; i < sizeof engines / sizeof *engines; i++) {
    nq_options options = {.threads = 2, .engine = engines[i]};
    fail_each_call(nq_count, &options, 5, 10);
  }
}

TEST(larger_and_symmetric_counts_survive_too) {
  nq_options options = {.threads = 3};
  fail_each_call(nq_count_unique, &options, 13, 9233);
}

static bool count_solution(const int *columns, int n, void *count) {
  (void)columns, (void)n;
  ((nq_uint128 *)count)->low++;
  return true;
}

static nq_status count_by_listing(int n, const nq_options *options, nq_uint128 *count) {
  return nq_each_solution(n, options, count_solution, count);
}

TEST(so_does_listing) { fail_each_call(count_by_listing, NULL, 10, 724); }

// Each of these stands for a count of 1 if it succeeds.
static nq_status solve_none(int n, const nq_options *options, nq_uint128 *count) {
  nq_status status = nq_solve(n, options, (int[3]){0});
  count->low = status == NQ_NO_SOLUTION;
  return status == NQ_NO_SOLUTION ? NQ_OK : status;
}

static nq_status sample_one(int n, const nq_options *options, nq_uint128 *count) {
  return nq_sample(n, options, 1, count_solution, count);
}

static nq_status approximate_once(int n, const nq_options *options, nq_uint128 *count) {
  nq_approximation found = {0};
  nq_status status = nq_approximate(n, options, 0, 1, &found);
  count->low = found.rounds;
  return status;
}

TEST(so_do_the_searches) {
  nq_options options = {.threads = 1, .blocked = &(nq_square){0, 0}, .blocked_count = 1};
  fail_each_call(solve_none, &options, 3, 1);
  fail_each_call(approximate_once, &options, 20, 1);
  fail_each_call(sample_one, &options, 30, 1);
}

// ---- Records and board files ----

enum { SIZE = 6, SOLUTIONS = 4 };
enum { COUNTED, AUDIT, SECOND_AUDIT, MERGED, BOARD, FILES };
static const char *const paths[FILES] = {"count.rec", "audit.rec", "second.rec", "merged.rec",
                                         "board.txt"};
static const nq_options one_thread = {.threads = 1, .plan = "reference-1"};
static char folder[] = "/tmp/nq-allocation-XXXXXX";

static int enter_folder(void **state) {
  (void)state;
  return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_folder(void **state) {
  (void)state;
  for (int i = 0; i < FILES; i++) unlink(paths[i]);
  return rmdir(folder);
}

static void put_text(const char *path, const char *mode, const char *text) {
  FILE *file = fopen(path, mode);
  assert_non_null(file);
  fputs(text, file);
  assert_int_equal(fclose(file), 0);
}

// A file that does not exist has no text.
typedef struct {
  char texts[FILES][8192];
} Snapshot;

static void take_snapshot(Snapshot *snapshot) {
  memset(snapshot, 0, sizeof *snapshot);
  for (int i = 0; i < FILES; i++) {
    FILE *file = fopen(paths[i], "r");
    if (!file) continue;
    assert_in_range(fread(snapshot->texts[i], 1, sizeof snapshot->texts[i], file), 1,
                    sizeof snapshot->texts[i] - 1);
    fclose(file);
  }
}

static void restore(const Snapshot *snapshot) {
  for (int i = 0; i < FILES; i++) {
    unlink(paths[i]);
    if (*snapshot->texts[i]) put_text(paths[i], "w", snapshot->texts[i]);
  }
}

// A step works on the files, and gives a number that shows what it found.
typedef nq_status Step(uint64_t *number);

// Whichever call fails, the step either ends as usual or blames the memory. In that case it must
// end as usual when it is taken again, on the files as it left them.
static void fail_each_call_of(Step *step, nq_status usual, uint64_t expected) {
  static Snapshot before;
  take_snapshot(&before);
  int failures = 0;
  long call = 0;
  for (bool reached = true; reached;) {
    uint64_t number = 0;
    restore(&before);
    countdown = ++call;
    nq_status status = step(&number);
    reached = countdown <= 0;
    countdown = 0;
    if (reached && status != usual) {
      assert_in_range(status, NQ_ERROR_MEMORY, NQ_ERROR_SYSTEM);
      failures++;
      status = step(&number);
    }
    assert_int_equal(status, usual);
    assert_int_equal(number, expected);
  }
  assert_true(failures > 0);
}

// Its one run gave a wrong value for unit 2, and a line after that is damaged.
static void write_faulty_record(void) {
  static const int values[SIZE] = {0, 1, 7, 1, 1, 0};
  static RecordFile record;
  Context context = {0};
  Problem open = problem_open_board(SIZE);
  Plan plan;
  RunPurpose purpose = {WHOLE_PLAN, .kernel = "none"};
  assert_int_equal(plan_init(&plan, plan_named(one_thread.plan), &open), NQ_OK);
  assert_int_equal(plan_signature(&plan, &purpose.signature), NQ_OK);
  Header header = header_of_plan(&plan, COUNT_TOTAL);
  assert_int_equal(record_open(&record, &context, paths[COUNTED], RECORD_CREATE), NQ_OK);
  record.is_blank = true;
  assert_int_equal(record_prepare(&record, &header), NQ_OK);
  record_start_run(&record, &header, purpose);
  for (uint64_t unit = 0; unit < SIZE; unit++)
    record_unit(&record, &(UnitResult){.value = (uint128)values[unit], .unit = unit});
  record_end_run(&record, 1);
  assert_int_equal(record_close(&record, NQ_OK), NQ_OK);
  put_text(paths[COUNTED], "a", "unit 3 damaged\n");
  plan_release(&plan);
}

static nq_status count_into_record(uint64_t *total) {
  nq_uint128 count = {0, 0};
  nq_status status = nq_count_recorded(SIZE, &one_thread, paths[COUNTED], &count);
  *total = count.low;
  return status;
}

static nq_status resume(uint64_t *total) {
  nq_uint128 count = {0, 0};
  nq_status status = nq_resume(&one_thread, paths[COUNTED], &count);
  *total = count.low;
  return status;
}

static nq_status count_suspect_units(size_t files, uint64_t *suspect) {
  nq_campaign campaign;
  nq_status status = nq_read_campaign(NULL, paths, files, 0, &campaign);
  if (status != NQ_OK) return status;
  *suspect = campaign.suspect;
  nq_campaign_free(&campaign);
  return status;
}

// Audits every unit of the records before `own`. A repair is judged by the count's record alone,
// since an audit that failed and was resumed is two runs, of which only one may be suspect.
static nq_status audit_into(size_t own, bool repairs, uint64_t *suspect) {
  Context context = {.machine.threads = 1};
  Records records;
  Audit audit = {.sample = SIZE, .shard = WHOLE_PLAN, .repairs = repairs};
  nq_status status = ask_audit(&context, (Paths){paths, own}, paths[own], &records, &audit);
  audit_release(&audit);
  records_release(&records);
  return status == NQ_OK ? count_suspect_units(repairs ? own : own + 1, suspect) : status;
}

static nq_status audit_and_repair(uint64_t *suspect) { return audit_into(AUDIT, true, suspect); }
static nq_status audit_again(uint64_t *suspect) { return audit_into(SECOND_AUDIT, false, suspect); }

static nq_status merge_into(const char *output, uint64_t *total) {
  nq_uint128 count = {0, 0};
  nq_status status = nq_merge(NULL, (const char *[]){"."}, 1, output, &count);
  *total = count.low;
  return status;
}

static nq_status merge(uint64_t *total) { return merge_into(NULL, total); }
static nq_status merge_and_write(uint64_t *total) { return merge_into(paths[MERGED], total); }

TEST(so_does_a_count_into_a_new_record) {
  restore(&(Snapshot){0});
  fail_each_call_of(count_into_record, NQ_OK, SOLUTIONS);
}

// The audit is a suspect too, so the count that agrees with it stays suspect until a second audit.
TEST(so_does_each_step_of_a_campaign_with_a_faulty_run) {
  restore(&(Snapshot){0});
  write_faulty_record();
  fail_each_call_of(audit_and_repair, NQ_OK, SIZE);
  fail_each_call_of(merge_and_write, NQ_INCOMPLETE, 0);
  fail_each_call_of(resume, NQ_OK, SOLUTIONS);
  fail_each_call_of(merge, NQ_INCOMPLETE, 0);
  fail_each_call_of(audit_again, NQ_OK, 0);
  fail_each_call_of(merge_and_write, NQ_OK, SOLUTIONS);
}

static nq_status read_board(uint64_t *squares) {
  nq_position position;
  nq_status status = nq_read_position(0, NULL, paths[BOARD], NULL, 0, &position);
  if (status != NQ_OK) return status;
  *squares = position.placed_count + position.blocked_count;
  nq_position_free(&position);
  return status;
}

TEST(so_does_reading_each_form_of_board_file) {
  static const struct {
    const char *text;
    uint64_t squares;
  } boards[] = {
      {"1 3 0 2\n", 4},
      {"- Q - -\n- - - x\nQ - - -\n- - - -\n", 3},
      {"[(0, 1), (1, 3), (2, 0), (3, 2)]\n", 4},
      {"{\"n\": 4, \"board\": [1, 3, 0, 2]}\n", 4},
      {"letting n = 5000\nletting init = [[0, 1], [4000, 7]]\n", 2},
      {"8/8/8/3Q4/8/8/8/Q7\n", 2},
  };
  for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
    put_text(paths[BOARD], "w", boards[i].text);
    fail_each_call_of(read_board, NQ_OK, boards[i].squares);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_engine_survives_any_one_failure),
      cmocka_unit_test(larger_and_symmetric_counts_survive_too),
      cmocka_unit_test(so_does_listing),
      cmocka_unit_test(so_do_the_searches),
      cmocka_unit_test(so_does_a_count_into_a_new_record),
      cmocka_unit_test(so_does_each_step_of_a_campaign_with_a_faulty_run),
      cmocka_unit_test(so_does_reading_each_form_of_board_file),
  };
  return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
