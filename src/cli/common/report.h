// How the programs speak and end: exit codes, one-line messages and checked output.
#ifndef NQ_CLI_COMMON_REPORT_H
#define NQ_CLI_COMMON_REPORT_H

#include <stddef.h>

#include "base/list.h"
#include "base/wording.h"

typedef enum {
  EXIT_DONE = 0,
  EXIT_CHECK_FAILED = 1,
  EXIT_USAGE = 2,
  EXIT_INCOMPLETE = 3,
  EXIT_SYSTEM = 4,
} ExitCode;

// Names the program in every later message.
void report_as(const char *program);

// One line on standard error, "program: message". Control characters are shown as '?'.
PRINTF_LIKE(1) void note(const char *format, ...);
// The same, then exit.
PRINTF_LIKE(2) _Noreturn void fail(ExitCode code, const char *format, ...);

// printf and fflush on standard output. A failed write ends the program with EXIT_SYSTEM.
PRINTF_LIKE(1) void print(const char *format, ...);
void print_bytes(const char *bytes, size_t length);
void print_flush(void);

// Passes on the result of an allocation, or ends the program with EXIT_SYSTEM if it is null.
__attribute__((returns_nonnull)) void *allocated(void *memory);

// The same for LIST_ADD.
#define APPEND(list, item) allocated(LIST_ADD(list, item) ? (list) : NULL)

#endif
