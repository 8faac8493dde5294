#include "record/claim.h"

// ---- Sorting, by the American flag sort of McIlroy, Bostic and McIlroy on the unit's bytes ----

enum { DIGIT_BITS = 8, BUCKETS = 1 << DIGIT_BITS, FEW = 32 };

static int by_number(const void *a, const void *b) {
  return ORDER(*(const Claim *)a, *(const Claim *)b);
}

static size_t digit_of(Claim claim, int shift) {
  return claim_unit(claim) >> shift & (BUCKETS - 1);
}

// These claims' units differ only in their lowest `bits` bits.
static void sort_by_low_bits(Claim *claims, size_t count, int bits, Progress *progress) {
  if (!progress_poll(progress, count)) return;
  if (count <= FEW || bits == 0) {
    if (count > 1) qsort(claims, count, sizeof *claims, by_number);
    return;
  }
  int shift = bits > DIGIT_BITS ? bits - DIGIT_BITS : 0;
  size_t next[BUCKETS], ends[BUCKETS] = {0};
  for (size_t i = 0; i < count; i++) ends[digit_of(claims[i], shift)]++;
  for (size_t bucket = 0, start = 0; bucket < BUCKETS; bucket++) {
    next[bucket] = start;
    start = ends[bucket] += start;
  }
  for (size_t bucket = 0, start = 0; bucket < BUCKETS; start = ends[bucket++]) {
    while (next[bucket] < ends[bucket]) {
      Claim claim = claims[next[bucket]], *home = &claims[next[digit_of(claim, shift)]];
      claims[next[bucket]] = *home;
      *home = claim;
      next[digit_of(claim, shift)]++;
    }
    sort_by_low_bits(claims + start, ends[bucket] - start, shift, progress);
  }
}

void claims_sort(Claim *claims, size_t count, uint64_t units, Progress *progress) {
  sort_by_low_bits(claims, count, 64 - __builtin_clzll(units | 1), progress);
}

// ---- Finding a unit's claims ----

static Claims claims_from(const ClaimList *list, const Claim *first, uint64_t unit) {
  const Claim *end = first, *limit = list->at + list->count;
  while (end < limit && claim_unit(*end) == unit) end++;
  return (Claims){first, end};
}

bool claims_next(const ClaimList *list, Claims *claims) {
  const Claim *first = claims->end ? claims->end : list->at;
  if (!first || first == list->at + list->count) return false;
  *claims = claims_from(list, first, claim_unit(*first));
  return true;
}

Claims claims_on(const ClaimList *list, uint64_t unit) {
  size_t low = 0, high = list->count;
  if (!high) return (Claims){0};
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (claim_unit(list->at[middle]) < unit)
      low = middle + 1;
    else
      high = middle;
  }
  return claims_from(list, list->at + low, unit);
}
