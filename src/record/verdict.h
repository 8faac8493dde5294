// This tells the user what an audit has changed: which runs it has made suspect, and which it has
// cleared.
#ifndef NQ_RECORD_VERDICT_H
#define NQ_RECORD_VERDICT_H

#include "record/audit.h"

// Call this after the audit and its repair. It reads the files that they changed into the ledger
// again.
nq_status note_verdict(Records *records, const Audit *audit);

#endif
