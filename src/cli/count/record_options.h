// Option values that the commands on records share.
#ifndef NQ_CLI_COUNT_RECORD_OPTIONS_H
#define NQ_CLI_COUNT_RECORD_OPTIONS_H

#include "cli/common/options.h"
#include "record/records.h"

typedef LIST_OF(const char *) PathList;

TakeValue take_shard; // Shard
TakeValue take_path;  // PathList, for an option that is repeatable

static inline Paths operand_paths(const Arguments *arguments) {
  return (Paths){(const char *const *)arguments->operands, (size_t)arguments->operand_count};
}

#endif
