#include "cli/common/progress_bar.h"

#include <poll.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/wording.h"

enum { BAR_CELLS = 30, LINE_WIDTH = 64 };

#define QUIET_SECONDS 1.0
#define BAR_INTERVAL 0.2
#define LINE_INTERVAL 1.0

ProgressBar bar_new(ProgressMode mode) {
  bool on_terminal = isatty(STDERR_FILENO);
  return (ProgressBar){.enabled = mode == PROGRESS_ON || (mode == PROGRESS_AUTO && on_terminal),
                       .on_terminal = on_terminal,
                       .due = mode == PROGRESS_ON ? 0 : wall_seconds() + QUIET_SECONDS,
                       .shown = -1};
}

// A reader that has stalled or gone must not hold up saving and stopping, so it gets nothing.
static bool can_write(void) {
  struct pollfd stream = {.fd = STDERR_FILENO, .events = POLLOUT};
  return poll(&stream, 1, 0) == 1 && stream.revents == POLLOUT;
}

// A line that wrapped could not be drawn over.
static int line_width(void) {
  struct winsize window;
  bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
  return known && window.ws_col <= LINE_WIDTH ? window.ws_col - 1 : LINE_WIDTH;
}

static void draw_bar(const char *figures, double fraction) {
  char bar[BAR_CELLS + 1] = "", line[2 * LINE_WIDTH];
  for (int cell = 0; cell < BAR_CELLS; cell++)
    bar[cell] = cell + 1 <= fraction * (double)BAR_CELLS ? '#' : '-';
  snprintf(line, sizeof line, "[%s] %s", bar, figures);
  int width = line_width();
  fprintf(stderr, "\r%-*.*s", width, width, width < LINE_WIDTH ? figures : line);
}

static void show(const ProgressBar *bar, double fraction, double now) {
  char figures[LINE_WIDTH];
  int length = snprintf(figures, sizeof figures, "%5.1f%%", percent(fraction));
  double gained = fraction - bar->start_fraction;
  if (gained > 0 && fraction < 1)
    snprintf(figures + length, sizeof figures - (size_t)length, ", %s left",
             duration((now - bar->start) / gained * (1 - fraction)).text);
  if (bar->on_terminal)
    draw_bar(figures, fraction);
  else
    fprintf(stderr, "%s\n", figures);
}

void bar_update(ProgressBar *bar, double fraction) {
  if (!bar->enabled) return;
  double now = wall_seconds();
  if (bar->start == 0) {
    bar->start = now;
    bar->start_fraction = fraction;
  }
  bool due = now >= bar->due;
  if (!bar->on_terminal) due = (due || fraction >= 1) && percent(fraction) > bar->shown;
  if (!due || !can_write()) return;
  show(bar, fraction, now);
  bar->shown = percent(fraction);
  bar->due = now + (bar->on_terminal ? BAR_INTERVAL : LINE_INTERVAL);
}

void bar_clear(ProgressBar *bar) {
  if (!bar->on_terminal || bar->shown < 0) return;
  fprintf(stderr, "\r%*s\r", line_width(), "");
  bar->shown = -1;
}
