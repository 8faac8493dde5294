// A claim is one `unit` line, packed into 16 bytes, since a campaign has tens of millions. From the
// top it holds the unit, the line's place among all the lines read, and a payload that stands for
// the value. So claims sort as numbers do: by unit, and then in the order of reading.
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

// In place: qsort() alone would take as much memory again. Every unit is below `units`.
void claims_sort(Claim *claims, size_t count, uint64_t units, Progress *progress);

typedef LIST_OF(Claim) ClaimList;

// All the claims of a sorted list on one unit.
typedef struct {
  const Claim *first, *end;
} Claims;

// Steps a zeroed Claims through the list's units. It returns false after the last.
bool claims_next(const ClaimList *list, Claims *claims);
// The result is empty if the list has no claim on the unit.
Claims claims_on(const ClaimList *list, uint64_t unit);

static inline bool has_unit(const ClaimList *list, uint64_t unit) {
  Claims claims = claims_on(list, unit);
  return claims.first != claims.end;
}

#endif
