#include "record/vote.h"

// Lines of no known run may be copies of any other, so they only count where there is no other.
static size_t runs_agreeing(const Ledger *ledger, Claims claims, Claim with) {
  size_t runs = 0;
  for (const Claim *claim = claims.first; claim < claims.end; claim++) {
    RunId run = ledger_entry(ledger, *claim).run;
    bool is_new = run != UNKNOWN_RUN && claims_agree(ledger, *claim, with);
    for (const Claim *earlier = claims.first; is_new && earlier < claim; earlier++)
      is_new = ledger_entry(ledger, *earlier).run != run || !claims_agree(ledger, *earlier, with);
    runs += is_new;
  }
  return runs ? runs : 1;
}

const Claim *vote_on(const Ledger *ledger, Claims claims, const UnitResult *fresh) {
  const Claim *winner = NULL;
  size_t most = 1;
  for (const Claim *claim = claims.first; claim < claims.end; claim++) {
    if ((winner && claims_agree(ledger, *claim, *winner)) || !claim_adds_up(ledger, *claim))
      continue;
    size_t votes = runs_agreeing(ledger, claims, *claim) +
                   (fresh && claim_says(ledger, *claim, fresh->value, fresh->sums));
    if (votes >= most) winner = votes > most ? claim : NULL;
    if (votes > most) most = votes;
  }
  return winner;
}
