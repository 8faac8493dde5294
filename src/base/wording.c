#include "base/wording.h"

#include <math.h>
#include <stdio.h>

#include "nqueens.h"

double percent(double fraction) { return floor(fraction * 1000) / 10; }

Percentage percentage(double fraction) {
  int decimals = fraction > 0 && fraction < 0.01 ? 1 - (int)floor(log10(fraction * 100)) : 1;
  Percentage result;
  snprintf(result.text, sizeof result.text, "%.*f%%", decimals,
           decimals > 1 ? fraction * 100 : percent(fraction));
  return result;
}

Duration duration(double seconds) {
  static const struct {
    const char *name;
    double seconds;
  } units[] = {{"years", 31557600}, {"days", 86400}, {"h", 3600}, {"min", 60}, {"s", 1}};
  size_t unit = 0;
  while (units[unit].seconds > 1 && seconds < 2 * units[unit].seconds) unit++;
  double amount = seconds / units[unit].seconds;
  int decimals = amount < 1 ? 3 : amount < 100;
  Duration result;
  snprintf(result.text, sizeof result.text, "%.*f %s", decimals, amount, units[unit].name);
  return result;
}

const char *nq_status_message(nq_status status) {
  static const char *const messages[] = {
      [NQ_OK] = "success",
      [NQ_STOPPED] = "stopped before the end",
      [NQ_ERROR_ARGUMENT] = "a null pointer, an unknown name or a value out of range",
      [NQ_ERROR_SIZE] = "the board size is out of range",
      [NQ_ERROR_KERNEL] = "this CPU cannot run that kernel",
      [NQ_ERROR_MEMORY] = "out of memory",
      [NQ_ERROR_SYSTEM] = "the threads could not be started or pinned",
      [NQ_ERROR_CHECK] = "an internal check failed, so the count was discarded",
      [NQ_ERROR_MOVE] = "the square is taken or attacked, or has no queen to remove",
      [NQ_ERROR_FILE] = "a file cannot be opened, read or written",
      [NQ_ERROR_CONTENT] = "a file does not hold what is needed",
      [NQ_INCOMPLETE] = "the records lack some units",
      [NQ_NO_SOLUTION] = "there is no solution",
  };
  return (size_t)status < sizeof messages / sizeof *messages ? messages[status] : "unknown status";
}
