// The lines around a board that are no part of it. When in doubt a line is not one of these, as
// skipping a mistyped row or a constraint would change the answer in silence.
#include "boardfile/forms.h"

enum { MAX_CAPTIONS = 100, LONGEST_PROSE = 1000, KINDS_OF_SQUARE = 3 };

bool is_border(const char *text) {
  const char *start = past(text, SPACES), *end = past(start, SPACES "+-=_*~`|:");
  const char *range = past_word(start, "Column Columns");
  if (range) return is_digit(*past(range, " ")) && !*past(range, DIGITS " :throughand");
  if (*past(end, FILLER) || !*past(start, SPACES "|")) return false;
  // Stars with anything else are more likely squares.
  if (strchr(start, '*') && past(start, SPACES "*") != end) return false;
  return end - start >= 3 || *start == '+';
}

// Every character past ASCII counts as a letter, so that captions may be in any script.
static bool has_word(const Reader *reader, const char *at) {
  int letters = 0;
  for (; *at && letters < 2; at += character_bytes(at)) {
    bool is_square = symbol_at(reader->legend, at).length == character_bytes(at);
    letters = (is_letter(*at) || *at & 0x80) && !is_square ? letters + 1 : 0;
  }
  return letters == 2;
}

// As "8x8" or "Q(8) = 92".
static bool is_formula(const char *at) {
  if (is_letter(*at)) return strchr(at, '=');
  const char *sign = past(at, DIGITS " ");
  return is_digit(*at) && is_among(*sign, "xX") && is_digit(*past(sign + 1, " "));
}

// A row in unknown symbols, as "ooQo", has few kinds of character, and repeats one.
static bool repeats_few_characters(const char *at) {
  bool seen[256] = {0};
  int kinds = 0, characters = 0;
  for (; *(at = past(at, FILLER DIGITS QUOTES "|/")); at += character_bytes(at), characters++) {
    bool *last_byte = &seen[(unsigned char)at[character_bytes(at) - 1]];
    kinds += !*last_byte;
    *last_byte = true;
  }
  return kinds <= KINDS_OF_SQUARE && characters > kinds;
}

// As "c1", "1 3", "(1," or ". Q .", but not "Solution 1, 12 ms".
static bool has_cells(const Reader *reader, const char *at) {
  static const char spacing[] = FILLER "|" OPENERS CLOSERS;
  int numbers = 0, symbols = 0, marks = 0; // of the words in a row
  for (const char *word; *(word = past(at, spacing));) {
    bool is_close = word == at + 1, opens = word > at && is_among(word[-1], OPENERS);
    at = word + strcspn(word, spacing);
    Symbol symbol = symbol_at(reader->legend, word);
    numbers = is_digit(at[-1]) && past(word + (*word == '-'), DIGITS) == at ? numbers + 1 : 0;
    symbols = word + symbol.length == at ? symbols + 1 : 0;
    marks = symbols ? marks | symbol.marks : 0;
    if (numbers >= (opens && is_among(*at, ",;") ? 1
                    : is_close                   ? 2
                                                 : 3) ||
        (symbols >= 3 && marks) || scan_chess_square(word, &(Square){0}) == at)
      return true;
  }
  return false;
}

bool holds_fact(const char *at, const char *end) {
  for (const char *start = at; at + 1 < end; at++) {
    if (at[0] == ':' && at[1] == '-' && !is_among(at[2], "()")) return true; // a rule of ASP's
    if (*at != '(' || at == start || !is_in_name(at[-1]) || !is_digit(at[1])) continue;
    if (strncmp(past(at + 1, DIGITS " ,;."), ").", 2) == 0) return true;
  }
  return false;
}

bool names_constraints(const char *name, size_t length) {
  static const char *const stems[] = {"block", "diag", "init", "forbid", "exclu"};
  for (size_t at = 0; at < length; at++) {
    if (at && is_letter(name[at - 1]) && name[at] >= 'a') continue; // within a word
    for (size_t index = 0; index < sizeof stems / sizeof *stems; index++)
      if (strncasecmp(name + at, stems[index], strlen(stems[index])) == 0) return true;
  }
  return false;
}

bool is_prose(const Reader *reader, const char *text) {
  const char *at = past(text, SPACES);
  size_t length = strnlen(at, LONGEST_PROSE + 1);
  if (length > LONGEST_PROSE || past_word(at, "letting")) return false;
  bool is_prompt = strncmp(at, "?-", 2) == 0 || (*at == '>' && is_letter(*past(at, "> ")));
  return is_prompt || ((has_word(reader, at) || is_formula(at)) && !repeats_few_characters(at) &&
                       !has_cells(reader, at) && !holds_fact(at, at + length));
}

// With its comment, as a comment sign in a title is more often part of it.
void keep_title(Reader *reader) {
  char *title = reader->heading.title;
  *stpncpy(title, past(reader->line->text, SPACES), TITLE_CAPACITY - 1) = 0;
  strncat(title, reader->line->comment, TITLE_CAPACITY - 1 - strlen(title));
  for (size_t end = strlen(title); end && is_among(title[end - 1], FILLER);) title[--end] = 0;
  for (char *tab = title; (tab = strchr(tab, '\t'));) *tab = ' ';
}

void refuse_as_row(Reader *reader) {
  const char *text = past(reader->line->text, SPACES), *fault = row_fault(reader, text);
  if (!fault) return;
  for (reader->at = fault; reader->at > text && !is_among(reader->at[-1], FILLER QUOTES "|");)
    reader->at--;
  if (is_digit(*text) && !strpbrk(text, "Qq|") &&
      (reader->numbering != FROM_UNKNOWN || strpbrk(text, "23456789")))
    refuse_unexpected(reader, A_NUMBER);
  else if (scan_chess_square(text, &(Square){0}) ||
           (has_word(reader, text) && !repeats_few_characters(text)))
    refuse(reader, "this may be part of a board, but is in no known form; mend it, or start it "
                   "with # if it is a remark");
  else
    refuse_symbol(reader, reader->line->number, fault);
}

bool is_item_number(Reader *reader) {
  const char *at = reader->line->text;
  if (strncmp(at, "[[", 2) != 0 || strcmp(past(at + 2, DIGITS), "]]") != 0) return false;
  const Line *below = reader_line_below(reader, reader->line);
  const char *label = below ? past(below->text, " ") : "";
  return strncmp(label, "[1] ", 4) == 0 || strncmp(label, "[,1]", 4) == 0;
}

// Any line but a fact may be a grid's title. So its refusal waits to see whether a grid follows.
void skip_caption(Reader *reader) {
  const char *text = reader->line->text;
  if (!is_border(text) && !is_item_number(reader) && refuse_doubtful_title(reader)) {
    keep_title(reader);
    if (++reader->heading.captions > MAX_CAPTIONS)
      refuse(reader, "no board in %d lines of text", MAX_CAPTIONS);
    if (!is_prose(reader, text) && reader_is_ok(reader)) {
      refuse_as_row(reader);
      if (reader->lines.status == NQ_ERROR_CONTENT && !holds_fact(text, strchr(text, 0))) {
        reader->heading.doubt = reader->lines.failure;
        reader->lines.status = NQ_OK;
      }
    }
  }
  reader_next_line(reader);
}
