// What steers a random filling of a subboard, row by row, towards the usual solutions. A poor guide
// makes estimates less precise, and never biased.
#ifndef NQ_SEARCH_GUIDE_H
#define NQ_SEARCH_GUIDE_H

#include "run/context.h"
#include "search/subboard.h"

enum { GUIDE_MAX_STAGES = 32, GUIDE_BLOCK = 16 };

// From one edge to the other is far the best on an even board. On an uneven one it pays to start
// where the choice is least.
typedef enum { ORDER_DOWN, ORDER_FEWEST_SQUARES, ORDER_UP, ROW_ORDERS } RowOrder;

// Queens are placed in turns. After each stage, the partial fillings can be compared.
typedef struct {
  const Subboard *subboard;
  double *factor; // of each line, in the mean-field fit
  RowOrder row_order;
  int *order;       // the row of each turn, as its place in the subboard
  int *rows;        // the same, on the board
  int width;        // N, rounded up to whole blocks
  uint8_t *weights; // `width` for each turn: the odds of each column, and 0 if its square is unsafe
  int stages;
  int stage_end[GUIDE_MAX_STAGES]; // in turns
  // A partial filling's look-ahead is the logarithm of about how many ways it can be finished, give
  // or take a constant. This is what each line that it holds adds to that, after each stage.
  float *look_ahead;
  size_t bytes;
} Guide;

// In ORDER_DOWN. Whatever the status, it is to be released.
nq_status guide_init(Guide *guide, Context *context, const Subboard *subboard);
nq_status guide_reorder(Guide *guide, Context *context, RowOrder order);
void guide_release(Guide *guide);

#endif
