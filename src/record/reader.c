#include "record/reader.h"

#include <errno.h>
#include <string.h>

#include "base/byte_order_mark.h"

// Records repeat their header, so one that lost its first blocks still has a copy within this.
enum { HEADER_SEARCH_BYTES = 1 << 20, HEADER_SPACES = 7 };

typedef struct {
  const char *bytes;
  size_t length;
} Text;

static bool starts_with(Text text, const char *start) {
  return text.length >= strlen(start) && memcmp(text.bytes, start, strlen(start)) == 0;
}

static Text without_byte_order_mark(Text text) {
  size_t mark = byte_order_mark_length(text.bytes, text.length);
  return (Text){text.bytes + mark, text.length - mark};
}

// Without what mail, editors and other systems add to a line.
static Text trimmed(const char *line, size_t length) {
  while (length && line[length - 1] && strchr("\r \t", line[length - 1])) length--;
  return without_byte_order_mark((Text){line, length});
}

// ---- The header ----

// Of a file with no intact header. A writer starts a blank one afresh, so that must hold no more
// than a part of one header.
static RecordStatus judge_headless(Text text) {
  size_t magic = strlen(RECORD_MAGIC), spaces = 0;
  if (memcmp(text.bytes, RECORD_MAGIC, text.length < magic ? text.length : magic) != 0)
    return RECORD_FOREIGN;
  const char *feed = memchr(text.bytes, '\n', text.length);
  Text first = trimmed(text.bytes, feed ? (size_t)(feed - text.bytes) : text.length);
  if (memchr(first.bytes, '\r', first.length)) return RECORD_BARE_RETURNS;
  for (size_t i = 0; i < first.length; i++) spaces += first.bytes[i] == ' ';
  bool is_cut_header = !feed && text.length < RECORD_LINE_SIZE && spaces <= HEADER_SPACES;
  return is_cut_header ? RECORD_BLANK : RECORD_NO_HEADER;
}

static RecordStatus search_header(const char *text, size_t size, Header *header) {
  const char *line = text;
  for (const char *end; (end = memchr(line, '\n', size - (size_t)(line - text))); line = end + 1) {
    Text candidate = trimmed(line, (size_t)(end - line));
    RecordStatus status = header_parse(header, candidate.bytes, candidate.length);
    if (status != RECORD_FOREIGN) return status;
  }
  return judge_headless(without_byte_order_mark((Text){text, size}));
}

static RecordStatus find_header(FILE *record, Header *header) {
  long length = fseek(record, 0, SEEK_END) == 0 ? ftell(record) : -1;
  if (length < 0 || fseek(record, 0, SEEK_SET) != 0) return RECORD_FAILED;
  size_t size = length < HEADER_SEARCH_BYTES ? (size_t)length : HEADER_SEARCH_BYTES;
  char *text = malloc(size + 1);
  if (!text) return RECORD_FAILED;
  size = fread(text, 1, size, record);
  bool rewound = !ferror(record) && fseek(record, 0, SEEK_SET) == 0;
  RecordStatus status = rewound ? search_header(text, size, header) : RECORD_FAILED;
  free(text);
  return status;
}

// ---- The other lines. What gives a bool is false if there is no memory. ----

typedef struct {
  Ledger *ledger;
  RecordSource source;
  uint32_t line;
  size_t runs_before; // those of the files read earlier
} Reader;

static Entry entry_here(const Reader *reader, uint64_t key, uint128 value) {
  return (Entry){.value = value, .key = key, .line = reader->line, .file = reader->source.file};
}

// The lines from this one on are that run's.
static bool pass_to(Reader *reader, RunId run) {
  Ledger *ledger = reader->ledger;
  if (ledger->stretches.at[ledger->stretches.count - 1].run == run) return true;
  Stretch stretch = {run, ledger->places, reader->line, reader->source.file};
  return LIST_ADD(&ledger->stretches, stretch);
}

static RunNote *latest_run(const Reader *reader) {
  size_t count = reader->ledger->runs.count;
  return count > reader->runs_before ? &reader->ledger->runs.at[count - 1] : NULL;
}

