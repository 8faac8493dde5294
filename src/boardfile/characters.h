// Classes of characters, the same in every locale, and the symbols for squares.
#ifndef NQ_BOARDFILE_CHARACTERS_H
#define NQ_BOARDFILE_CHARACTERS_H

#include <string.h>
#include <sys/param.h>

#include "base/wording.h"
#include "boardfile/options.h"

#define SPACES " \t"
#define FILLER " \t,;" // A line with nothing on it may hold these.
#define DIGITS "0123456789"
#define OPENERS "[({"
#define CLOSERS "])}"
#define QUOTES "\"'"
#define COMMENT_SIGNS "#%$"

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool is_letter(char c) { return (c | ' ') >= 'a' && (c | ' ') <= 'z'; }
static inline bool is_in_name(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
// Every character past ASCII counts as a letter, so that text may be in any script.
static inline bool is_in_word(char c) { return is_letter(c) || c & 0x80; }
static inline char lower_case(char c) { return is_letter(c) ? c | ' ' : c; }
static inline bool is_among(char c, const char *set) { return c && strchr(set, c); }
static inline const char *past(const char *at, const char *set) { return at + strspn(at, set); }

// Letter case is ignored. strncasecmp() would not do, as in a Turkish locale I is not i.
static inline bool same_letters(const char *text, const char *other, size_t length) {
  while (length && lower_case(*text) == lower_case(*other)) text++, other++, length--;
  return !length;
}

static inline bool starts_with(const char *text, const char *start) {
  return same_letters(text, start, strlen(start));
}

// If the text starts with one of these words, in either letter case, returns where it ends there.
// The words have a space between them.
static inline const char *past_word(const char *at, const char *words) {
  for (size_t length; is_letter(*at) && *words; words += length + (words[length] == ' ')) {
    length = strcspn(words, " ");
    if (same_letters(at, words, length) && !is_in_name(at[length])) return at + length;
  }
  return NULL;
}

// A character past ASCII runs on through UTF-8's continuation bytes.
static inline int character_bytes(const char *at) {
  int length = 1;
  while (length < 4 && (at[length] & 0xc0) == 0x80) length++;
  return length;
}

// How much of the text a message quotes: a few whole characters, up to the first of `stops`.
static inline int shown_bytes(const char *text, const char *stops) {
  int length = 0;
  while (length < 30 && text[length] && !is_among(text[length], stops))
    length += character_bytes(text + length);
  return length;
}

// The length with both quotes, or 0 if the line does not close the string.
static inline size_t string_bytes(const char *quote) {
  const char *at = quote + 1;
  while (*at && *at != *quote) at += 1 + (at[0] == '\\' && at[1]);
  return *at ? (size_t)(at + 1 - quote) : 0;
}

typedef struct {
  int length, marks; // The length is in bytes, and is 0 for no symbol.
} Symbol;

Symbol legend_symbol(const Legend *legend, const char *text);
// The legend's, or else a usual one. Digits are left out, as they may be labels or columns too.
Symbol symbol_at(const Legend *legend, const char *text);
// The marks of a number that is taken for a square.
int number_marks(const Legend *legend, int number);
enum { NO_SQUARE = -1 };

#endif
