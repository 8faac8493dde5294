// What steers a random filling of a subboard, row by row, towards the usual solutions. A poor guide
// makes estimates less precise, and never biased.
#ifndef NQ_SEARCH_GUIDE_H
#define NQ_SEARCH_GUIDE_H

#include "run/driver.h"
#include "search/subboard.h"

enum { GUIDE_MAX_STAGES = 32, GUIDE_BLOCK = 16 };

// Queens are placed in turns. After each stage but the last, the partial fillings are compared.
typedef struct {
  const Subboard *subboard;
  int *order;       // the row of each turn, as its place in the subboard
  int *rows;        // the same, on the board
  int width;        // N, rounded up to whole blocks
  uint8_t *weights; // `width` for each turn: the odds of each column, and 0 if its square is unsafe
  int stages;
  int stage_end[GUIDE_MAX_STAGES]; // in turns. The turns after the last stage are the endgame
  // A partial filling's promise is the logarithm of about how many ways it can be finished, give or
  // take a constant. This is what each line that it holds adds to that, after each stage.
  float *promise;
  size_t bytes;
} Guide;

// Whatever the status, it is to be released.
nq_status guide_init(Guide *guide, Driver *driver, const Subboard *subboard);
void guide_release(Guide *guide);

#endif
