#include "count/stress/dispute.h"

#include <inttypes.h>

// One unit, counted again on each of one or two CPUs.
typedef struct {
  Context *context;
  const Plan *plan;
  const TestedCpus *cpus;
  uint64_t unit;
  int count, places[2];
  atomic_int taken;
  int finished;      // a bit for each of the places
  uint128 values[2]; // in the order of the places
} Retrial;

// This runs on the thread that will count the unit, and moves that to the next of the CPUs.
static bool take_on_next_cpu(void *state, const atomic_bool *stop, uint64_t *unit) {
  (void)stop;
  Retrial *retrial = state;
  int turn = retrial->taken++;
  *unit = retrial->unit;
  return turn < retrial->count &&
         topology_pin(retrial->cpus->topology, NQ_BIND_THREADS, retrial->places[turn]);
}

static void keep_value(void *data, const UnitResult *result) {
  Retrial *retrial = data;
  for (int i = 0; i < retrial->count; i++)
    if (result->cpu == retrial->cpus->at[retrial->places[i]].number) {
      retrial->values[i] = result->value;
      retrial->finished |= 1 << i;
    }
}

static bool is_not_stopped(void *data, Finished done) {
  (void)done;
  return progress_report(&((Retrial *)data)->context->progress, 0);
}

// False unless each of the CPUs gave a value.
static bool run_retrial(Retrial *retrial, bool by_second_method) {
  Job job = {.plan = retrial->plan,
             .recount = by_second_method,
             .unshared = true,
             .source = {take_on_next_cpu, retrial, (uint64_t)retrial->count},
             .observer = {keep_value, is_not_stopped, retrial}};
  count_job(retrial->context, job, &(Outcome){0});
  return retrial->finished == (1 << retrial->count) - 1;
}

// Each of the two ways to decide gives the side of the dispute that is wrong, or this.
enum { UNDECIDED = -1 };

// A third witness outvotes the CPU that it differs from.
static int outvoted_side(Retrial *retrial, const UnitResult dispute[2]) {
  const TestedCpus *cpus = retrial->cpus;
  int one = cpus->at[retrial->places[0]].witness, other = cpus->at[retrial->places[1]].witness;
  int place = 0;
  while (place < cpus->count &&
         (cpus->at[place].witness == one || cpus->at[place].witness == other))
    place++;
  if (place == cpus->count) return UNDECIDED;
  Retrial vote = {retrial->context, retrial->plan, cpus, retrial->unit, 1, .places = {place}};
  if (!run_retrial(&vote, false)) return UNDECIDED;
  if (vote.values[0] == dispute[0].value) return 1;
  return vote.values[0] == dispute[1].value ? 0 : UNDECIDED;
}

// A fault may repeat, and may spoil the second method too, so neither CPU can judge the other. Each
// counts the unit by that method, and the one that then contradicts itself is wrong.
static int inconsistent_side(Retrial *retrial, const UnitResult dispute[2]) {
  if (!run_retrial(retrial, true)) return UNDECIDED;
  bool first_holds = retrial->values[0] == dispute[0].value;
  bool second_holds = retrial->values[1] == dispute[1].value;
  if (first_holds == second_holds) return UNDECIDED;
  return first_holds ? 1 : 0;
}

nq_status settle_dispute(Context *context, const Plan *plan, const TestedCpus *cpus,
                         const UnitResult dispute[2], Findings *findings) {
  const UnitResult *one = &dispute[0], *other = &dispute[1];
  if (one->cpu == other->cpu) {
    findings->has_culprit = true;
    findings->culprit = one->cpu;
    return failure(context, NQ_ERROR_CHECK,
                   "on CPU %d, unit %" PRIu64 " came to %s and then to %s" UNSOUND, one->cpu,
                   one->unit, decimal(one->value).text, decimal(other->value).text);
  }
  context_note(context, "two counts of unit %" PRIu64 " differ; finding out which is wrong",
               one->unit);
  Retrial retrial = {
      context,   plan, cpus,
      one->unit, 2,    .places = {place_of_cpu(cpus, one->cpu), place_of_cpu(cpus, other->cpu)}};
  int wrong = outvoted_side(&retrial, dispute);
  if (wrong == UNDECIDED) wrong = inconsistent_side(&retrial, dispute);
  if (wrong != UNDECIDED)
    return blame_cpu(context, findings, &dispute[wrong], dispute[1 - wrong].value);
  return failure(context, NQ_ERROR_CHECK,
                 "CPUs %d and %d gave %s and %s for unit %" PRIu64
                 ", and the recount %s which is wrong" UNSOUND,
                 one->cpu, other->cpu, decimal(one->value).text, decimal(other->value).text,
                 one->unit,
                 context->progress.stopped ? "was stopped before it told" : "does not tell");
}
