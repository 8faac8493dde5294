// Reads a record into a ledger.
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
  Ledgers *others; // If this is set, a record of another count goes into one of these.
  // Set by reading.
  bool is_blank; // it is empty, or cut short within its first line
  bool has_header;
} RecordSource;

// Without `others`, it must be of the same problem and plan as the records in the ledger.
nq_status read_record(Ledger *ledger, RecordSource *source);
nq_status refuse_as_no_record(Context *context, const char *path);

#endif
