// Option values that the commands on records share.
#ifndef NQ_CLI_COUNT_RECORD_OPTIONS_H
#define NQ_CLI_COUNT_RECORD_OPTIONS_H

#include "base/list.h"
#include "cli/common/options.h"

typedef LIST_OF(const char *) Paths;

void add_path(Paths *paths, const char *path);

TakeValue take_shard; // Shard
TakeValue take_path;  // Paths, for an option that is repeatable

#endif
