/* libnqueens: exact counts of N-Queens solutions.
 *
 * Rows and columns count from 0. The library never prints or exits and keeps no global settings,
 * so any function may be called from several threads at once on different objects. */
#ifndef NQUEENS_H
#define NQUEENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define NQ_VERSION "1.0.0"

#if defined(__GNUC__)
#define NQ_API __attribute__((visibility("default")))
#else
#define NQ_API
#endif

/* ---- Status ---- */

typedef enum nq_status {
  NQ_OK = 0,
  NQ_STOPPED = 1,        /* a callback asked to stop; there is no total */
  NQ_ERROR_ARGUMENT = 2, /* a null pointer, an unknown name or a value out of range */
  NQ_ERROR_SIZE = 3,     /* the board size is outside the engine's range */
  NQ_ERROR_KERNEL = 4,   /* this CPU cannot run the kernel */
  NQ_ERROR_MEMORY = 5,
  NQ_ERROR_SYSTEM = 6, /* threads could not be started or pinned, or I/O failed */
  NQ_ERROR_CHECK = 7   /* an internal check failed, so the count was discarded */
} nq_status;

#ifdef __cplusplus
}
#endif

#endif
