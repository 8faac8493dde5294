// This is how a plan describes a unit to the constrained engine. The unit is a Start, which is a
// board with some queens placed, and its value is the number of ways to complete that.
#ifndef NQ_ENGINE_CONSTRAINED_UNIT_H
#define NQ_ENGINE_CONSTRAINED_UNIT_H

#include "board/remainder.h"
#include "engine/signature.h"

typedef struct {
  Remainder rest;
  uint8_t columns[PROBLEM_MAX_SIZE]; // For each row in `rows`, this is the column of its queen.
  uint64_t rows;                     // These rows have a queen.
} Start;

static inline Start empty_start(const Problem *problem) {
  return (Start){.rest = remainder_of(problem)};
}

// Works like take_first_branch(), and also notes where the new queen stands.
static inline bool extend_start(const Start *start, Branches line, Start *next) {
  nq_square queen = first_branch_square(&start->rest, line);
  memcpy(next->columns, start->columns, sizeof next->columns);
  next->columns[queen.row] = (uint8_t)queen.column;
  next->rows = start->rows | UINT64_C(1) << queen.row;
  return take_first_branch(&start->rest, line, &next->rest);
}

static inline uint64_t start_fingerprint(const void *description) {
  const Remainder *rest = &((const Start *)description)->rest;
  uint64_t hash = 0;
  for (int i = 0; i < rest->count; i++) hash = hash_in(hash_in(hash, rest->row[i]), rest->safe[i]);
  return hash;
}

#endif
