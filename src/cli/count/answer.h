// Printing a finished count, and JSON.
#ifndef NQ_CLI_COUNT_ANSWER_H
#define NQ_CLI_COUNT_ANSWER_H

#include <jansson.h>

#include "api/questions.h"
#include "cli/common/session.h"

typedef enum { PRINT_COUNT, PRINT_SIZE_AND_COUNT, PRINT_JSON } AnswerForm;

// Returns EXIT_CHECK_FAILED, after printing, if the answer contradicts a published value. For
// merged records there is no `question`, and `confirmed` is the number of their confirmed units.
ExitCode print_answer(const CountQuestion *question, const CountAnswer *answer,
                      const nq_report *report, uint64_t confirmed, AnswerForm form);
// session_check(), which can tell that the total was there and only the symmetric counts were not.
void check_count(Session *session, const CountAnswer *answer, nq_status status);

// Takes the value over. Here and below, null means that memory ran out.
void append_json(json_t *array, json_t *value);
// Prints the object on a line and frees it.
void print_json(json_t *object);
// The same with this many significant digits in a number, in place of six.
void print_json_to(int digits, json_t *object);

#endif
