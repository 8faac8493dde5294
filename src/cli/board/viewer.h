// The full-screen viewer behind `watch`. It is viewer.c where ncurses is, and no_viewer.c
// elsewhere.
#ifndef NQ_CLI_BOARD_VIEWER_H
#define NQ_CLI_BOARD_VIEWER_H

#include "cli/common/problem_options.h"

enum { MAX_DELAY_MS = 60000 };

typedef struct {
  ProblemOptions problem;
  int n; // 0 to ask
  int delay_ms;
  bool search;
} ViewerSettings;

// Returns when the user quits, with the terminal as it was.
void run_viewer(ViewerSettings *settings);

#endif
