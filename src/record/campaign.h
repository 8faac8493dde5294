// How a campaign stands: what its records hold between them, and what each shard is doing.
#ifndef NQ_RECORD_CAMPAIGN_H
#define NQ_RECORD_CAMPAIGN_H

#include "record/agreement.h"
#include "record/pace.h"

enum { SHARD_STATES = NQ_SHARD_NOT_BEGUN + 1 };

typedef struct {
  nq_shard_state state; // of several runs on it, the least
  uint64_t units, done, confirmed;
  double share;       // done, by cost
  const RunNote *run; // the ledger's; null if none is known to have worked on it
} ShardStanding;

// Finer cuts than this name single units, and are not taken for a campaign's shards.
enum { CAMPAIGN_MAX_SHARDS = 1 << 20 };

// The caller sets the first two fields and zeroes the rest, and frees `shards` whatever the status.
typedef struct {
  time_t now;
  double stalled_after; // seconds of silence; 0: ten times as long as a run's units and notes take

  Pace pace;
  Agreement agreement;
  uint64_t suspect;     // This many units have only suspect values.
  double core_seconds;  // of all runs, each once
  double cores_at_work; // in the counts that are running
  uint32_t shard_count; // the K above 1 under which most units were recorded, or else 1
  ShardStanding *shards;
  uint32_t in_state[SHARD_STATES];
} Campaign;

// Reads the records. Damage and disagreement are no failure here: the ledger shows them.
nq_status survey_campaign(Records *records, Campaign *campaign);

#endif
