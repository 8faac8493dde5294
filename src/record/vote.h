// Settles a disagreement on a unit. Each run has one vote, an audit's like any other, so that one
// faulty run never overrules a right value.
#ifndef NQ_RECORD_VOTE_H
#define NQ_RECORD_VOTE_H

#include "record/ledger.h"

// Gives the claim that at least two runs agree with, and more than with any other, or else null.
// `is_fresh` means that the ledger does not hold the audit's `recount` yet.
const Claim *vote_on(const Ledger *ledger, Claims claims, const UnitResult *recount, bool is_fresh);

#endif
