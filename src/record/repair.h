// A repair appends lines that withdraw the wrong and damaged ones, so that resuming counts their
// units again.
#ifndef NQ_RECORD_REPAIR_H
#define NQ_RECORD_REPAIR_H

#include "record/records.h"

// `wrong` is an audit's `to_withdraw`. Each file that is changed gets a note.
nq_status repair_records(Records *records, Entries wrong);

#endif
