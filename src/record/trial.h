// A fault can repeat on resuming. So a run that is to replace a suspect's units first counts the
// units that the suspect was caught on, and goes no further if it gives the same values.
#ifndef NQ_RECORD_TRIAL_H
#define NQ_RECORD_TRIAL_H

#include "record/records.h"

// The run must have been started in `record`, which is the last of the records. The trial's units
// are appended to it, and after NQ_OK the ledger has them too. `done` grows by the number of those
// that the shard lacked. The result is NQ_ERROR_CHECK if the run turns out to be suspect itself.
nq_status try_this_machine(Records *records, RecordFile *record, Shard shard, uint64_t *done);

#endif
