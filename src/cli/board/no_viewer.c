#include "cli/board/viewer.h"

void run_viewer(ViewerSettings *settings) {
  (void)settings;
  fail(EXIT_USAGE, "watch was left out of this build; install libncurses-dev and build again");
}
