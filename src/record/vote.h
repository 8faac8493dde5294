// Settles a disagreement on a unit. Each run has one vote, an audit's like any other, so that one
// faulty run never overrules a right value.
#ifndef NQ_RECORD_VOTE_H
#define NQ_RECORD_VOTE_H

#include "record/ledger.h"

// The claim that at least two runs agree with, and more than with any other; or null. `fresh` is
// null, or one more run's result, which the ledger does not hold.
const Claim *vote_on(const Ledger *ledger, Claims claims, const UnitResult *fresh);

#endif
