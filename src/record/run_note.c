#include "record/run_note.h"

#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/entropy.h"
#include "engine/signature.h"
#include "record/fields.h"

#define TIME_FORMAT "%Y-%m-%dT%H:%M:%SZ"

double seconds_to_next_heartbeat(double seconds_run) {
  return fmin(fmax(seconds_run / 8, 1), LONGEST_HEARTBEAT_SECONDS);
}

bool run_note_begin(RunNote *run) {
  *run = (RunNote){.version = NQ_VERSION, .time = time(NULL)};
  gethostname(run->host, sizeof run->host - 1);
  for (char *at = run->host; *at; at++)
    if (!isgraph((unsigned char)*at)) *at = '_';
  return read_entropy(&run->id, sizeof run->id);
}

// ---- Writing ----

TimeStamp time_stamp(time_t time) {
  TimeStamp stamp = {""};
  struct tm parts;
  if (gmtime_r(&time, &parts)) strftime(stamp.text, sizeof stamp.text, TIME_FORMAT, &parts);
  return stamp;
}

static void begin_line(RecordLine *line, const char *word, const RunNote *run) {
  line->length = 0;
  line_extend(line, "%s time=%s host=%s version=%s", word, time_stamp(run->time).text, run->host,
              run->version);
}

static uint64_t milliseconds(double seconds) { return (uint64_t)ceil(seconds * 1000 - 1e-3); }

void run_note_format_start(RecordLine *line, const Header *header, const RunNote *run) {
  begin_line(line, "start", run);
  line_extend(line, " kernel=%s shard=%" PRIu32 "/%" PRIu32, run->kernel, run->shard.index,
              run->shard.count);
  if (run->is_signed) line_extend(line, " signature=%016" PRIx64, run->signature);
  line_extend(line, " run=%016" PRIx64, run->id);
  if (run->is_audit) line_extend(line, " audit=%" PRIu64, run->seed);
  if (run->seconds > 0)
    line_extend(line, " units=%" PRIu64 " elapsed=%" PRIu64 " core=%" PRIu64, run->units,
                milliseconds(run->seconds), milliseconds(run->core_seconds));
  line_seal(line, header);
}

void run_note_format_end(RecordLine *line, const Header *header, const RunNote *run) {
  begin_line(line, "end", run);
  line_extend(line,
              " threads=%d units=%" PRIu64 " milliseconds=%" PRIu64 " run=%016" PRIx64
              " core=%" PRIu64,
              run->threads, run->units, milliseconds(run->seconds), run->id,
              milliseconds(run->core_seconds));
  line_seal(line, header);
}

void run_note_format_repair(RecordLine *line, const Header *header, const RunNote *run) {
  begin_line(line, "repair", run);
  line_seal(line, header);
}

// ---- Reading ----

static uint64_t hexadecimal(const char *body, const char *label) {
  return strtoull(field(body, label), NULL, 16);
}

static double seconds_in(const char *body, const char *label) {
  return (double)number_up_to(field(body, label), INT64_MAX) / 1000;
}

static Shard parse_shard(const char *text) {
  const char *slash = text + strspn(text, "0123456789");
  Shard shard = {(uint32_t)number_up_to(text, UINT32_MAX),
                 *slash == '/' ? (uint32_t)number_up_to(slash + 1, UINT32_MAX) : 0};
  return shard.index >= 1 && shard.index <= shard.count ? shard : WHOLE_PLAN;
}

static void parse_progress(RunNote *run, const char *body, const char *seconds_label) {
  struct tm parts = {0};
  if (strptime(field(body, " time="), TIME_FORMAT, &parts)) run->time = timegm(&parts);
  run->units = number_up_to(field(body, " units="), INT64_MAX);
  run->seconds = seconds_in(body, seconds_label);
  run->core_seconds = seconds_in(body, " core=");
}

// A run of version 1.0 has no identifier. A hash of its `start` line serves as one, since that is
// the same in every copy.
static RunId id_from_text(const char *body) {
  RunId id = 0;
  while (*body) id = hash_in(id, (unsigned char)*body++);
  return id;
}

RunNote run_note_parse_start(const char *body) {
  RunNote run = {.id = hexadecimal(body, " run="),
                 .shard = parse_shard(field(body, " shard=")),
                 .is_signed = *field(body, " signature="),
                 .is_audit = *field(body, " audit="),
                 .signature = hexadecimal(body, " signature="),
                 .seed = number_up_to(field(body, " audit="), INT64_MAX)};
  run.is_quiet = run.id == UNKNOWN_RUN;
  if (run.is_quiet) run.id = id_from_text(body);
  copy_word(run.host, sizeof run.host, field(body, " host="));
  copy_word(run.version, sizeof run.version, field(body, " version="));
  copy_word(run.kernel, sizeof run.kernel, field(body, " kernel="));
  parse_progress(&run, body, " elapsed=");
  return run;
}

void run_note_parse_end(RunNote *run, const char *body) {
  if (run->ended || hexadecimal(body, " run=") != (run->is_quiet ? UNKNOWN_RUN : run->id)) return;
  parse_progress(run, body, " milliseconds=");
  run->ended = true;
  run->threads = (int)number_up_to(field(body, " threads="), INT_MAX);
  if (run->is_quiet) run->core_seconds = run->seconds * run->threads;
}
