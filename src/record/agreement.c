#include "record/agreement.h"

bool agreement_add(Agreement *agreement, const Ledger *ledger, Claims claims) {
  bool disputed = claims_dissent(ledger, claims);
  bool confirmed = false, audited = false, elsewhere = false;
  for (const Claim *claim = claims.first; claim + 1 < claims.end; claim++) {
    const RunNote *run = claim_run(ledger, *claim);
    if (!run) continue;
    for (const Claim *later = claim + 1; later < claims.end; later++) {
      const RunNote *other = claim_run(ledger, *later);
      if (!other || other == run || !claims_agree(ledger, *claim, *later)) continue;
      confirmed = true;
      audited |= run->is_audit != other->is_audit;
      elsewhere |= strcmp(run->host, other->host) != 0;
    }
    // If all the claims agree, it is enough to compare the first run with the rest. Where any two
    // runs differ in kind or host, one of them differs from the first.
    if (!disputed) break;
  }
  agreement->confirmed += confirmed;
  agreement->audited += audited;
  agreement->elsewhere += elsewhere;
  agreement->disputed += disputed;
  return confirmed;
}

Agreement ledger_agreement(const Ledger *ledger) {
  Agreement agreement = {0};
  for (Claims claims = {0};
       progress_poll(ledger->progress, 1) && claims_next(&ledger->claims, &claims);)
    agreement_add(&agreement, ledger, claims);
  return agreement;
}
