// This reads the lines of one record, and adds its claims, runs and damage to a ledger.
#ifndef NQ_RECORD_READER_H
#define NQ_RECORD_READER_H

#include <stdio.h>

#include "record/ledger.h"

typedef struct {
  Context *context;
  const char *path;
  FILE *stream;
  unsigned file;
  time_t modified;
  // If this is set, a record of another problem or plan is read into one of these ledgers instead
  // of being refused.
  Ledgers *others;
  // read_record() sets these.
  bool is_blank; // The file is empty, or ends within its first line.
  bool has_header;
} RecordSource;

// Unless `source->others` is set, the record must have the same problem and plan as those already
// in the ledger.
nq_status read_record(Ledger *ledger, RecordSource *source);
nq_status refuse_as_no_record(Context *context, const char *path);

#endif
