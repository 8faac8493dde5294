#include "record/campaign.h"

#include <math.h>

enum {
  // A run is stalled once it is silent for the time of so many units, and of so many heartbeats.
  STALL_FACTOR = 10,
  // The costs of about so many units are sampled, over all the shards together.
  COSTS_ASKED = 1 << 19,
};

// ---- Which cut into shards is the campaign's ----

static bool is_campaign_cut(const RunNote *run) {
  return run && !run->is_audit && run->shard.count > 1 && run->shard.count <= CAMPAIGN_MAX_SHARDS;
}

// Returns the number of shards under which most lines were written, or 0 if memory runs out.
// Records may differ in that, because a shard that is handed on is cut finer, and a second pass may
// be cut in any way. All of a run's lines count, so that a run with no unit yet has a say.
static uint32_t commonest_cut(const Ledger *ledger) {
  uint64_t *lines = calloc(CAMPAIGN_MAX_SHARDS + 1, sizeof *lines);
  if (!lines) return 0;
  uint32_t best = 1;
  for (size_t i = 0; i < ledger->passages.count; i++) {
    const Passage *passage = &ledger->passages.at[i];
    const RunNote *run = ledger_run(ledger, passage->run);
    if (!is_campaign_cut(run)) continue;
    uint32_t end = i + 1 < ledger->passages.count ? passage[1].place : ledger->places + 1;
    uint32_t cut = run->shard.count;
    lines[cut] += end - passage->place;
    if (lines[cut] > lines[best] || (lines[cut] == lines[best] && cut < best)) best = cut;
  }
  free(lines);
  return best;
}

// ---- Runs ----

static nq_shard_state state_of(const RunNote *run, const Campaign *campaign, double usual_unit) {
  double unit = run->units ? run->core_seconds / (double)run->units : usual_unit;
  double heartbeat =
      run->is_quiet ? LONGEST_HEARTBEAT_SECONDS : seconds_to_next_heartbeat(run->seconds);
  double limit = campaign->stalled_after > 0 ? campaign->stalled_after
                                             : (double)STALL_FACTOR * fmax(unit, heartbeat);
  if (difftime(campaign->now, run->active) > limit) return NQ_SHARD_STALLED;
  return run->ended ? NQ_SHARD_STOPPED : NQ_SHARD_RUNNING;
}

// Gives the run's state to the shards that it works on. A run with another number of shards may
// span several of the campaign's. Unless it is still running, it is then linked only to those that
// have a recorded unit.
static void assign_run(Campaign *campaign, const RunNote *run, nq_shard_state state) {
  uint32_t step = (uint32_t)greatest_common_divisor(run->shard.count, campaign->shard_count);
  bool is_within_one = step == campaign->shard_count;
  for (uint32_t index = (run->shard.index - 1) % step; index < campaign->shard_count;
       index += step) {
    ShardStanding *shard = &campaign->shards[index];
    if (!is_within_one && !shard->done && state != NQ_SHARD_RUNNING) continue;
    if (!shard->run || state < shard->state ||
        (state == shard->state && run->active > shard->run->active)) {
      shard->state = state;
      shard->run = run;
    }
  }
}

static void survey_runs(const Ledger *ledger, Campaign *campaign) {
  double usual_unit = seconds_per_unit(ledger);
  for (size_t i = 0; i < ledger->runs.count; i++) {
    const RunNote *run = &ledger->runs.at[i];
    campaign->core_seconds += run->core_seconds;
    if (run->is_audit) continue;
    nq_shard_state state = state_of(run, campaign, usual_unit);
    if (state == NQ_SHARD_RUNNING && run->seconds > 0)
      campaign->cores_at_work += run->core_seconds / run->seconds;
    assign_run(campaign, run, state);
  }
}

// ---- Shards ----

static void survey_shards(const Records *records, const uint8_t *recorded, Campaign *campaign) {
  uint32_t count = campaign->shard_count;
  const Ledger *ledger = &records->ledger;
  for (Claims claims = {0};
       progress_poll(ledger->progress, 1) && claims_next(&ledger->claims, &claims);) {
    ShardStanding *shard = &campaign->shards[claim_unit(*claims.first) % count];
    shard->done++;
    shard->confirmed += agreement_add(&campaign->agreement, ledger, claims);
  }
  if (progress_stopped(ledger->progress)) return;
  survey_runs(ledger, campaign);
  for (uint32_t index = 0; index < count; index++) {
    ShardStanding *shard = &campaign->shards[index];
    UnitQueue queue = {records->plan.units, {index + 1, count}, recorded, .skipped = shard->done};
    shard->units = shard_size(queue.shard, queue.units);
    if (shard->done == shard->units) {
      shard->state = NQ_SHARD_FINISHED;
      shard->share = 1;
    } else if (shard->done) {
      shard->share =
          queue_share(&queue, queue_cost(&queue, &records->plan, COSTS_ASKED / count + 1));
      if (!shard->run) shard->state = NQ_SHARD_STALLED;
    } else if (!shard->run) {
      shard->state = NQ_SHARD_NOT_BEGUN;
    }
    campaign->in_state[shard->state]++;
  }
}

nq_status survey_campaign(Records *records, Campaign *campaign) {
  nq_status status = records_read(records, records->paths.count, RECORD_READ);
  if (status == NQ_OK) status = records_find_plan(records);
  if (status != NQ_OK) return status;
  const Ledger *ledger = &records->ledger;
  campaign->shard_count = commonest_cut(ledger);
  if (!campaign->shard_count) return NQ_ERROR_MEMORY;
  campaign->shards = calloc(campaign->shard_count, sizeof *campaign->shards);
  uint8_t *recorded = campaign->shards ? ledger_unit_set(ledger) : NULL;
  if (!recorded) return NQ_ERROR_MEMORY;
  campaign->pace = records_pace(records, recorded);
  campaign->suspect = suspect_units(ledger);
  survey_shards(records, recorded, campaign);
  free(recorded);
  return progress_stopped(ledger->progress) ? NQ_STOPPED : NQ_OK;
}
