// Writes all that a set of records holds as one record. Each unit stays under the run that made it,
// and each withdrawal is kept. So the file confirms what they confirm, and doubts what they doubt.
#ifndef NQ_RECORD_MERGED_FILE_H
#define NQ_RECORD_MERGED_FILE_H

#include "record/records.h"

// `merged` has passed merge_records(). The file appears whole or not at all, and replaces only a
// record that holds nothing more. A pipe or a device is written to.
nq_status write_merged_file(const Records *merged, const char *path);

#endif
