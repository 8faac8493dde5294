#include "record/resume.h"

#include <inttypes.h>

#include "engine/signature.h"
#include "record/trial.h"

typedef struct {
  Context *context;
  RecordFile *record;
  QueueCost cost;
} Resumption;

static void collect(void *data, const UnitResult *result) {
  record_unit(((Resumption *)data)->record, result);
}

static double share_after(const Resumption *run, Finished done) {
  return share_done(run->cost.skipped + done.cost, run->cost.skipped + run->cost.left);
}

static bool watch(void *data, Finished done) {
  const Resumption *run = data;
  return record_save(run->record) &&
         progress_report(&run->context->progress, share_after(run, done));
}

// The claims on a unit are in the order of their files, and the record's own come last.
static uint64_t units_only_in_others(const Ledger *ledger, Shard shard, unsigned own) {
  uint64_t count = 0;
  for (Claims claims = {0}; claims_next(&ledger->claims, &claims);)
    count += shard_holds(shard, claim_unit(*claims.first)) &&
             ledger_entry(ledger, claims.end[-1]).file != own;
  return count;
}

static nq_status take_stock(Records *records, Resumed *resumed) {
  resumed->skipped = units_only_in_others(&records->ledger, resumed->shard, last_file(records));
  return records_cover(records, resumed->shard, &resumed->coverage);
}

static nq_status count_rest(Records *records, RecordFile *record, Resumed *resumed) {
  Context *context = records->context;
  const Plan *plan = &records->plan;
  Coverage *coverage = &resumed->coverage;
  uint8_t *recorded = coverage->done ? ledger_unit_set(&records->ledger) : NULL;
  if (coverage->done && !recorded) return NQ_ERROR_MEMORY;
  ledger_free(&records->ledger);
  UnitQueue queue = {plan->units, resumed->shard, recorded, .skipped = coverage->done};
  Resumption run = {context, record, queue_cost(&queue, plan, COST_SAMPLE)};
  Job job = {.plan = plan,
             .sums = records->sums,
             .source = queue_source(&queue),
             .observer = {collect, watch, &run}};
  Outcome fresh;
  nq_status status = count_job(context, job, &fresh);
  free(recorded);
  progress_advance(&context->progress, share_after(&run, fresh.done));
  coverage->done += fresh.done.units;
  bool sound =
      wide_add(&coverage->sum, fresh.sum) && (status != NQ_OK || coverage->done == coverage->size);
  return sound ? status : NQ_ERROR_CHECK;
}

nq_status resume_shard(Records *records, RecordFile *record, Shard shard, Resumed *resumed) {
  Context *context = records->context;
  const Plan *plan = &records->plan;
  const Header *header = &records->ledger.header;
  Coverage *coverage = &resumed->coverage;
  report_engine(context, plan->engine);
  *resumed = (Resumed){.shard = shard};
  nq_status status = take_stock(records, resumed);
  if (status != NQ_OK || (!record->is_blank && coverage->done == coverage->size)) return status;
  RunPurpose purpose = {shard, .kernel = kernel_name_for(plan->engine, &context->machine)};
  status = plan_signature(plan, &purpose.signature);
  if (status == NQ_OK) status = record_prepare(record, header);
  if (status != NQ_OK) return status;

  record_start_run(record, header, purpose);
  if (records->ledger.doubted.count) {
    status = try_this_machine(records, record, shard, &coverage->done);
    if (status == NQ_OK) status = take_stock(records, resumed);
  }
  if (status == NQ_OK) status = count_rest(records, record, resumed);
  resumed->fresh = record->run.units;
  record_end_run(record, context->report.threads);
  return status;
}

static nq_status check_own_choice(const Records *records, Choice choice) {
  Context *context = records->context;
  const Plan *plan = &records->plan;
  const char *path = records->paths.at[records->ledger.header_file];
  if (choice.rules && choice.rules != plan->rules)
    return failure(context, NQ_ERROR_CONTENT,
                   "%s was begun on plan %s; drop %splan, or name another file", path,
                   plan->rules->name, option_prefix(context));
  if (choice.engine && choice.engine != plan->engine)
    return failure(context, NQ_ERROR_CONTENT,
                   "%s was begun with the %s engine; drop %sengine %s, or name another file", path,
                   plan->engine->name, option_prefix(context), choice.engine->name);
  return NQ_OK;
}

// Sets up the plan of the records read so far, unless they do not suit the assignment.
static nq_status follow_records(Records *records, const Assignment *assignment) {
  nq_status status = records_check_problem(records, &assignment->problem, assignment->kind);
  if (status == NQ_OK) status = records_check_sound(records);
  if (status == NQ_OK)
    status = records->plan.rules ? records_check_signatures(records) : records_find_plan(records);
  return status == NQ_OK ? check_own_choice(records, assignment->choice) : status;
}

static nq_status begin_plan(Records *records, const Assignment *assignment) {
  Plan *plan = &records->plan;
  const Problem *problem = &assignment->problem;
  Choice choice = choice_for_count(assignment->choice, problem, kind_has_squares(assignment->kind));
  nq_status status = plan_build(plan, choice, problem);
  if (status != NQ_OK) return status;
  records->ledger.header = header_of_plan(plan, assignment->kind);
  if (plan->units <= UINT64_C(1) << RECORD_UNIT_BITS) return status;
  return failure(records->context, NQ_ERROR_CONTENT,
                 "plan %s has %" PRIu64 " units here, and a record holds at most 2^%d",
                 plan->rules->name, plan->units, RECORD_UNIT_BITS);
}

// Leaving out --shard by mistake may turn a day's work into years, so the user is told.
static void note_if_widened(const Records *records) {
  Shard begun = common_shard(&records->ledger, last_file(records));
  if (begun.count > 1 && ledger_units(&records->ledger) < records->plan.units)
    context_note(records->context,
                 "%s was begun with %sshard %" PRIu32 "/%" PRIu32
                 "; without that, all the other shards are counted too",
                 records->paths.at[last_file(records)], option_prefix(records->context),
                 begun.index, begun.count);
}

static nq_status load_own(Records *records, RecordFile *record, const Assignment *assignment) {
  nq_status status = record_load(record, &records->ledger, last_file(records), NULL);
  if (status != NQ_OK) return status;
  if (record->is_blank) return records->ledger.has_header ? NQ_OK : begin_plan(records, assignment);
  status = ledger_settle(&records->ledger);
  if (status == NQ_OK) status = refuse_audit_record(records, last_file(records));
  return status == NQ_OK ? follow_records(records, assignment) : status;
}

nq_status resume_record(Records *records, const Assignment *assignment, Resumed *resumed) {
  *resumed = (Resumed){0};
  unsigned own = last_file(records);
  // The other records are read first, so that no file is created if they are at fault.
  nq_status status = records_read(records, own, RECORD_READ);
  if (status == NQ_OK && records->ledger.has_header) status = follow_records(records, assignment);
  RecordFile record;
  if (status == NQ_OK)
    status = record_open(&record, records->context, records->paths.at[own], RECORD_CREATE);
  if (status != NQ_OK) return status;
  status = load_own(records, &record, assignment);
  if (status == NQ_OK && !assignment->shard.count) note_if_widened(records);
  Shard shard = assignment->shard.count ? assignment->shard : WHOLE_PLAN;
  if (status == NQ_OK) status = resume_shard(records, &record, shard, resumed);
  return record_close(&record, status);
}
