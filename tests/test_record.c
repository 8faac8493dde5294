// Records below the command line: totals past 2^64, and a cut or a flipped bit at every byte.
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/random.h"
#include "record/audit.h"
#include "record/repair.h"
#include "record/resume.h"
#include "support/fake_engine.h"

enum { UNITS = 9, CAPACITY = 4096 };

typedef struct {
  char bytes[CAPACITY];
  size_t size;
} Text;

static char path[] = "/tmp/nq-record-XXXXXX";

static void store(const Text *text) {
  FILE *file = fopen(path, "w");
  assert_non_null(file);
  assert_int_equal(fwrite(text->bytes, 1, text->size, file), text->size);
  fclose(file);
}

static Text stored(void) {
  Text text = {0};
  FILE *file = fopen(path, "r");
  assert_non_null(file);
  text.size = fread(text.bytes, 1, CAPACITY - 1, file);
  fclose(file);
  return text;
}

// As the record layer would have it, but on a plan that the registry does not know.
static Records open_and_load(RecordFile *record, Plan plan) {
  static Context context = {.machine.threads = 1};
  Records records;
  assert_int_equal(records_init(&records, &context, (Paths){0}, path), NQ_OK);
  records.plan = plan;
  assert_int_equal(record_open(record, &context, path, RECORD_CREATE), NQ_OK);
  assert_int_equal(record_load(record, &records.ledger, 0, NULL), NQ_OK);
  assert_int_equal(ledger_settle(&records.ledger), NQ_OK);
  return records;
}

// Skips the final sync, which thousands of calls could not afford.
static void close_quickly(RecordFile *record) {
  record->synced = record->heartbeat_due = 1e300;
  assert_true(record_save(record));
  close(record->descriptor);
}

static Coverage resume(CountUnit *count, Shard shard, uint64_t *redone) {
  Engine engine;
  RecordFile record;
  Resumed resumed;
  Records records = open_and_load(&record, fake_plan(&engine, count, UNITS));
  assert_int_equal(records_check_sound(&records), NQ_OK);
  record.synced = 1e300;
  records.ledger.header = header_of_plan(&records.plan, COUNT_TOTAL);

  assert_int_equal(resume_shard(&records, &record, shard, &resumed), NQ_OK);
  *redone = resumed.fresh;
  close_quickly(&record);
  records_release(&records);
  return resumed.coverage;
}

// Returns how many units had to be counted.
static uint64_t finish(void) {
  uint64_t redone;
  Coverage coverage = resume(count_huge, WHOLE_PLAN, &redone);
  assert_true(coverage.sum == huge_sum(UNITS));
  assert_int_equal(coverage.done, UNITS);
  return redone;
}

static Text finished_record(void) {
  store(&(Text){0});
  assert_int_equal(finish(), UNITS);
  return stored();
}

// Returns how many lines were damaged.
static size_t repair(void) {
  Engine engine;
  RecordFile record;
  Records records = open_and_load(&record, fake_plan(&engine, NULL, UNITS));
  close_quickly(&record);

  Audit audit = {.sample = UNITS, .shard = WHOLE_PLAN};
  assert_int_equal(audit_pick(&records, &audit), NQ_OK);
  assert_int_equal(audit_recount(&records, &audit), NQ_OK);
  assert_int_equal(repair_records(&records, audit.wrong), NQ_OK);
  size_t damaged = records.ledger.damage.count;
  audit_release(&audit);
  records_release(&records);
  return damaged;
}

TEST(a_total_past_64_bits_survives_shards_and_resuming) {
  uint64_t redone;
  store(&(Text){0});
  assert_int_equal(resume(count_huge, (Shard){2, 3}, &redone).done, 3);
  assert_int_equal(finish(), UNITS - 3);
  assert_int_equal(finish(), 0);
}

TEST(a_record_cut_at_any_byte_resumes_and_keeps_what_it_had) {
  Text whole = finished_record(), cut = whole;
  size_t header_length = strcspn(whole.bytes, "\n") + 1;
  uint64_t before = UNITS;
  for (cut.size = 0; cut.size <= whole.size; cut.size++) {
    store(&cut);
    uint64_t redone = finish();
    assert_in_range(before - redone, 0, 1);
    before = redone;
    assert_int_equal(finish(), 0);
    if (cut.size >= header_length) assert_memory_equal(stored().bytes, cut.bytes, cut.size);
  }
  assert_int_equal(before, 0);
}

TEST(a_flipped_bit_anywhere_is_found_and_repaired) {
  Text whole = finished_record();
  for (size_t byte = 0; byte + 1 < whole.size; byte++) {
    Text flipped = whole;
    flipped.bytes[byte] = (char)(flipped.bytes[byte] ^ 1 << byte % 8);
    store(&flipped);
    assert_in_range(repair(), 1, 2);
    assert_in_range(finish(), 0, 2);
  }
}

