// The values that options take. Nothing is rounded, clamped or read only in part.
#include "cli/common/options.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool scan_number(const char **text, long long *number) {
  if (!isdigit((unsigned char)**text)) return false;
  char *end;
  errno = 0;
  *number = strtoll(*text, &end, 10);
  *text = end;
  return errno == 0;
}

bool parse_number(const char *text, long long *number) {
  return scan_number(&text, number) && !*text;
}

bool parse_pair(const char *text, const char *separator, long long *first, long long *second) {
  size_t length = strlen(separator);
  return scan_number(&text, first) && strncmp(text, separator, length) == 0 &&
         parse_number(text + length, second);
}

void reject_value(const Option *option, const char *text, const char *expected) {
  fail(EXIT_USAGE, "--%s '%s': expected %s", option->name, text, expected);
}

void take_flag(const Option *option, const char *text, void *field) {
  (void)option, (void)text;
  *(bool *)field = true;
}

void take_text(const Option *option, const char *text, void *field) {
  if (!*text) reject_value(option, text, option->value);
  *(const char **)field = text;
}

static long long number_in_range(const Option *option, const char *text) {
  long long number;
  if (parse_number(text, &number) && number >= option->min && number <= option->max) return number;
  char range[80];
  snprintf(range, sizeof range,
           option->max == LLONG_MAX ? "a whole number, %lld or more"
                                    : "a whole number from %lld to %lld",
           option->min, option->max);
  reject_value(option, text, range);
}

void take_int(const Option *option, const char *text, void *field) {
  *(int *)field = (int)number_in_range(option, text);
}

void take_long(const Option *option, const char *text, void *field) {
  *(long long *)field = number_in_range(option, text);
}

// 0 for a unit of time that is not known.
static double seconds_in(const char *unit) {
  static const struct {
    const char *name;
    double seconds;
  } units[] = {{"", 1}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
  for (size_t i = 0; i < sizeof units / sizeof *units; i++)
    if (strcmp(unit, units[i].name) == 0) return units[i].seconds;
  return 0;
}

void take_seconds(const Option *option, const char *text, void *field) {
  char *unit;
  double number = strtod(text, &unit), seconds = number * seconds_in(unit);
  bool decimal = unit == text + strspn(text, "0123456789.eE+-");
  if (!decimal || !isfinite(seconds) || seconds <= 0)
    reject_value(option, text,
                 "a number of seconds above 0, or a time such as 90s, 30m, 12h or 2d");
  *(double *)field = seconds;
}

// For nothing or "B", 0. For "K", "KB" or "KiB", 1, and so on. -1 for anything else.
static int power_of_1024(const char *unit) {
  static const char letters[] = "KMGT";
  if (!*unit || strcasecmp(unit, "B") == 0) return 0;
  const char *letter = strchr(letters, toupper((unsigned char)*unit++));
  bool ends = !*unit || strcasecmp(unit, "B") == 0 || strcasecmp(unit, "iB") == 0;
  return letter && ends ? (int)(letter - letters) + 1 : -1;
}

void take_bytes(const Option *option, const char *text, void *field) {
  const char *unit = text;
  long long number = 0;
  int power = scan_number(&unit, &number) ? power_of_1024(unit) : -1;
  if (power < 0 || number == 0 ||
      __builtin_mul_overflow(number, 1LL << 10 * power, (size_t *)field))
    reject_value(option, text, "a whole number above 0 with K, M, G or T, such as 512M or 8G");
}

void take_choice(const Option *option, const char *text, void *field) {
  const char *choice = option->value;
  for (int index = 0; *choice; index++) {
    size_t length = strcspn(choice, "|");
    if (length == strlen(text) && strncmp(choice, text, length) == 0) {
      *(int *)field = index;
      return;
    }
    choice += length + (choice[length] == '|');
  }
  reject_value(option, text, option->value);
}
