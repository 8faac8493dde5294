// This measures how far separate runs confirm each other's values. A run is known by its
// identifier, so a copy of a file, or a merged one, adds nothing to what the original says.
#ifndef NQ_RECORD_AGREEMENT_H
#define NQ_RECORD_AGREEMENT_H

#include "record/ledger.h"

// Each field is a number of units.
typedef struct {
  uint64_t confirmed; // Two runs gave the same value.
  uint64_t audited;   // Two runs gave the same value, and just one of them was an audit.
  uint64_t elsewhere; // Two runs on different hosts gave the same value.
  uint64_t disputed;  // There are two values.
} Agreement;

// Adds one unit's claims to the totals, and returns whether the unit is confirmed.
bool agreement_add(Agreement *agreement, const Ledger *ledger, Claims claims);
Agreement ledger_agreement(const Ledger *ledger);

#endif
