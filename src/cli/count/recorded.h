// Counts that are kept in a record: --record and --shard. Unless finished, they end the program.
#ifndef NQ_CLI_COUNT_RECORDED_H
#define NQ_CLI_COUNT_RECORDED_H

#include "cli/count/session.h"
#include "run/units.h"

// A null engine means the record's own, or the fastest for a new record.
uint128 count_recorded(Session *session, const Engine *engine, const Problem *problem,
                       const char *path);
void count_shard(Session *session, const Engine *engine, const Problem *problem, const char *path,
                 Shard shard);

#endif