static void add_signature(Ledger *ledger, Entry signature) {
  int count = ledger->signature_count;
  if (count == 0 || (count == 1 && signature.key != ledger->signatures[0].key))
    ledger->signatures[ledger->signature_count++] = signature;
}

static bool add_start(Reader *reader, const char *body) {
  Ledger *ledger = reader->ledger;
  RunNote run = run_note_parse_start(body), *latest = latest_run(reader);
  if (run.is_signed) add_signature(ledger, entry_here(reader, run.signature, 0));
  if (latest && latest->id == run.id && !latest->ended) ledger->runs.count--;
  return LIST_ADD(&ledger->runs, run) && pass_to(reader, run.id);
}

// If the line may have been a `start`, the units after it must not pass for the run's before, or
// an intact copy of the file would seem to confirm them.
static bool add_damage(Reader *reader, Text text, uint64_t checksum) {
  bool was_unit = starts_with(text, "unit ") && text.length <= RECORD_UNIT_LINE_SIZE;
  return LIST_ADD(&reader->ledger->damage, entry_here(reader, checksum, 0)) &&
         (was_unit || pass_to(reader, UNKNOWN_RUN));
}

static bool add_line(Reader *reader, Text text) {
  Ledger *ledger = reader->ledger;
  char body[RECORD_LINE_SIZE];
  ParsedLine line = line_parse(&ledger->header, text.bytes, text.length, body);
  switch (line.kind) {
  case LINE_UNIT:
    return (ledger->only.count && !shard_holds(ledger->only, line.key)) ||
           ledger_add_claim(ledger, line.key, line.value);
  case LINE_START:
    return add_start(reader, body);
  case LINE_END:
    if (latest_run(reader)) run_note_parse_end(latest_run(reader), body);
    return pass_to(reader, UNKNOWN_RUN);
  case LINE_WITHDRAW:
    return LIST_ADD(&ledger->withdrawals, entry_here(reader, line.key, line.value));
  case LINE_VOID:
    return LIST_ADD(&ledger->voids, entry_here(reader, line.key, 0));
  case LINE_DAMAGED:
    return add_damage(reader, text, line.key);
  default:
    return true;
  }
}

// A last line without its newline is torn, and is passed over.
static RecordStatus read_lines(Reader *reader) {
  Ledger *ledger = reader->ledger;
  char *text = NULL;
  size_t capacity = 0;
  Stretch first = {UNKNOWN_RUN, ledger->places + 1, 1, reader->source.file};
  bool stored = LIST_ADD(&ledger->stretches, first);
  while (stored && ledger->places < UINT32_MAX && effort_goes_on(ledger->effort, 1)) {
    ssize_t length = getline(&text, &capacity, reader->source.stream);
    if (length <= 0 || text[length - 1] != '\n') break;
    reader->line++;
    ledger->places++;
    stored = add_line(reader, trimmed(text, (size_t)length - 1));
  }
  free(text);
  if (ledger->places == UINT32_MAX) errno = EFBIG;
  return stored && feof(reader->source.stream) ? RECORD_OK : RECORD_FAILED;
}

// Copying a file changes its time, so a run is dated by its own lines where it can be. But a run
// cannot have written after the file's time, whatever its machine's clock said.
static void date_runs(const Reader *reader) {
  time_t modified = reader->source.modified;
  RunNote *last = latest_run(reader);
  for (size_t i = reader->runs_before; i < reader->ledger->runs.count; i++) {
    RunNote *run = &reader->ledger->runs.at[i];
    bool may_go_on = run == last && run->is_quiet && !run->ended;
    run->active = may_go_on || run->time > modified ? modified : run->time;
  }
}

RecordStatus read_record(Ledger *ledger, RecordSource source, Header *found) {
  RecordStatus status = find_header(source.stream, found);
  if (status != RECORD_OK) return status;
  if (ledger->has_header && !header_equal(&ledger->header, found)) return RECORD_MISMATCH;
  if (!ledger->has_header) ledger->header_file = source.file;
  ledger->has_header = true;
  ledger->header = *found;
  Reader reader = {ledger, source, .runs_before = ledger->runs.count};
  status = read_lines(&reader);
  date_runs(&reader);
  return status;
}
