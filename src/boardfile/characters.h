// Classes of characters, the same in every locale, and the symbols for squares.
#ifndef NQ_BOARDFILE_CHARACTERS_H
#define NQ_BOARDFILE_CHARACTERS_H

#include <string.h>

#include "boardfile/options.h"

#define SPACES " \t"
#define FILLER " \t,;" // all that a line with nothing on it may hold
#define DIGITS "0123456789"
#define OPENERS "[({"
#define CLOSERS "])}"
#define QUOTES "\"'"
#define COMMENT_SIGNS "#%$"

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_letter(char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; }
static inline bool is_in_name(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
static inline bool is_among(char c, const char *set) { return c && strchr(set, c); }
static inline const char *past(const char *at, const char *set) { return at + strspn(at, set); }

// If the text starts with one of these words, in either letter case, returns where it ends there.
// The words have a space between them.
static inline const char *past_word(const char *at, const char *words) {
  for (size_t length; is_letter(*at) && *words; words += length + (words[length] == ' ')) {
    length = strcspn(words, " ");
    if (strncasecmp(at, words, length) == 0 && !is_in_name(at[length])) return at + length;
  }
  return NULL;
}

// A character past ASCII runs on through UTF-8's continuation bytes.
static inline int character_bytes(const char *at) {
  int length = 1;
  while (length < 4 && (at[length] & 0xc0) == 0x80) length++;
  return length;
}

// With both quotes. 0 if the line does not close it.
static inline size_t string_bytes(const char *quote) {
  const char *at = quote + 1;
  while (*at && *at != *quote) at += 1 + (at[0] == '\\' && at[1]);
  return *at ? (size_t)(at + 1 - quote) : 0;
}

typedef struct {
  int length; // in bytes; 0 for no symbol
  int marks;
} Symbol;

Symbol legend_symbol(const Legend *legend, const char *text);
// The legend's, or else a usual one. Digits are left out, as they may be labels or columns too.
Symbol symbol_at(const Legend *legend, const char *text);
// The marks of a number that is taken for a square.
int number_marks(const Legend *legend, int number);
enum { NO_SQUARE = -1 };

#endif
