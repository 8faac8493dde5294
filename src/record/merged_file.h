// This writes all that a set of records holds as one record, for `merge -o`. Each unit stays under
// the run that counted it, and each withdrawal is kept. So the new file confirms what they confirm,
// and doubts what they doubt.
#ifndef NQ_RECORD_MERGED_FILE_H
#define NQ_RECORD_MERGED_FILE_H

#include "record/records.h"

// merge_records() must have accepted `merged`. The file appears whole or not at all, and replaces
// another record only if that holds nothing more. A pipe or a device is written to instead of
// replaced.
nq_status write_merged_file(const Records *merged, const char *path);

#endif
