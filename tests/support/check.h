// cmocka, after the headers that it expects its users to include.
#ifndef NQ_TESTS_SUPPORT_CHECK_H
#define NQ_TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// Defines a test that has no use for cmocka's state.
#define TEST(name) static void name(__attribute__((unused)) void **state)

#endif
