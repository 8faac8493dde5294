#include "record/reader.h"

#include <errno.h>
#include <string.h>

#include "base/byte_order_mark.h"

// A record repeats its header, so one whose first blocks are lost still has a copy within so many
// bytes.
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

// Strips what e-mail, editors and other systems add to a line.
static Text trimmed(const char *line, size_t length) {
  while (length && line[length - 1] && strchr("\r \t", line[length - 1])) length--;
  return without_byte_order_mark((Text){line, length});
}

// ---- The header ----

nq_status refuse_as_no_record(Context *context, const char *path) {
  return failure(context, NQ_ERROR_CONTENT, "%s is not a record; name another file", path);
}

// Decides whether a file with no intact header is blank, damaged or no record at all. A writer
// truncates a blank file, so to count as blank it must hold no more than part of one header.
static nq_status judge_headless(RecordSource *source, Text text) {
  size_t magic = strlen(RECORD_MAGIC), spaces = 0;
  if (memcmp(text.bytes, RECORD_MAGIC, text.length < magic ? text.length : magic) != 0)
    return refuse_as_no_record(source->context, source->path);
  const char *feed = memchr(text.bytes, '\n', text.length);
  Text first = trimmed(text.bytes, feed ? (size_t)(feed - text.bytes) : text.length);
  if (memchr(first.bytes, '\r', first.length))
    return failure(
        source->context, NQ_ERROR_CONTENT,
        "%s has lines that end in CR alone; make a copy with tr '\\r' '\\n', and use that",
        source->path);
  for (size_t i = 0; i < first.length; i++) spaces += first.bytes[i] == ' ';
  // A header of version 2 has one more field, `by=`.
  size_t header_spaces = HEADER_SPACES + !starts_with(first, RECORD_MAGIC "1 ");
  source->is_blank = !feed && text.length < RECORD_LINE_SIZE && spaces <= header_spaces;
  if (source->is_blank) return NQ_OK;
  return failure(source->context, NQ_ERROR_CHECK,
                 "%s: line 1, the header, is damaged and no copy of it is left", source->path);
}

static nq_status search_header(RecordSource *source, const char *text, size_t size,
                               Header *header) {
  const char *line = text;
  for (const char *end; (end = memchr(line, '\n', size - (size_t)(line - text))); line = end + 1) {
    Text candidate = trimmed(line, (size_t)(end - line));
    int version = header_parse(header, candidate.bytes, candidate.length);
    if (version > RECORD_VERSION)
      return failure(source->context, NQ_ERROR_CONTENT,
                     "%s is in a newer record format; use a later version of this program",
                     source->path);
    if (version) return NQ_OK;
  }
  return judge_headless(source, without_byte_order_mark((Text){text, size}));
}

static nq_status cannot_read(const RecordSource *source) {
  return file_failure(source->context, source->path, errno);
}

// The head is the first part of the file, where the header is looked for. A pipe cannot be rewound,
// so the head is kept and its lines are read from memory.
typedef struct {
  char *bytes;
  size_t size;
} Head;

static nq_status find_header(RecordSource *source, Head *head, Header *header) {
  head->bytes = malloc(HEADER_SEARCH_BYTES);
  if (!head->bytes) return cannot_read(source);
  head->size = fread(head->bytes, 1, HEADER_SEARCH_BYTES, source->stream);
  if (ferror(source->stream)) return cannot_read(source);
  return search_header(source, head->bytes, head->size, header);
}

// Extends the head to the end of its last line. It returns false if memory runs out.
static bool finish_head(FILE *stream, Head *head) {
  char *rest = NULL;
  ssize_t length = getline(&rest, &(size_t){0}, stream);
  char *longer = length > 0 ? realloc(head->bytes, head->size + (size_t)length) : NULL;
  if (longer) {
    memcpy(longer + head->size, rest, (size_t)length);
    *head = (Head){longer, head->size + (size_t)length};
  }
  free(rest);
  return longer || (length <= 0 && feof(stream));
}

// ---- The other lines. A function that adds one returns false if memory runs out. ----

typedef struct {
  Ledger *ledger;
  RecordSource source;
  uint32_t line;
  size_t runs_before; // The files that were read earlier had so many runs.
  uint128 *sums;      // This has room for one line's square sums.
} Reader;

static Entry entry_here(const Reader *reader, uint64_t key, uint128 value) {
  return (Entry){.value = value, .key = key, .line = reader->line, .file = reader->source.file};
}

static Passage *current_passage(const Reader *reader) {
  return &reader->ledger->passages.at[reader->ledger->passages.count - 1];
}

// Assigns the lines from this one on to `run`.
static bool pass_to(Reader *reader, RunId run, bool adjoins_damage) {
  Ledger *ledger = reader->ledger;
  if (current_passage(reader)->run == run) return true;
  Passage passage = {run, ledger->places, reader->line, reader->source.file, adjoins_damage};
  return LIST_ADD(&ledger->passages, passage);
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
  // A heartbeat shows that the run began earlier, so the lines since the damage may be its own.
  const Passage *before = current_passage(reader);
  bool adjoins_damage = run.seconds > 0 && before->run == UNKNOWN_RUN && before->adjoins_damage;
  return LIST_ADD(&ledger->runs, run) && pass_to(reader, run.id, adjoins_damage);
}

// A damaged line may have been a `start`. The units after it are then of no known run. If they
// passed for the previous run's, an intact copy of the file would seem to confirm them.
static bool add_damage(Reader *reader, Text text, uint64_t checksum) {
  bool was_unit = starts_with(text, "unit ") && text.length <= RECORD_UNIT_LINE_SIZE;
  current_passage(reader)->adjoins_damage = true;
  return LIST_ADD(&reader->ledger->damage, entry_here(reader, checksum, 0)) &&
         (was_unit || pass_to(reader, UNKNOWN_RUN, true));
}

