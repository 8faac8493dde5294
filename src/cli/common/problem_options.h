// The options that say which board is meant: its size, --place, --block, and --board with what
// helps to read it.
#ifndef NQ_CLI_COMMON_PROBLEM_OPTIONS_H
#define NQ_CLI_COMMON_PROBLEM_OPTIONS_H

#include "api/questions.h"
#include "cli/common/session.h"

typedef struct {
  Square square;
  const char *text; // as typed
} NamedSquare;

typedef LIST_OF(NamedSquare) SquareList;

// Starts zeroed.
typedef struct {
  const char *size; // as typed; null if it was not
  const char *board;
  BoardFileOptions reading;
  SquareList placed, blocked;
  Position file;                // what --board holds, once the sizes have been asked for
  const SessionOptions *limits; // optional; its --time-limit and --memory hold for the reading
} ProblemOptions;

// All but the size. Sizes differ between commands, so each words its own SIZE_OPTION.
extern const Option constraint_options[];
#define SIZE_OPTION(text)                                                                          \
  { "size", "N", text, take_text, offsetof(ProblemOptions, size), .letter = 'n' }

typedef struct {
  int first, last;
  bool is_range; // written as A..B, even if A = B
} SizeRange;

// The sizes meant by -n, by the command's first operand, or by --board, which is read here; 8 by
// default. Call one of these once, after parsing. Like all below, they end the program on a
// mistake.
SizeRange requested_sizes(ProblemOptions *options, const Arguments *arguments, int max_size);
int requested_size(ProblemOptions *options, const Arguments *arguments, int max_size);

bool constraints_given(const ProblemOptions *options);

// Returns the board of size n with every constraint on it, which the caller frees. It takes a board
// file's position out of the options, since that has only one size.
Position requested_position(ProblemOptions *options, int n);

// False, with no note, unless the placed queens already rule out every solution.
bool note_clash(const Position *position);
// With that cause, if it is the cause.
void note_no_solution(const Position *position);

void problem_options_free(ProblemOptions *options);

// Visits the boards of a --board file that may hold many, each with every constraint on it. It
// takes the place of asking for sizes.
void visit_requested_boards(ProblemOptions *options, VisitBoard *visit, void *data);

#endif
