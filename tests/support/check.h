// cmocka, after the headers that it expects its users to include.
#ifndef NQ_TESTS_SUPPORT_CHECK_H
#define NQ_TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

// Defines a test that has no use for cmocka's state.
#define TEST(name) static void name(__attribute__((unused)) void **state)

// Whether to run the slow form of a test.
static inline bool slow_tests(void) {
  const char *value = getenv("NQ_SLOW_TESTS");
  return value && *value;
}

#endif
