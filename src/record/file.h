// A record is a text file of finished units, from which a count can be resumed. This opens, reads
// and writes one. It has one writer at a time, who only appends.
#ifndef NQ_RECORD_FILE_H
#define NQ_RECORD_FILE_H

#include <sys/types.h>

#include "record/ledger.h"

typedef enum {
  RECORD_READ,   // The file may be a pipe.
  RECORD_APPEND, // The file must exist.
  // The file is created if it is missing. If it cannot be written, it is opened for reading, since
  // a finished record needs no more.
  RECORD_CREATE,
  RECORD_STREAM, // The file is a pipe or a device, which is only written to.
} RecordAccess;

typedef struct {
  Context *context;
  const char *path;
  RecordAccess access;
  int descriptor;
  int start; // A relative path starts from this directory, even if the process later calls chdir().
  bool is_blank, has_header; // These say what record_load() found.
  // This is the errno, if the file was to be written but could only be opened for reading.
  int denied;
  // Once either of these is set, nothing more is written.
  int error;      // This is the errno of the first write that failed.
  bool displaced; // Someone has removed, replaced or changed the file.

  Header header;
  RunNote run;
  off_t size;
  double started, synced, heartbeat_due;
  bool needs_sync, directory_synced;
  size_t buffered;
  char buffer[1 << 15];
} RecordFile;

// A writer holds a lock until it closes the file. Opening never changes a file that exists.
nq_status record_open(RecordFile *record, Context *context, const char *path, RecordAccess access);
// Reads the whole file into the ledger, with all that has been appended to it. RecordSource
// explains `others`.
nq_status record_load(RecordFile *record, Ledger *ledger, unsigned file, Ledgers *others);
// Writes and syncs what was appended, and closes the file. It returns `status`, unless a write
// failed or the file was displaced.
nq_status record_close(RecordFile *record, nq_status status);
// Gives the file the owner and permissions of the record that it is to replace.
void record_take_mode(RecordFile *record, const RecordFile *model);
// Renames a closed record within its directory. On failure it returns false and sets errno.
bool record_rename(const char *path, const char *new_path);

// Call this before the first write. It refuses a file that could only be opened for reading, and
// gives a blank one its header.
nq_status record_prepare(RecordFile *record, const Header *header);

// This is what a run's `start` line says of its work.
typedef struct {
  Shard shard;
  const char *kernel;
  uint64_t signature;
  const uint64_t *audit_seed; // This is null unless the run is an audit.
} RunPurpose;

void record_start_run(RecordFile *record, const Header *header, RunPurpose purpose);
void record_unit(RecordFile *record, const UnitResult *result);
// Writes out what was appended. When they are due, it also writes a heartbeat, syncs, and checks
// that the file has not been displaced. It returns false after a failure, which record_close() then
// reports.
bool record_save(RecordFile *record);
void record_end_run(RecordFile *record, int threads);

// These copy another run's `start` and `end` lines into a merged record. The caller writes the
// run's units between them.
void record_copy_start(RecordFile *record, const RunNote *run);
void record_copy_end(RecordFile *record, const RunNote *run);

void record_start_repair(RecordFile *record, const Header *header);
void record_withdraw(RecordFile *record, const Entry *wrong);
void record_void(RecordFile *record, const Entry *damage);

#endif
