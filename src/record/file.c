#include "record/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "record/reader.h"

#ifndef F_OFD_SETLK // glibc names Linux's number only from version 2.20
#define F_OFD_SETLK 37
#endif

enum { UNITS_BETWEEN_HEADERS = 4096 };
static const double SYNC_SECONDS = 2;

// ---- Opening ----

// This takes a byte-range lock, since cluster file systems honour those between machines. An OFD
// lock belongs to the open file, so closing another descriptor of the same file does not drop it.
static nq_status lock(RecordFile *record) {
  struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
  if (fcntl(record->descriptor, F_OFD_SETLK, &whole) == 0) return NQ_OK;
  if (errno == EAGAIN || errno == EACCES) {
    record->context->cause.error = EWOULDBLOCK;
    return failure(record->context, NQ_ERROR_FILE,
                   "%s is in use by another process; wait for it, or name another file",
                   record->path);
  }
  context_note(record->context, "%s cannot be locked there; let no other process write to it",
               record->path);
  return NQ_OK;
}

static nq_status admit(RecordFile *record, RecordAccess access) {
  if (access == RECORD_STREAM) return NQ_OK;
  struct stat about;
  if (fstat(record->descriptor, &about) != 0)
    return file_failure(record->context, record->path, errno);
  if (S_ISFIFO(about.st_mode) && access != RECORD_READ)
    return failure(record->context, NQ_ERROR_CONTENT,
                   "%s is a pipe, and so not a record that can be written; name a file",
                   record->path);
  if (!S_ISREG(about.st_mode) && !S_ISFIFO(about.st_mode))
    return refuse_as_no_record(record->context, record->path);
  if (access == RECORD_READ || record->denied) return NQ_OK;
  if (record->path[0] != '/') {
    record->start = open(".", O_PATH | O_CLOEXEC);
    if (record->start < 0) return file_failure(record->context, record->path, errno);
  }
  return lock(record);
}

// A child that was forked meanwhile shares the open file, so closing alone would leave it locked.
static void close_file(RecordFile *record) {
  fcntl(record->descriptor, F_OFD_SETLK, &(struct flock){.l_type = F_UNLCK, .l_whence = SEEK_SET});
  if (close(record->descriptor) != 0 && !record->error) record->error = errno;
  if (record->start >= 0) close(record->start);
}

// Sleeps for a moment, or until the file is ready. It returns false if the caller is to stop.
static bool wait_a_moment(const RecordFile *record, short events) {
  poll(&(struct pollfd){record->descriptor, events, 0}, 1, (int)(1000 * PROGRESS_SECONDS));
  if (progress_report_if_due(&record->context->progress, 0)) return true;
  errno = ECANCELED;
  return false;
}

// A blocking open() waits for the other end of a pipe, or for the holder of a lease, such as a file
// server. This waits too, but can be stopped.
static void open_when_ready(RecordFile *record, int mode) {
  struct stat about;
  bool is_pipe = stat(record->path, &about) == 0 && S_ISFIFO(about.st_mode);
  do record->descriptor = open(record->path, mode | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0666);
  while (record->descriptor < 0 && errno == (is_pipe ? ENXIO : EWOULDBLOCK) &&
         wait_a_moment(record, 0));
}

nq_status record_open(RecordFile *record, Context *context, const char *path, RecordAccess access) {
  static const int modes[] = {[RECORD_READ] = O_RDONLY,
                              [RECORD_APPEND] = O_RDWR | O_APPEND,
                              [RECORD_CREATE] = O_RDWR | O_APPEND | O_CREAT,
                              [RECORD_STREAM] = O_WRONLY};
  *record = (RecordFile){.context = context, .path = path, .access = access, .start = AT_FDCWD};
  open_when_ready(record, modes[access]);
  if (record->descriptor < 0 && access == RECORD_CREATE &&
      (errno == EACCES || errno == EPERM || errno == EROFS)) {
    record->denied = errno;
    open_when_ready(record, O_RDONLY);
    if (errno != ECANCELED) errno = record->denied;
  }
  if (record->descriptor < 0 && errno == ECANCELED) return NQ_STOPPED;
  if (record->descriptor < 0) return file_failure(record->context, record->path, errno);
  nq_status status = admit(record, access);
  if (status != NQ_OK) close_file(record);
  return status;
}

// ---- Bytes ----

static void check(RecordFile *record, bool succeeded) {
  if (!succeeded && !record->error) record->error = errno;
}

static bool is_good(const RecordFile *record) { return !record->error && !record->displaced; }

