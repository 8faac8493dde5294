// A campaign is one count that is spread over many shards and records. This works out how it
// stands, for the `status` command: what the records hold between them, and what each shard is
// doing.
#ifndef NQ_RECORD_CAMPAIGN_H
#define NQ_RECORD_CAMPAIGN_H

#include "record/agreement.h"
#include "record/pace.h"

enum { SHARD_STATES = NQ_SHARD_NOT_BEGUN + 1 };

typedef struct {
  // If several runs have worked on the shard, this is the most active one's state.
  nq_shard_state state;
  uint64_t units, done, confirmed;
  double share; // This fraction of the shard's predicted cost is done.
  // This points into the ledger. It is null if no run is known to have worked on the shard.
  const RunNote *run;
} ShardStanding;

// A cut into more shards than this only serves to name single units, so it is not taken for the
// campaign's.
enum { CAMPAIGN_MAX_SHARDS = 1 << 20 };

// The caller sets the first two fields and zeroes the rest. It must free `shards` even after a
// failure.
typedef struct {
  time_t now;
  // A run is stalled after so many seconds of silence. If this is 0, it is stalled once it has been
  // silent for ten times as long as a unit takes, and has missed ten heartbeats.
  double stalled_after;

  Pace pace;
  Agreement agreement;
  uint64_t suspect;     // This many units have only suspect values.
  double core_seconds;  // This is the CPU time of all the runs, with copies counted once.
  double cores_at_work; // The counts that are still running keep so many cores busy.
  // This is the number of shards under which most was recorded, not counting 1 unless there is no
  // other.
  uint32_t shard_count;
  ShardStanding *shards;
  uint32_t in_state[SHARD_STATES];
} Campaign;

// Reads the records and fills in the campaign. Damage and disagreement do not make it fail, but are
// left in the ledger for the caller to report.
nq_status survey_campaign(Records *records, Campaign *campaign);

#endif