static nq_status count_one_wrong(Counter *counter, const void *unit, uint128 *value) {
  count_huge(counter, unit, value);
  if (number_of(unit) == 4) *value = (uint64_t)*value;
  return NQ_OK;
}

TEST(an_audit_withdraws_a_value_that_lost_its_high_bits) {
  uint64_t redone;
  store(&(Text){0});
  assert_true(resume(count_one_wrong, WHOLE_PLAN, &redone).sum != huge_sum(UNITS));
  assert_int_equal(repair(), 0);
  assert_int_equal(finish(), UNITS);
}

TEST(the_widest_header_reads_back) {
  Engine engine;
  Plan plan = fake_plan(&engine, NULL, UINT64_C(1) << RECORD_UNIT_BITS);
  plan.problem = problem_open_board(PROBLEM_MAX_SIZE);
  problem_block(&plan.problem, PROBLEM_MAX_SIZE - 1, 0);
  Header written = header_of_plan(&plan, COUNT_TOTAL), read;
  RecordLine line;
  header_format(&line, &written);
  assert_int_equal(header_parse(&read, line.text, line.length - 1), TOTALS_VERSION);
  assert_true(header_equal(&read, &written));
  assert_int_equal(read.checksum, written.checksum);
}

static LineKind kind_of(const char *body, const Header *sealed_by, const Header *read_by) {
  RecordLine line = {0};
  char unsealed[RECORD_LINE_SIZE];
  line_extend(&line, "%s", body);
  line_seal(&line, sealed_by);
  return line_parse(read_by, line.text, line.length - 1, unsealed, NULL).kind;
}

TEST(a_sealed_line_must_still_make_sense) {
  static const char *const bodies[] = {
      "unit 9 1",   "unit 1",
      "unit 1 2 3", "unit -1 2",
      "unit 1 -2",  "unit  1 2",
      "units 1 2",  "void 1 x",
      "",           "unit 1 340282366920938463463374607431768211456"};
  Engine engine;
  Plan plan = fake_plan(&engine, NULL, UNITS);
  Header header = header_of_plan(&plan, COUNT_TOTAL), other = header;
  for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++)
    assert_int_equal(kind_of(bodies[i], &header, &header), LINE_DAMAGED);
  other.checksum++;
  assert_int_equal(kind_of("unit 8 1", &header, &header), LINE_UNIT);
  assert_int_equal(kind_of("unit 8 1", &header, &other), LINE_DAMAGED);
}

static int by_number(const void *a, const void *b) {
  return ORDER(*(const Claim *)a, *(const Claim *)b);
}

TEST(claims_sort_as_numbers_do) {
  enum { COUNT = 20000 };
  static const uint64_t sizes[] = {1, 7, 256, 257, 5000, 45000000, UINT64_C(1) << RECORD_UNIT_BITS};
  static Claim claims[COUNT], expected[COUNT];
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    for (uint32_t place = 0; place < COUNT; place++)
      expected[place] = claims[place] = claim_of(mix(place) % sizes[i], place, mix(place) % 100);
    claims_sort(claims, COUNT, sizes[i], NULL);
    qsort(expected, COUNT, sizeof *expected, by_number);
    assert_memory_equal(claims, expected, sizeof claims);
  }
}

TEST(a_value_of_any_width_comes_back_from_the_ledger) {
  Ledger ledger = {0};
  for (int bits = 0; bits < 128; bits++)
    for (unsigned less = 0; less < 2; less++) {
      uint128 value = ((uint128)1 << bits) - less;
      assert_true(ledger_add_claim(&ledger, 1, 5, value, NULL));
      Claim claim = ledger.claims.at[ledger.claims.count - 1];
      assert_true(ledger_value(&ledger, claim) == value && claim_unit(claim) == 5);
    }
  ledger_free(&ledger);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_total_past_64_bits_survives_shards_and_resuming),
      cmocka_unit_test(a_record_cut_at_any_byte_resumes_and_keeps_what_it_had),
      cmocka_unit_test(a_flipped_bit_anywhere_is_found_and_repaired),
      cmocka_unit_test(an_audit_withdraws_a_value_that_lost_its_high_bits),
      cmocka_unit_test(the_widest_header_reads_back),
      cmocka_unit_test(a_sealed_line_must_still_make_sense),
      cmocka_unit_test(claims_sort_as_numbers_do),
      cmocka_unit_test(a_value_of_any_width_comes_back_from_the_ledger),
  };
  close(mkstemp(path));
  int failed = cmocka_run_group_tests(tests, NULL, NULL);
  unlink(path);
  return failed;
}