// The lock is only advisory, and cp, mv and editors ignore it. Writes to a file that they have
// removed or replaced still succeed, but are lost. So this checks that the path still leads to the
// same file, and that it has the size that was written.
static void check_in_place(RecordFile *record) {
  struct stat held, named;
  if (!is_good(record) || record->access == RECORD_STREAM) return;
  if (fstat(record->descriptor, &held) != 0 ||
      fstatat(record->start, record->path, &named, 0) != 0) {
    record->displaced = errno == ENOENT || errno == ENOTDIR || errno == ESTALE;
    check(record, record->displaced);
    return;
  }
  record->displaced =
      named.st_dev != held.st_dev || named.st_ino != held.st_ino || held.st_size != record->size;
}

static void flush(RecordFile *record) {
  if (record->buffered) check_in_place(record);
  for (size_t sent = 0; sent < record->buffered && is_good(record);) {
    ssize_t written = write(record->descriptor, record->buffer + sent, record->buffered - sent);
    check(record,
          written >= 0 || errno == EINTR || (errno == EAGAIN && wait_a_moment(record, POLLOUT)));
    if (written <= 0) continue;
    sent += (size_t)written;
    record->size += written;
    record->needs_sync = record->access != RECORD_STREAM;
  }
  record->buffered = 0;
}

static void append(void *file, const char *text, size_t length) {
  RecordFile *record = file;
  if (record->buffered + length > sizeof record->buffer) flush(record);
  memcpy(record->buffer + record->buffered, text, length);
  record->buffered += length;
}

