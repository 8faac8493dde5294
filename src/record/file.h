// A record on disk: one writer at a time, who only appends.
#ifndef NQ_RECORD_FILE_H
#define NQ_RECORD_FILE_H

#include <sys/types.h>

#include "record/ledger.h"

typedef enum {
  RECORD_READ,   // The file may be a pipe.
  RECORD_APPEND, // The file must exist.
  RECORD_CREATE, // It settles for reading if it must, since the record may need nothing more.
  RECORD_STREAM, // The file is a pipe or a device, which is only written to.
} RecordAccess;

typedef struct {
  Context *context;
  const char *path;
  RecordAccess access;
  int descriptor;
  int start;                 // the directory that the path starts from, whatever chdir() does later
  bool is_blank, has_header; // as it was found when loaded
  int denied;                // errno, if it was to be written but could only be opened for reading
  // Nothing is written after either of these.
  int error;      // errno of the first write that failed
  bool displaced; // the path no longer leads to just what was written

  Header header;
  RunNote run;
  off_t size;
  double started, synced, note_due;
  bool needs_sync, directory_synced;
  size_t buffered;
  char buffer[1 << 15];
} RecordFile;

// Writers hold a lock until they close. Opening never changes a file that exists.
nq_status record_open(RecordFile *record, Context *context, const char *path, RecordAccess access);
// Reads it from the start, with all that has been appended. `others` is as in RecordSource.
nq_status record_load(RecordFile *record, Ledger *ledger, unsigned file, Ledgers *others);
// Saves and syncs what was appended. Passes `status` on, unless it is displaced or a write failed.
nq_status record_close(RecordFile *record, nq_status status);
// Gives it the owner and the mode of a record that it is to replace.
void record_take_mode(RecordFile *record, const RecordFile *model);
// Gives a closed record another name in its directory. False on failure, with the cause in errno.
bool record_rename(const char *path, const char *new_path);

// Before the first write: refuses a file that could only be opened for reading, and gives a blank
// one its header.
nq_status record_prepare(RecordFile *record, const Header *header);

// What a run is to do.
typedef struct {
  Shard shard;
  const char *kernel;
  uint64_t signature;
  const uint64_t *audit_seed; // null for a count
} RunPurpose;

void record_start_run(RecordFile *record, const Header *header, RunPurpose purpose);
void record_unit(RecordFile *record, const UnitResult *result);
// Hands what was appended to the system. Now and then it also syncs, checks that the file is still
// in its place, and notes that the run is alive. False if closing will fail.
bool record_save(RecordFile *record);
void record_end_run(RecordFile *record, int threads);

// For a merged record: the lines of a run that was made elsewhere. Its units come between them.
void record_copy_start(RecordFile *record, const RunNote *run);
void record_copy_end(RecordFile *record, const RunNote *run);

void record_start_repair(RecordFile *record, const Header *header);
void record_withdraw(RecordFile *record, const Entry *wrong);
void record_void(RecordFile *record, const Entry *damage);

#endif
