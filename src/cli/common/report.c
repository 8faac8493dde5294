#include "cli/common/report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *program_name = "nq";

void report_as(const char *program) { program_name = program; }

// No allocation, as running out of memory is reported here too. The line holds two long paths.
__attribute__((format(printf, 1, 0))) static void say(const char *format, va_list values) {
  char line[10000];
  vsnprintf(line, sizeof line, format, values);
  char *to = line;
  for (const char *at = line; *at; at++) {
    bool is_c1 =
        at[0] == '\xc2' && (at[1] & 0xe0) == 0x80; // U+0080 to U+009F, which terminals obey
    *to++ = *(is_c1 || (unsigned char)*at < ' ' || *at == '\x7f' ? "?" : at);
    at += is_c1;
  }
  *to = 0;
  fprintf(stderr, "%s: %s\n", program_name, line);
}

void note(const char *format, ...) {
  va_list values;
  va_start(values, format);
  say(format, values);
  va_end(values);
}

void fail(ExitCode code, const char *format, ...) {
  va_list values;
  va_start(values, format);
  say(format, values);
  va_end(values);
  exit((int)code);
}

static _Noreturn void fail_to_print(void) {
  fail(EXIT_SYSTEM, "cannot write to standard output: %s", strerror(errno));
}

void print(const char *format, ...) {
  va_list values;
  va_start(values, format);
  int written = vprintf(format, values);
  va_end(values);
  if (written < 0) fail_to_print();
}

void print_bytes(const char *bytes, size_t length) {
  if (fwrite_unlocked(bytes, 1, length, stdout) != length) fail_to_print();
}

void print_flush(void) {
  if (fflush(stdout) != 0 || ferror(stdout)) fail_to_print();
}

void *allocated(void *memory) {
  if (!memory) fail(EXIT_SYSTEM, "out of memory");
  return memory;
}
