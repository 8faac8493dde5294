// These functions format and parse the text of a record, a line at a time.
// docs/internals/record-format.md defines the format.
#ifndef NQ_RECORD_LINE_H
#define NQ_RECORD_LINE_H

#include "count/units.h"

#define RECORD_MAGIC "nq-count-record "
// The next writer adds this to a line that a crash left unfinished, so that the file never has to
// be truncated.
#define RECORD_TORN_MARK " (torn)"

enum {
  TOTALS_VERSION = 1,
  RECORD_VERSION = 2, // The latest version adds the sums for counts by square.
  RECORD_NAME_SIZE = 32,
  RECORD_LINE_SIZE = 1536, // Every line fits in so many bytes, not counting its square sums.
  // A `unit` line without square sums is at most this long, and every `start` line is longer.
  RECORD_UNIT_LINE_SIZE = 66,
  RECORD_UNIT_BITS = 38 // A record's plan has at most 2^38 units.
};

typedef struct {
  Problem problem;
  CountKind kind;   // This is never COUNT_UNIQUE, which is recorded as a total.
  size_t sum_count; // Each unit has so many square sums.
  char plan_name[RECORD_NAME_SIZE];
  uint64_t units;
  unsigned divisor;
  uint32_t checksum; // Every other line's checksum is seeded with this one.
} Header;

// Once a line is sealed, its text includes the checksum and the newline.
typedef struct {
  char text[RECORD_LINE_SIZE];
  size_t length;
} RecordLine;

Header header_of_plan(const Plan *plan, CountKind kind);
// Returns "square" or "column", or null for a total.
const char *kind_word(CountKind kind);
// Returns words for a message, such as "a total" or "counts by square".
const char *kind_name(CountKind kind);
// Returns words for a message, such as "size 20, by square, plan split-2".
ProblemName header_name(const Header *header);
bool header_equal(const Header *a, const Header *b);
void header_format(RecordLine *line, const Header *header);
// Parses a header, and returns its version of the format, or 0 if the line is no header. For a
// version that is too new, it does not fill in `header`. Here and below, `text` is a line without
// its newline, and may hold any bytes.
int header_parse(Header *header, const char *text, size_t length);

// Appends to a line, whose length must start as 0. line_seal() then ends it with its checksum.
__attribute__((format(printf, 2, 3))) void line_extend(RecordLine *line, const char *format, ...);
void line_seal(RecordLine *line, const Header *header);

// Formats a line of a word, two numbers and any square sums. That may be long, so it is passed to
// `write` in parts.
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
  uint128 value; // This is the unit's value.
  // This is the unit or, for LINE_DAMAGED and LINE_VOID, the checksum of a damaged line.
  uint64_t key;
  LineKind kind;
} ParsedLine;

// Parses any line after the header. For LINE_START and LINE_END, it copies the line without its
// checksum to `body`, as a string. For LINE_UNIT, it stores the square sums in `sums`. LINE_IDLE is
// any line that a reader passes over.
ParsedLine line_parse(const Header *header, const char *text, size_t length,
                      char body[RECORD_LINE_SIZE], uint128 *sums);

#endif
