// A vote settles a disagreement on a unit's value. Each run has one vote, and an audit has no more
// than any other, so that one faulty run never overrules a right value.
#ifndef NQ_RECORD_VOTE_H
#define NQ_RECORD_VOTE_H

#include "record/ledger.h"

// Returns a claim whose value has at least two votes, and more than any other value, or else null.
// A claim whose square sums do not add up cannot win. `is_fresh` means that the ledger does not
// hold the audit's `recount` yet.
const Claim *vote_on(const Ledger *ledger, Claims claims, const UnitResult *recount, bool is_fresh);

#endif
