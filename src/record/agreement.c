#include "record/agreement.h"

typedef enum { UNCONFIRMED, CONFIRMED, AUDITED } Support;

// What the later claims say for this one.
static Support support_for(const Ledger *ledger, const Claim *claim, const Claim *end) {
  Claim first = *claim;
  Entry one = ledger_entry(ledger, *claim);
  Support support = UNCONFIRMED;
  while (++claim < end && one.run != UNKNOWN_RUN && support != AUDITED) {
    Entry other = ledger_entry(ledger, *claim);
    if (!claims_agree(ledger, first, *claim) || other.run == one.run || other.run == UNKNOWN_RUN)
      continue;
    bool mixed = ledger_run(ledger, one.run)->is_audit != ledger_run(ledger, other.run)->is_audit;
    support = mixed ? AUDITED : CONFIRMED;
  }
  return support;
}

Agreement ledger_agreement(const Ledger *ledger) {
  Agreement agreement = {0};
  for (Claims claims = {0}; progress_poll(ledger->progress, 1) && ledger_next(ledger, &claims);) {
    bool disputed = claims_dissent(ledger, claims);
    Support best = UNCONFIRMED;
    for (const Claim *claim = claims.first; claim + 1 < claims.end; claim++) {
      Support support = support_for(ledger, claim, claims.end);
      if (support > best) best = support;
      // Where all agree, the first that is of a known run has been compared with all that matter.
      if (!disputed && ledger_entry(ledger, *claim).run != UNKNOWN_RUN) break;
    }
    agreement.confirmed += best >= CONFIRMED;
    agreement.audited += best == AUDITED;
    agreement.disputed += disputed;
  }
  return agreement;
}
