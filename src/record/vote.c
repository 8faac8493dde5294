#include "record/vote.h"

// Returns whether any other run, believed or not, gave the same value as the recount.
static bool has_company(const Ledger *ledger, Claims claims, const UnitResult *recount,
                        bool is_fresh) {
  for (const Claim *claim = claims.first; claim != claims.end; claim++)
    if (claim_says(ledger, *claim, recount->value, recount->sums) &&
        runs_agreeing(ledger, claims, *claim) + is_fresh > 1)
      return true;
  Claims suspect = claims_on(&ledger->suspect, recount->unit);
  for (const Claim *claim = suspect.first; claim != suspect.end; claim++)
    if (claim_says(ledger, *claim, recount->value, recount->sums)) return true;
  return false;
}

const Claim *vote_on(const Ledger *ledger, Claims claims, const UnitResult *recount,
                     bool is_fresh) {
  const Claim *winner = NULL;
  size_t most = 1;
  for (const Claim *claim = claims.first; claim != claims.end; claim++) {
    if ((winner && claims_agree(ledger, *claim, *winner)) || !claim_adds_up(ledger, *claim))
      continue;
    size_t votes = runs_agreeing(ledger, claims, *claim) +
                   (is_fresh && claim_says(ledger, *claim, recount->value, recount->sums));
    if (votes >= most) winner = votes > most ? claim : NULL;
    if (votes > most) most = votes;
  }
  // Runs with the same fault could outvote one sound audit after another. So a majority only wins
  // against a recount that stands alone.
  bool is_outvoted = winner && !claim_says(ledger, *winner, recount->value, recount->sums);
  return is_outvoted && has_company(ledger, claims, recount, is_fresh) ? NULL : winner;
}
