#include "search/sweep.h"

#include <stdlib.h>
#include <string.h>

#include "run/ordered.h"
#include "search/branch.h"
#include "search/matching.h"

enum { MOST_BRANCHES = 256, FIRST_STEPS_PER_ROW = 4, MOST_STEPS = 1 << 18 };

static Branch *branch_at(const Sweep *sweep, int index) {
  return (Branch *)(sweep->branches + (size_t)index * branch_bytes(&sweep->cover));
}

static nq_status prepare(void *data, const Task *task) {
  Sweep *sweep = data;
  nq_status status = cover_init(&sweep->cover, sweep->cover.subboard, task->stop);
  if (status != NQ_OK) return status;
  sweep->branch_count = rows_can_be_matched(&sweep->cover, task->stop, task->scratch);
  sweep->branches = calloc(MOST_BRANCHES, branch_bytes(&sweep->cover));
  return sweep->branches ? NQ_OK : NQ_ERROR_MEMORY;
}

nq_status sweep_init(Sweep *sweep, Context *context, const Subboard *subboard) {
  *sweep =
      (Sweep){.cover.subboard = subboard, .steps = FIRST_STEPS_PER_ROW * (subboard->count + 1)};
  if (subboard->count > COVER_MAX_ROWS) return NQ_ERROR_SIZE;
  return run_in_order(context,
                      &(OrderedTasks){.count = 1,
                                      .scratch_bytes = matching_scratch_bytes(subboard->count),
                                      .shared_bytes = subboard->bytes,
                                      .data = sweep,
                                      .work = prepare});
}

void sweep_release(Sweep *sweep) {
  cover_release(&sweep->cover);
  free(sweep->branches);
  sweep->branches = NULL;
}

typedef struct {
  Sweep *sweep;
  int *filling;
  double share_done;
  bool has_ended[MOST_BRANCHES];
} Round;

typedef struct {
  uint64_t solutions;
  double share_done;
  bool has_ended;
} Walked;

static nq_status walk_branch(void *data, const Task *task) {
  const Round *round = data;
  const Sweep *sweep = round->sweep;
  // Neighbouring branches share cache lines, so each is walked in a copy.
  size_t bytes = branch_bytes(&sweep->cover);
  Branch *kept = branch_at(sweep, (int)task->number);
  Branch *branch = memcpy((char *)task->scratch + walk_scratch_bytes(&sweep->cover), kept, bytes);
  Walk walk = walk_resume(&sweep->cover, branch, sweep->steps, task->stop, task->scratch);
  uint64_t solutions = 0;
  WalkEvent event;
  do solutions += (event = walk_on(&walk)) == WALK_FOUND;
  while (event == WALK_FOUND && !round->filling);
  *(Walked *)task->result =
      (Walked){solutions, branch_share(kept) - branch_share(branch), event == WALK_ENDED};
  memcpy(kept, branch, bytes);
  return NQ_OK;
}

static bool add_walked(void *data, uint64_t number, const void *result) {
  Round *round = data;
  const Walked *walked = result;
  round->sweep->solutions += walked->solutions;
  round->share_done += walked->share_done;
  round->has_ended[number] = walked->has_ended;
  if (!round->filling || !walked->solutions) return true;
  branch_filling(branch_at(round->sweep, (int)number), &round->sweep->cover, round->filling);
  return false;
}

static double fraction_done(void *data) { return share_done(((const Round *)data)->share_done, 1); }

// Drops the branches that have ended, and splits the others while there is room.
static void regroup(Sweep *sweep, const bool *has_ended) {
  int kept = 0;
  for (int index = 0; index < sweep->branch_count; index++)
    if (!has_ended[index])
      memmove(branch_at(sweep, kept++), branch_at(sweep, index), branch_bytes(&sweep->cover));
  sweep->branch_count = kept;
  for (int index = 0; index < kept && sweep->branch_count < MOST_BRANCHES; index++)
    sweep->branch_count +=
        branch_split(branch_at(sweep, index), branch_at(sweep, sweep->branch_count));
}

nq_status sweep_round(Sweep *sweep, Context *context, int *filling) {
  const Cover *cover = &sweep->cover;
  Round round = {.sweep = sweep, .filling = filling, .share_done = 1};
  for (int index = 0; index < sweep->branch_count; index++)
    round.share_done -= branch_share(branch_at(sweep, index));
  OrderedTasks tasks = {.count = (uint64_t)sweep->branch_count,
                        .scratch_bytes = walk_scratch_bytes(cover) + branch_bytes(cover),
                        .result_bytes = sizeof(Walked),
                        .shared_bytes = cover->subboard->bytes + cover->bytes +
                                        MOST_BRANCHES * branch_bytes(cover),
                        .data = &round,
                        .work = walk_branch,
                        .collect = add_walked,
                        .fraction_done = fraction_done};
  nq_status status = run_in_order(context, &tasks);
  if (status != NQ_OK) return status;
  if (filling && sweep->solutions) sweep->branch_count = 0;
  regroup(sweep, round.has_ended);
  if (sweep->steps < MOST_STEPS) sweep->steps += sweep->steps / 2;
  return NQ_OK;
}
