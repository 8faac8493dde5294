#include "record/line.h"

#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "record/fields.h"

enum { SEAL_LENGTH = 9 }; // A seal is a space and a checksum of eight hexadecimal digits.

static const char hex_digits[] = "0123456789abcdef";

static uint32_t checksum(uint32_t seed, const char *text, size_t length) {
  return (uint32_t)crc32_z(seed, (const Bytef *)text, length);
}

static void write_seal(char *seal, uint32_t sum) {
  seal[0] = ' ';
  for (int i = 1; i < SEAL_LENGTH; i++) seal[i] = hex_digits[sum >> (32 - 4 * i) & 15];
}

static void seal_line(RecordLine *line, uint32_t seed) {
  write_seal(line->text + line->length, checksum(seed, line->text, line->length));
  line->length += SEAL_LENGTH;
  line->text[line->length++] = '\n';
}

static bool is_sealed(uint32_t seed, const char *text, size_t length) {
  if (length < SEAL_LENGTH) return false;
  length -= SEAL_LENGTH;
  char seal[SEAL_LENGTH];
  write_seal(seal, checksum(seed, text, length));
  return memcmp(seal, text + length, SEAL_LENGTH) == 0 && !memchr(text, 0, length);
}

// Copies what comes before the checksum into `body` as a string, if it fits.
static bool copy_body(char *body, const char *text, size_t length) {
  if (length >= RECORD_LINE_SIZE) return false;
  memcpy(body, text, length - SEAL_LENGTH);
  body[length - SEAL_LENGTH] = '\0';
  return true;
}

// ---- Writing. The longest line, a header with 64 masks, is under 1300 bytes. ----

void line_extend(RecordLine *line, const char *format, ...) {
  char *end = line->text + line->length;
  va_list values;
  va_start(values, format);
  vsnprintf(end, sizeof line->text - SEAL_LENGTH - 1 - line->length, format, values);
  va_end(values);
  line->length += strlen(end);
}

void line_seal(RecordLine *line, const Header *header) { seal_line(line, header->checksum); }

void entry_format(const Header *header, const char *word, uint64_t key, uint128 value,
                  const uint128 *sums, WriteText *write, void *data) {
  RecordLine part;
  part.length = 0;
  line_extend(&part, "%s %" PRIu64 " %s", word, key, decimal(value).text);
  uint32_t seed = header->checksum;
  for (size_t i = 0; sums && i < header->sum_count; i++) {
    seed = checksum(seed, part.text, part.length);
    write(data, part.text, part.length);
    part.length = 0;
    line_extend(&part, " %s", decimal(sums[i]).text);
  }
  seal_line(&part, seed);
  write(data, part.text, part.length);
}

static void header_body(RecordLine *line, const Header *header) {
  const Problem *problem = &header->problem;
  line->length = 0;
  if (header->kind == COUNT_TOTAL)
    line_extend(line, RECORD_MAGIC "%d n=%d", TOTALS_VERSION, problem->n);
  else
    line_extend(line, RECORD_MAGIC "%d n=%d by=%s", RECORD_VERSION, problem->n,
                kind_word(header->kind));
  line_extend(line, " plan=%s units=%" PRIu64 " divisor=%u allowed=", header->plan_name,
              header->units, header->divisor);
  if (!problem_is_constrained(problem))
    line_extend(line, "all");
  else
    for (int row = 0; row < problem->n; row++)
      line_extend(line, "%s%" PRIx64, row ? "," : "", problem->allowed[row]);
}

void header_format(RecordLine *line, const Header *header) {
  header_body(line, header);
  seal_line(line, 0);
}

static void set_kind(Header *header, CountKind kind) {
  header->kind = kind_has_squares(kind) ? kind : COUNT_TOTAL;
  header->sum_count = kind_has_squares(kind) ? square_sum_count(&header->problem) : 0;
}

const char *kind_word(CountKind kind) {
  if (!kind_has_squares(kind)) return NULL;
  return kind == COUNT_BY_COLUMN ? "column" : "square";
}

const char *kind_name(CountKind kind) {
  if (!kind_has_squares(kind)) return "a total";
  return kind == COUNT_BY_COLUMN ? "counts by column" : "counts by square";
}

Header header_of_plan(const Plan *plan, CountKind kind) {
  Header header = {.problem = plan->problem, .units = plan->units, .divisor = plan->rules->divisor};
  set_kind(&header, kind);
  snprintf(header.plan_name, sizeof header.plan_name, "%s", plan->rules->name);
  RecordLine line;
  header_body(&line, &header);
  header.checksum = checksum(0, line.text, line.length);
  return header;
}

ProblemName header_name(const Header *header) {
  ProblemName name = problem_name(&header->problem);
  size_t length = strlen(name.text);
  const char *by = kind_word(header->kind);
  snprintf(name.text + length, sizeof name.text - length, "%s%s, plan %s", by ? ", by " : "",
           by ? by : "", header->plan_name);
  return name;
}

