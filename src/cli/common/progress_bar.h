// Progress on standard error: a bar on a terminal, and a line now and then elsewhere.
#ifndef NQ_CLI_COMMON_PROGRESS_BAR_H
#define NQ_CLI_COMMON_PROGRESS_BAR_H

#include <stdbool.h>

typedef enum { PROGRESS_AUTO, PROGRESS_ON, PROGRESS_OFF } ProgressMode;

typedef struct {
  bool enabled, on_terminal;
  double due;                   // when it may next be shown
  double start, start_fraction; // at the first update; a resumed count does not start from 0
  double shown;                 // the percentage last shown, or -1
} ProgressBar;

ProgressBar bar_new(ProgressMode mode);
void bar_update(ProgressBar *bar, double fraction);
// Takes the bar away, so that a message can be written.
void bar_clear(ProgressBar *bar);

#endif
