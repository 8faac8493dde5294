// The parts of nqueens.h that only look something up.
#include "nqueens.h"

#include <string.h>

#include "api/request.h"
#include "count/published.h"

const char *nq_version(void) { return NQ_VERSION; }

const char *nq_status_message(nq_status status) {
  static const char *const messages[] = {
      [NQ_OK] = "success",
      [NQ_STOPPED] = "stopped before the end",
      [NQ_ERROR_ARGUMENT] = "a null pointer, an unknown name or a value out of range",
      [NQ_ERROR_SIZE] = "the board size is out of range",
      [NQ_ERROR_KERNEL] = "this CPU cannot run that kernel",
      [NQ_ERROR_MEMORY] = "out of memory",
      [NQ_ERROR_SYSTEM] = "the threads could not be started or pinned",
      [NQ_ERROR_CHECK] = "an internal check failed, so the count was discarded",
      [NQ_ERROR_MOVE] = "the square is taken or attacked, or has no queen to remove",
      [NQ_ERROR_FILE] = "a file cannot be opened, read or written",
      [NQ_ERROR_CONTENT] = "a file does not hold what is needed",
      [NQ_INCOMPLETE] = "the records lack some units",
      [NQ_NO_SOLUTION] = "there is no solution",
  };
  return (size_t)status < sizeof messages / sizeof *messages ? messages[status] : "unknown status";
}

char *nq_decimal(nq_uint128 count, char *text) {
  if (!text) return NULL;
  return memcpy(text, decimal((uint128)count.high << 64 | count.low).text, NQ_DECIMAL_SIZE);
}

nq_status nq_published(int n, nq_sequence sequence, nq_published_count *published) {
  if (!published || (unsigned)sequence > NQ_SEQUENCE_QUARTER_TURN) return NQ_ERROR_ARGUMENT;
  uint128 count;
  if (!published_count((Sequence)sequence, n, &count)) return NQ_ERROR_SIZE;
  const char *standing = sequence == NQ_SEQUENCE_TOTAL ? published_standing(n) : "published";
  *published = (nq_published_count){public_count(count), standing};
  return NQ_OK;
}
