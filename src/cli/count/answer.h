// A finished count: comparing it with what is published, and printing it.
#ifndef NQ_CLI_COUNT_ANSWER_H
#define NQ_CLI_COUNT_ANSWER_H

#include <jansson.h>

#include "cli/common/session.h"
#include "count/published.h"

typedef struct {
  Problem problem; // of a board that is too large for one, only the size
  uint128 total;
  uint128 *columns;         // optional
  uint128 *squares;         // optional; row by row
  const Symmetry *symmetry; // optional; the count printed is then that of unique solutions
  const char *engine, *kernel;
  int threads;
  double seconds;
  uint64_t confirmed; // units, of merged records
} Answer;

typedef enum { PRINT_COUNT, PRINT_SIZE_AND_COUNT, PRINT_JSON } AnswerForm;

// EXIT_CHECK_FAILED, after printing, if it contradicts a published value.
ExitCode print_answer(const Answer *answer, AnswerForm form);

// False, with a note that names `source`, if another value is published.
bool agrees_with_published(Sequence sequence, int n, uint128 count, const char *source);

// Counts the symmetric solutions, and ends the program if they show the total to be wrong.
Symmetry checked_symmetry(Session *session, int n, uint128 total);

// Prints the object on a line and frees it. Null means that memory ran out.
void print_json(json_t *object);
// The same with this many significant digits in a number, in place of six.
void print_json_to(int digits, json_t *object);

#endif