static bool add_line(Reader *reader, Text text) {
  Ledger *ledger = reader->ledger;
  char body[RECORD_LINE_SIZE];
  ParsedLine line = line_parse(&ledger->header, text.bytes, text.length, body, reader->sums);
  switch (line.kind) {
  case LINE_UNIT:
    return ledger_add_claim(ledger, ledger->places, line.key, line.value, reader->sums);
  case LINE_START:
    return add_start(reader, body);
  case LINE_END:
    if (latest_run(reader)) run_note_parse_end(latest_run(reader), body);
    return pass_to(reader, UNKNOWN_RUN, false);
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

// A last line without a newline was cut short by a crash, and is ignored. This returns false unless
// it reached the end of the stream.
static bool read_lines(Reader *reader, FILE *stream) {
  Ledger *ledger = reader->ledger;
  char *text = NULL;
  size_t capacity = 0;
  bool stored = true;
  while (stored && ledger->places < UINT32_MAX && progress_poll(ledger->progress, 1)) {
    ssize_t length = getline(&text, &capacity, stream);
    if (length <= 0 || text[length - 1] != '\n') break;
    reader->line++;
    ledger->places++;
    stored = add_line(reader, trimmed(text, (size_t)length - 1));
  }
  free(text);
  if (ledger->places == UINT32_MAX) errno = EFBIG;
  return stored && feof(stream);
}

static bool read_all_lines(Reader *reader, Head *head) {
  Ledger *ledger = reader->ledger;
  Passage first = {UNKNOWN_RUN, ledger->places + 1, 1, reader->source.file, false};
  if (!LIST_ADD(&ledger->passages, first) || !finish_head(reader->source.stream, head))
    return false;
  FILE *start = fmemopen(head->bytes, head->size, "r");
  if (!start) return false;
  bool is_read = read_lines(reader, start);
  fclose(start);
  // A file that is being written may have grown since it seemed to end, in the middle of a line.
  return is_read && (feof(reader->source.stream) || read_lines(reader, reader->source.stream));
}

// Works out when each run was last active. Copying a file changes its time, so a run is dated by
// its own lines where it can be. But a run cannot have written after the file's time, whatever its
// machine's clock said.
static void date_runs(const Reader *reader) {
  time_t modified = reader->source.modified;
  RunNote *last = latest_run(reader);
  for (size_t i = reader->runs_before; i < reader->ledger->runs.count; i++) {
    RunNote *run = &reader->ledger->runs.at[i];
    bool may_go_on = run == last && run->is_quiet && !run->ended;
    run->active = may_go_on || run->time > modified ? modified : run->time;
  }
}

static nq_status refuse_mix(const RecordSource *source, const Header *found,
                            const Header *expected) {
  Context *context = source->context;
  if (!problem_equal(&found->problem, &expected->problem))
    return failure(context, NQ_ERROR_CONTENT,
                   "%s is the record of another problem (%s) than those before it (%s)",
                   source->path, problem_name(&found->problem).text,
                   problem_name(&expected->problem).text);
  if (found->kind != expected->kind)
    return failure(context, NQ_ERROR_CONTENT,
                   "%s is the record of %s, but those before it are of %s", source->path,
                   kind_name(found->kind), kind_name(expected->kind));
  if (strcmp(found->plan_name, expected->plan_name) == 0)
    return failure(context, NQ_ERROR_CONTENT,
                   "%s has other units for plan %s than the records before it; leave it out",
                   source->path, found->plan_name);
  return failure(context, NQ_ERROR_CONTENT,
                 "%s follows plan %s, but the records before it follow %s; leave it out, and count "
                 "what is then missing into a new record with %splan %s",
                 source->path, found->plan_name, expected->plan_name, option_prefix(context),
                 expected->plan_name);
}

static bool ledger_takes(const Ledger *ledger, const Header *header) {
  return !ledger->has_header || header_equal(&ledger->header, header);
}

// Finds or begins the ledger for this header. It returns null if memory runs out.
static Ledger *other_ledger(const RecordSource *source, const Ledger *first, const Header *header) {
  Ledgers *others = source->others;
  for (size_t i = 0; i < others->count; i++)
    if (ledger_takes(&others->at[i], header)) return &others->at[i];
  Ledger fresh = {.progress = first->progress};
  return LIST_ADD(others, fresh) ? &others->at[others->count - 1] : NULL;
}

static nq_status read_after(const Header *found, Head *head, Ledger *ledger, RecordSource *source) {
  if (source->others && !ledger_takes(ledger, found)) ledger = other_ledger(source, ledger, found);
  if (!ledger) return NQ_ERROR_MEMORY;
  if (!ledger_takes(ledger, found)) return refuse_mix(source, found, &ledger->header);
  ledger->file_count++;
  if (!ledger->has_header) ledger->header_file = source->file;
  ledger->has_header = true;
  ledger->header = *found;
  Reader reader = {ledger, *source, .runs_before = ledger->runs.count,
                   .sums = calloc(found->sum_count + 1, sizeof *reader.sums)};
  nq_status status = reader.sums && read_all_lines(&reader, head) ? NQ_OK : cannot_read(source);
  free(reader.sums);
  date_runs(&reader);
  return status;
}

nq_status read_record(Ledger *ledger, RecordSource *source) {
  Header found = {0};
  Head head = {0};
  nq_status status = find_header(source, &head, &found);
  source->has_header = status == NQ_OK && !source->is_blank;
  if (source->has_header) status = read_after(&found, &head, ledger, source);
  free(head.bytes);
  return progress_stopped(ledger->progress) ? NQ_STOPPED : status;
}