bool header_equal(const Header *a, const Header *b) {
  return problem_equal(&a->problem, &b->problem) && strcmp(a->plan_name, b->plan_name) == 0 &&
         a->kind == b->kind && a->units == b->units && a->divisor == b->divisor;
}

// ---- Reading ----

// Returns what follows `prefix`, or null if the text does not start with it.
static const char *after(const char *text, const char *prefix) {
  size_t length = strlen(prefix);
  return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

static Problem parse_problem(const char *body) {
  Problem problem = problem_open_board((int)number_up_to(field(body, " n="), PROBLEM_MAX_SIZE));
  const char *masks = field(body, " allowed=");
  if (strcmp(masks, "all") == 0) return problem;
  for (int row = 0; row < problem.n; row++) {
    char *rest;
    problem.allowed[row] &= strtoull(masks, &rest, 16);
    masks = rest + (*rest == ',');
  }
  return problem;
}

// The fields are read leniently. The line is then accepted only if formatting them reproduces it
// exactly.
int header_parse(Header *header, const char *text, size_t length) {
  char body[RECORD_LINE_SIZE];
  bool is_intact = is_sealed(0, text, length) && copy_body(body, text, length);
  const char *version = is_intact ? after(body, RECORD_MAGIC) : NULL;
  int number = version ? (int)number_up_to(version, INT_MAX) : 0;
  if (number < TOTALS_VERSION || number > RECORD_VERSION) return number;
  *header = (Header){.problem = parse_problem(body),
                     .units = number_up_to(field(body, " units="), UINT64_C(1) << RECORD_UNIT_BITS),
                     .divisor = (unsigned)number_up_to(field(body, " divisor="), UINT_MAX),
                     .checksum = checksum(0, body, strlen(body))};
  copy_word(header->plan_name, sizeof header->plan_name, field(body, " plan="));
  if (number != TOTALS_VERSION)
    set_kind(header, after(field(body, " by="), "column") ? COUNT_BY_COLUMN : COUNT_BY_SQUARE);
  RecordLine line;
  header_body(&line, header);
  bool sound = header->problem.n > 0 && header->divisor > 0 && strcmp(line.text, body) == 0;
  return sound ? number : 0;
}

// Reads a space and a number. It returns what follows, or null if they are not there.
static const char *scan_next(const char *text, uint128 *number) {
  return text && *text == ' ' ? decimal_scan(text + 1, number) : NULL;
}

// Parses the text up to `end`, which must be a key below `limit`, a value, and `sum_count` square
// sums.
static ParsedLine parse_entry(LineKind kind, const char *text, const char *end, uint64_t limit,
                              uint128 *sums, size_t sum_count) {
  uint128 key = 0, value = 0;
  text = scan_next(text, &key);
  for (size_t i = 0; text && i <= sum_count; i++)
    text = text < end ? scan_next(text, i ? &sums[i - 1] : &value) : NULL;
  if (text != end || key >= limit) return (ParsedLine){.kind = LINE_DAMAGED};
  return (ParsedLine){.kind = kind, .key = (uint64_t)key, .value = kind == LINE_VOID ? 0 : value};
}

static ParsedLine parse_sealed(const Header *header, const char *text, size_t length, char *body,
                               uint128 *sums) {
  const char *end = text + length - SEAL_LENGTH, *rest = after(text, "unit");
  if (rest) return parse_entry(LINE_UNIT, rest, end, header->units, sums, header->sum_count);
  rest = after(text, "withdraw");
  if (rest) return parse_entry(LINE_WITHDRAW, rest, end, header->units, NULL, 0);
  rest = after(text, "void");
  if (rest) return parse_entry(LINE_VOID, rest, end, UINT64_C(1) << 32, NULL, 0);
  if (!copy_body(body, text, length)) return (ParsedLine){.kind = LINE_DAMAGED};
  if (after(body, "start ")) return (ParsedLine){.kind = LINE_START};
  if (after(body, "end ")) return (ParsedLine){.kind = LINE_END};
  return (ParsedLine){.kind = after(body, "repair ") ? LINE_IDLE : LINE_DAMAGED};
}

static bool is_torn(const char *text, size_t length) {
  size_t mark = strlen(RECORD_TORN_MARK);
  return length >= mark && memcmp(text + length - mark, RECORD_TORN_MARK, mark) == 0;
}

static bool is_header_copy(const Header *header, const char *text, size_t length) {
  Header copy;
  int version = header_parse(&copy, text, length);
  return version && version <= RECORD_VERSION && header_equal(&copy, header);
}

ParsedLine line_parse(const Header *header, const char *text, size_t length,
                      char body[RECORD_LINE_SIZE], uint128 *sums) {
  ParsedLine line = {.kind = LINE_DAMAGED};
  if (is_sealed(header->checksum, text, length))
    line = parse_sealed(header, text, length, body, sums);
  else if (!length || is_torn(text, length) || is_header_copy(header, text, length))
    line.kind = LINE_IDLE;
  if (line.kind == LINE_DAMAGED) line.key = checksum(0, text, length);
  return line;
}
