// The text of a record, a line at a time. docs/internals/record-format.md is the definition.
#ifndef NQ_RECORD_LINE_H
#define NQ_RECORD_LINE_H

#include "count/units.h"

#define RECORD_MAGIC "nq-count-record "
// Ends a line that a crash left unfinished, so that the file need never be cut.
#define RECORD_TORN_MARK " (torn)"

enum {
  TOTALS_VERSION = 1,
  RECORD_VERSION = 2, // the latest, which has square sums
  RECORD_NAME_SIZE = 32,
  RECORD_LINE_SIZE = 1536,    // but for the square sums
  RECORD_UNIT_LINE_SIZE = 66, // at most, which is less than any `start` line
  RECORD_UNIT_BITS = 38       // a record's plan has at most 2^38 units
};

typedef struct {
  Problem problem;
  CountKind kind;   // never COUNT_UNIQUE, which is recorded as a total
  size_t sum_count; // the square sums of each unit
  char plan_name[RECORD_NAME_SIZE];
  uint64_t units;
  unsigned divisor;
  uint32_t checksum; // every other line's checksum carries on from this one
} Header;

// With its checksum and newline.
typedef struct {
  char text[RECORD_LINE_SIZE];
  size_t length;
} RecordLine;

Header header_of_plan(const Plan *plan, CountKind kind);
// "square", "column", or null.
const char *kind_word(CountKind kind);
// As "a total", or "counts by square".
const char *kind_name(CountKind kind);
// As "size 20, by square, plan split-2".
ProblemName header_name(const Header *header);
bool header_equal(const Header *a, const Header *b);
void header_format(RecordLine *line, const Header *header);
// Here and below, `text` is a line without its newline, and may hold any bytes.
// Gives the version of the format, or 0 if it is no header. A later version is read no further.
int header_parse(Header *header, const char *text, size_t length);

// Adds to the body of a line, whose length starts as 0. Sealing then ends it.
__attribute__((format(printf, 2, 3))) void line_extend(RecordLine *line, const char *format, ...);
void line_seal(RecordLine *line, const Header *header);

// A line of two numbers, and then any square sums. It may be long, so it is written in parts.
typedef void WriteText(void *data, const char *text, size_t length);
void entry_format(const Header *header, const char *word, uint64_t key, uint128 value,
                  const uint128 *sums, WriteText *write, void *data);

typedef enum {
  LINE_DAMAGED,
  LINE_IDLE,
  LINE_START,
  LINE_END,
  LINE_UNIT,
  LINE_WITHDRAW,
  LINE_VOID
} LineKind;

typedef struct {
  uint128 value; // the unit's
  uint64_t key;  // a unit; or, for LINE_DAMAGED and LINE_VOID, a damaged line's checksum
  LineKind kind;
} ParsedLine;

// For LINE_START and LINE_END, the line's body is left in `body`, as a string. For LINE_UNIT, the
// header's number of square sums is left in `sums`.
ParsedLine line_parse(const Header *header, const char *text, size_t length,
                      char body[RECORD_LINE_SIZE], uint128 *sums);

#endif
