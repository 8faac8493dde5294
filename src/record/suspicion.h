// This decides which claims are believed. A claim is one run's value for one unit, and `audit
// --repair` withdraws those that it finds wrong. A run that was wrong once may be wrong anywhere,
// so none of its claims are then believed. The rules need only the `unit` and `withdraw` lines of
// the records:
//
//  1. A withdrawn value is *doubted* until it is borne out. That takes both methods: a count gave
//     it, and so did an audit that is not suspect, and from which it was not withdrawn. If both
//     methods gave another value too, more runs must have given this one.
//  2. A run that gave a doubted value is *suspect*, in whichever file that line is. So is a run
//     that repeats the fault on resuming, and so is a copy of the run that was never repaired.
//  3. Lines of no known run are suspect if their file has a withdrawal or a suspect run.
//  4. If damage hides whose value was withdrawn, it is charged to each run that it may be of.
#ifndef NQ_RECORD_SUSPICION_H
#define NQ_RECORD_SUSPICION_H

#include "record/ledger.h"

// Call this after reading. More files may be read afterwards, or the same ones again, and the
// ledger settled once more.
nq_status ledger_settle(Ledger *ledger);

// Returns whether this value was withdrawn from the claim's run, on this line or on a copy of it.
bool was_withdrawn(const Ledger *ledger, Claim claim);
// Returns the number of units that have only suspect values, and so must be counted again.
uint64_t suspect_units(const Ledger *ledger);

#endif
