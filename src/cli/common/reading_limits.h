// Holds the reading of a board file to --time-limit and --memory.
#ifndef NQ_CLI_COMMON_READING_LIMITS_H
#define NQ_CLI_COMMON_READING_LIMITS_H

#include "cli/common/session.h"

// From the deadline on, a call that waits for a silent pipe fails with EINTR. The context stops the
// reader at either limit.
Context reading_limits_start(const SessionOptions *limits);
// Ends the program if one of the limits stopped the reading.
void reading_limits_end(const SessionOptions *limits, const char *file_name, bool was_stopped);

#endif