// A new file's name survives a crash only once its directory is synced. Not every file system can
// do that, so failure is ignored.
static void sync_directory(int start, const char *path) {
  char copy[PATH_MAX];
  snprintf(copy, sizeof copy, "%s", path);
  int directory = openat(start, dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (directory < 0) return;
  fsync(directory);
  close(directory);
}

void record_take_mode(RecordFile *record, const RecordFile *model) {
  struct stat about;
  check(record, fstat(model->descriptor, &about) == 0);
  if (record->error) return;
  // Only root may change a file's owner, but others may be able to set its group. If that fails
  // too, the file has another group, which must get no more rights than everyone else.
  if (fchown(record->descriptor, about.st_uid, about.st_gid) != 0 &&
      fchown(record->descriptor, (uid_t)-1, about.st_gid) != 0)
    about.st_mode &= ~(mode_t)S_IRWXG | (about.st_mode & S_IRWXO) << 3;
  fchmod(record->descriptor, about.st_mode & 0777); // Some file systems have no modes.
}

bool record_rename(const char *path, const char *new_path) {
  if (rename(path, new_path) != 0) return false;
  sync_directory(AT_FDCWD, new_path);
  return true;
}

static void sync_file(RecordFile *record) {
  if (record->needs_sync) {
    check(record, fdatasync(record->descriptor) == 0);
    if (!record->directory_synced) sync_directory(record->start, record->path);
    record->directory_synced = true;
    record->needs_sync = false;
  }
  if (record->size) check_in_place(record);
  record->synced = wall_seconds();
}

nq_status record_close(RecordFile *record, nq_status status) {
  flush(record);
  sync_file(record);
  close_file(record);
  if (is_good(record)) return status;
  if (record->error == ECANCELED) return NQ_STOPPED;
  record->context->cause.error = record->displaced ? ESTALE : record->error;
  if (record->displaced)
    return failure(record->context, NQ_ERROR_FILE,
                   "%s was removed, replaced or changed while this run was writing it, so the "
                   "latest units are not saved; run again to go on from what is there now",
                   record->path);
  return failure(record->context, NQ_ERROR_FILE,
                 "cannot write to %s: %s; what it holds is good, so mend that and run again",
                 record->path, strerror(record->error));
}

// ---- Reading ----

// A pipe may stay silent, or have no writer yet, so this waits in a way that can be stopped.
static ssize_t read_when_ready(void *file, char *bytes, size_t size) {
  const RecordFile *record = file;
  struct pollfd input = {record->descriptor, .events = POLLIN};
  do {
    if (poll(&input, 1, (int)(1000 * PROGRESS_SECONDS)) <= 0) continue;
    ssize_t length = read(record->descriptor, bytes, size);
    if (length >= 0 || (errno != EAGAIN && errno != EINTR)) return length;
  } while (progress_report_if_due(&record->context->progress, 0));
  errno = ECANCELED;
  return -1;
}

nq_status record_load(RecordFile *record, Ledger *ledger, unsigned file, Ledgers *others) {
  flush(record);
  lseek(record->descriptor, 0, SEEK_SET); // This fails on a pipe, which is only read once.
  struct stat about;
  FILE *stream = fstat(record->descriptor, &about) == 0
                     ? fopencookie(record, "r", (cookie_io_functions_t){.read = read_when_ready})
                     : NULL;
  if (!stream) return file_failure(record->context, record->path, errno);
  setvbuf(stream, record->buffer, _IOFBF, sizeof record->buffer);
  RecordSource source = {record->context,
                         record->path,
                         stream,
                         file,
                         .modified = S_ISFIFO(about.st_mode) ? time(NULL) : about.st_mtime,
                         others};
  nq_status status = read_record(ledger, &source);
  record->is_blank = source.is_blank;
  record->has_header = source.has_header;
  fclose(stream);
  return status;
}

// ---- Lines ----

static void append_header(RecordFile *record) {
  RecordLine line;
  header_format(&line, &record->header);
  append(record, line.text, line.length);
}

static void append_entry(RecordFile *record, const char *word, uint64_t key, uint128 value,
                         const uint128 *sums) {
  entry_format(&record->header, word, key, value, sums, append, record);
}

typedef void FormatNote(RecordLine *line, const Header *header, const RunNote *run);

static void append_note(RecordFile *record, FormatNote *format, const RunNote *run) {
  RecordLine line;
  format(&line, &record->header, run);
  append(record, line.text, line.length);
}

static void note_progress(RecordFile *record, FormatNote *format) {
  record->run.time = time(NULL);
  record->run.seconds = wall_seconds() - record->started;
  record->heartbeat_due = record->run.seconds + seconds_to_next_heartbeat(record->run.seconds);
  append_note(record, format, &record->run);
}

static void close_torn_line(RecordFile *record) {
  static const char ending[] = RECORD_TORN_MARK "\n";
  char last = '\n';
  off_t size = lseek(record->descriptor, 0, SEEK_END);
  check(record, size == 0 || (size > 0 && pread(record->descriptor, &last, 1, size - 1) == 1));
  record->size = size;
  if (last != '\n') append(record, ending, strlen(ending));
}

static void start_writing(RecordFile *record, const Header *header) {
  record->header = *header;
  record->started = wall_seconds();
  record->heartbeat_due = seconds_to_next_heartbeat(0);
  check(record, run_note_begin(&record->run));
  close_torn_line(record);
}

static void append_opening(RecordFile *record, FormatNote *format) {
  append_note(record, format, &record->run);
  append_header(record);
  flush(record);
}

nq_status record_prepare(RecordFile *record, const Header *header) {
  if (record->denied) return file_failure(record->context, record->path, record->denied);
  if (!record->is_blank) return NQ_OK;
  record->header = *header;
  check(record, record->access == RECORD_STREAM || ftruncate(record->descriptor, 0) == 0);
  append_header(record);
  flush(record);
  return NQ_OK;
}

void record_start_run(RecordFile *record, const Header *header, RunPurpose purpose) {
  start_writing(record, header);
  RunNote *run = &record->run;
  snprintf(run->kernel, sizeof run->kernel, "%s", purpose.kernel);
  run->shard = purpose.shard;
  run->is_signed = true;
  run->signature = purpose.signature;
  run->is_audit = purpose.audit_seed;
  run->seed = purpose.audit_seed ? *purpose.audit_seed : 0;
  append_opening(record, run_note_format_start);
}

void record_unit(RecordFile *record, const UnitResult *result) {
  append_entry(record, "unit", result->unit, result->value, result->sums);
  record->run.core_seconds += result->cpu_seconds;
  if (++record->run.units % UNITS_BETWEEN_HEADERS == 0) append_header(record);
}

bool record_save(RecordFile *record) {
  double now = wall_seconds();
  if (now - record->started >= record->heartbeat_due) note_progress(record, run_note_format_start);
  flush(record);
  if (now - record->synced >= SYNC_SECONDS) sync_file(record);
  return is_good(record);
}

void record_end_run(RecordFile *record, int threads) {
  record->run.threads = threads;
  note_progress(record, run_note_format_end);
}

void record_copy_start(RecordFile *record, const RunNote *run) {
  append_note(record, run_note_format_start, run);
  append_header(record);
}

void record_copy_end(RecordFile *record, const RunNote *run) {
  if (run->ended) append_note(record, run_note_format_end, run);
}

void record_start_repair(RecordFile *record, const Header *header) {
  start_writing(record, header);
  append_opening(record, run_note_format_repair);
}

void record_withdraw(RecordFile *record, const Entry *wrong) {
  append_entry(record, "withdraw", wrong->key, wrong->value, NULL);
}

void record_void(RecordFile *record, const Entry *damage) {
  append_entry(record, "void", damage->key, damage->line, NULL);
}
