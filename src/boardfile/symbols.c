#include "boardfile/symbols.h"

#include <stdio.h>

#include "board/position.h"
#include "boardfile/characters.h"

const char *legend_add(Legend *legend, const char *entry) {
  static const char *const meanings[] = {
      "empty", [MARK_QUEEN] = "queen", [MARK_BLOCKED] = "blocked"};
  const char *sign = strrchr(entry, '=');
  int marks = 0;
  while (sign && marks <= MARK_BLOCKED && strcasecmp(sign + 1, meanings[marks]) != 0) marks++;
  if (!sign || sign == entry || marks > MARK_BLOCKED)
    return "a symbol, then =queen, =empty or =blocked, such as 'X=queen'";
  size_t length = (size_t)(sign - entry);
  if (length >= SYMBOL_CAPACITY || strcspn(entry, FILLER QUOTES "\r\n|[]()") < length)
    return "a short symbol, without spaces, commas, semicolons, bars, quotes or brackets";
  for (int index = 0; index < legend->count; index++) {
    const char *known = legend->entries[index].symbol;
    if (strlen(known) == length && memcmp(known, entry, length) == 0)
      return legend->entries[index].marks == marks ? NULL : "one meaning for each symbol";
  }
  if (legend->count == LEGEND_CAPACITY) return "at most 16 symbols";
  memcpy(legend->entries[legend->count].symbol, entry, length);
  legend->entries[legend->count].symbol[length] = 0;
  legend->entries[legend->count++].marks = marks;
  return NULL;
}

// The longest that fits. Letter case matters only between entries that differ in nothing else.
Symbol legend_symbol(const Legend *legend, const char *text) {
  Symbol best = {0};
  for (int index = 0; index < legend->count; index++) {
    const char *symbol = legend->entries[index].symbol;
    int length = (int)strlen(symbol);
    if (length < best.length || strncasecmp(text, symbol, (size_t)length) != 0) continue;
    if (length > best.length || strncmp(text, symbol, (size_t)length) == 0)
      best = (Symbol){length, legend->entries[index].marks};
  }
  return best;
}

Symbol symbol_at(const Legend *legend, const char *text) {
  // The commonest come first.
  static const struct {
    const char *text;
    int marks;
  } usual[] = {{".", 0},
               {"-", 0},
               {"q", MARK_QUEEN},
               {"x", MARK_BLOCKED},
               {"_", 0},
               {"♛", MARK_QUEEN},
               {"♕", MARK_QUEEN},
               {"👑", MARK_QUEEN},
               {"·", 0},
               {"∙", 0},
               {"⋅", 0},
               {"—", 0},
               {"□", 0},
               {"⬜", 0},
               {"×", MARK_BLOCKED},
               {"true", MARK_QUEEN},
               {"false", 0},
               {"null", 0},
               {"none", 0}};
  if (is_digit(*text)) return (Symbol){0};
  Symbol found = legend_symbol(legend, text);
  char first = is_letter(*text) ? *text | ' ' : *text;
  for (size_t index = 0; !found.length && index < sizeof usual / sizeof *usual; index++) {
    const char *symbol = usual[index].text;
    if (*symbol != first) continue;
    if (!symbol[1]) return (Symbol){1, usual[index].marks};
    size_t length = strlen(symbol);
    // A word with a full stop is Prolog's answer.
    if (strncasecmp(text, symbol, length) == 0 && !(is_letter(first) && text[length] == '.'))
      found = (Symbol){(int)length, usual[index].marks};
  }
  return found;
}

int number_marks(const Legend *legend, int number) {
  if (legend->count) {
    char text[SYMBOL_CAPACITY];
    int length = snprintf(text, sizeof text, "%d", number);
    Symbol symbol = legend_symbol(legend, text);
    if (symbol.length == length) return symbol.marks;
  }
  return number == 0 ? 0 : number == 1 ? MARK_QUEEN : NO_SQUARE;
}
