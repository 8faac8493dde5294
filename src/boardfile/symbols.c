// What stands for a square: the legend's symbols, then the usual ones.
#include "boardfile/characters.h"

const char *legend_add(Legend *legend, const char *entry) {
  static const char *const meanings[] = {
      "empty", [MARK_QUEEN] = "queen", [MARK_BLOCKED] = "blocked"};
  const char *sign = strrchr(entry, '=');
  int marks = 0;
  while (sign && marks <= MARK_BLOCKED && past_word(sign + 1, meanings[marks]) != strchr(sign, 0))
    marks++;
  if (!sign || sign == entry || marks > MARK_BLOCKED)
    return "a symbol, then =queen, =empty or =blocked, such as 'X=queen'";
  size_t length = (size_t)(sign - entry);
  if (length >= SYMBOL_CAPACITY || strcspn(entry, FILLER QUOTES "\r\n|[]()") < length)
    return "a short symbol, without spaces, commas, semicolons, bars, quotes or brackets";
  for (int index = 0; index < legend->count; index++) {
    const char *known = legend->symbols[index];
    if (strlen(known) == length && memcmp(known, entry, length) == 0)
      return legend->marks[index] == marks ? NULL : "one meaning for each symbol";
  }
  if (legend->count == LEGEND_CAPACITY) return "at most 16 symbols";
  snprintf(legend->symbols[legend->count], SYMBOL_CAPACITY, "%.*s", (int)length, entry);
  legend->marks[legend->count++] = marks;
  return NULL;
}

// The longest that fits. Letter case matters only between entries that differ in nothing else.
Symbol legend_symbol(const Legend *legend, const char *text) {
  Symbol best = {0};
  for (int index = 0; index < legend->count; index++) {
    const char *symbol = legend->symbols[index];
    int length = (int)strlen(symbol);
    if (length < best.length || !starts_with(text, symbol)) continue;
    if (length > best.length || strncmp(text, symbol, (size_t)length) == 0)
      best = (Symbol){length, legend->marks[index]};
  }
  return best;
}

Symbol symbol_at(const Legend *legend, const char *text) {
  static const char *const usual[][13] = {
      {".", "-", "_", "·", "∙", "⋅", "—", "□", "⬜", "false", "null", "none"},
      [MARK_QUEEN] = {"q", "♛", "♕", "👑", "true"},
      [MARK_BLOCKED] = {"x", "×"}};
  if (is_digit(*text)) return (Symbol){0};
  Symbol found = legend_symbol(legend, text);
  for (int marks = 0; marks <= MARK_BLOCKED && !found.length; marks++)
    for (const char *const *symbol = usual[marks]; *symbol; symbol++)
      if (lower_case(*text) == **symbol && starts_with(text, *symbol))
        return (Symbol){(int)strlen(*symbol), marks};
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
