// These put numbers into the words that messages use.
#ifndef NQ_BASE_WORDING_H
#define NQ_BASE_WORDING_H

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

// Gives the ending of a noun that follows this number.
static inline const char *plural(long long count) { return count == 1 ? "" : "s"; }

// It rounds down to a tenth of a per cent, so that 100 means finished.
double percent(double fraction);

typedef struct {
  char text[32];
} Percentage;

// Gives the same as text. A long count's first days are under 1%, and get two significant digits.
Percentage percentage(double fraction);

typedef struct {
  char text[32];
} Duration;

// Gives a time in the unit that suits it, as "42 s" or "3.5 days".
Duration duration(double seconds);

#endif
