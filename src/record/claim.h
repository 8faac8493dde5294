// A claim is one `unit` line of a record: some run's value for one unit. It is packed into 16
// bytes, since a campaign has tens of millions. From the highest bits down, it has the unit, the
// line's "place" (its number among all the lines read), and a payload from which the ledger finds
// the value. So sorting claims as numbers orders them by unit, and then in the order of reading.
#ifndef NQ_RECORD_CLAIM_H
#define NQ_RECORD_CLAIM_H

#include "base/bits.h"
#include "base/list.h"
#include "base/progress.h"
#include "record/line.h"

typedef uint128 Claim;

enum { PAYLOAD_BITS = 128 - RECORD_UNIT_BITS - 32 };

static inline Claim claim_of(uint64_t unit, uint32_t place, uint64_t payload) {
  return ((Claim)unit << 32 | place) << PAYLOAD_BITS | payload;
}

static inline uint64_t claim_unit(Claim claim) { return (uint64_t)(claim >> (PAYLOAD_BITS + 32)); }
static inline uint32_t claim_place(Claim claim) { return (uint32_t)(claim >> PAYLOAD_BITS); }
static inline uint64_t claim_payload(Claim claim) {
  return (uint64_t)claim & low_bits(PAYLOAD_BITS);
}

// Sorts in place, where glibc's qsort() would take as much memory again. Every unit must be below
// `units`.
void claims_sort(Claim *claims, size_t count, uint64_t units, Progress *progress);

typedef LIST_OF(Claim) ClaimList;

// This is the range of a sorted list that has all the claims on one unit.
typedef struct {
  const Claim *first, *end;
} Claims;

// Moves on to the next unit's claims, or to the first unit's if `claims` is zeroed. It returns
// false after the last.
bool claims_next(const ClaimList *list, Claims *claims);
// The result is empty if the list has no claim on the unit.
Claims claims_on(const ClaimList *list, uint64_t unit);

static inline bool has_unit(const ClaimList *list, uint64_t unit) {
  Claims claims = claims_on(list, unit);
  return claims.first != claims.end;
}

#endif
