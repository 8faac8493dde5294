// Text that is no part of a board. Skipping a mistyped row or a constraint would change the answer
// in silence, so text is first searched for anything that could be data.
#include "boardfile/forms.h"

enum { MAX_SKIPPED = 100 };

// A rule or a piece of a frame, as "=====" or "+---+". Octave's "Columns 1 through 16:" is one too.
bool is_border(const char *text, bool is_beside_rows) {
  const char *start = past(text, SPACES), *end = past(start, SPACES "+-=_*~`|:");
  const char *range = past_word(start, "Column Columns");
  if (range) return is_digit(*past(range, " ")) && !*past(range, DIGITS " :throughand");
  if (*past(end, FILLER) || !*past(start, SPACES "|")) return false;
  // "_ + _ _" and "--*-" are rows with an unknown symbol, but "+---" may close a grid.
  const char *odd = past(start, SPACES "-_"), *gap = strpbrk(odd, SPACES);
  bool may_close = is_beside_rows && !(gap && past(gap, SPACES) < end);
  bool has_one_odd = odd < end && past(odd + 1, SPACES "-_") == end;
  if (strpbrk(start, "-_") && (strchr(start, '*') || (has_one_odd && !may_close))) return false;
  return end - start >= 3 || *start == '+';
}

// A word has two letters together that are no squares. A row in unknown symbols, as "ooQo" or
// "bwbw", has such letters too, but it only repeats one or two.
static bool has_word(const Reader *reader, const char *at) {
  bool seen[256] = {0}, has_pair = false, follows_letter = false;
  int kinds = 0, letters = 0;
  for (int length; *at; at += length) {
    length = character_bytes(at);
    bool is_other = is_in_word(*at) && symbol_at(reader->legend, at).length != length;
    has_pair |= is_other && follows_letter;
    if (!(follows_letter = is_other)) continue;
    bool *last_byte = &seen[(unsigned char)at[length - 1]];
    kinds += !*last_byte;
    *last_byte = true;
    letters++;
  }
  return has_pair && (kinds > 2 || kinds == letters);
}

// Whether the bracket holds several numbers and nothing else. Each may be wrapped, as in
// "[Some(1), 3u8]" or "[2][0]".
static bool holds_only_numbers(const char *at) {
  int numbers = 0;
  for (int depth = 0; *at && (depth || is_among(*at, OPENERS)); at++) {
    depth += is_among(*at, OPENERS) - is_among(*at, CLOSERS);
    if (is_in_name(*at)) {
      bool is_number = is_digit(*at); // A date, as "2026-01-31", is one number.
      while (is_in_name(at[1]) || is_among(at[1], "./-")) at++;
      if (!is_number && !is_among(at[1], OPENERS)) return false;
      numbers += is_number;
    } else if (*at == ':' && is_digit(at[1])) {
      return false; // This is the time of day in a log.
    }
  }
  return numbers > 1;
}

TextKind kind_of_text(Reader *reader, const char *text) {
  text = past(text, SPACES);
  if (strnlen(text, LONGEST_TEXT + 1) > LONGEST_TEXT) return DOUBTFUL;
  // A prompt, as "?- queens(4, Qs)." or ">>> solve(4)", asks for the boards below it.
  if (starts_with(text, "?-") || (*text == '>' && is_letter(*past(text, "> ")))) return PROSE;
  for (const char *at = text; *at; at++) {
    // A name may stand before a row, as in "Top: . Q . .", or an axis, as in "Files d c b a".
    Row rest = {0};
    if (*at == ':' || (is_letter(*at) && is_among(at[1], FILLER)))
      look_at_row(reader, at + 1, &rest);
    bool is_row = rest.filled > 2 && rest.has & HAS_EMPTY && strpbrk(at + 1, "Qq");
    if (is_row || (rest.axis > 2 && rest.axis_falls) || holds_only_numbers(at)) return DATA;
    if (starts_with(at, ":-") && !is_among(at[2], "()")) return DATA; // It is a rule of ASP.
  }
  TextKind kind = kind_of_words(reader, text);
  bool is_formula = is_letter(*text) && strchr(text, '='); // As "Q(8) = 92".
  return kind == PROSE && !is_formula && !has_word(reader, text) ? DOUBTFUL : kind;
}

void refuse_as_row(Reader *reader, const char *text, size_t line) {
  const char *fault = look_at_row(reader, text = past(text, SPACES), &(Row){0}), *word = fault;
  while (word && word > text && !is_among(word[-1], FILLER QUOTES "|")) word--;
  bool is_among_lists = reader->numbering != FROM_UNKNOWN || strpbrk(text, "23456789");
  if (!fault || scan_chess_square(text, &(Square){0}) || has_word(reader, text) || *fault == '(')
    refuse_at(reader, line, "this may be part of a board, in no known form; mend it, " OR_REMARK);
  else if (is_digit(*text) && !strpbrk(text, "Qq|") && is_among_lists)
    refuse_at(reader, line, "expected " A_NUMBER ", found '%.*s'", shown_bytes(word, SPACES), word);
  else
    refuse_symbol(reader, line, fault);
}

void refuse_doubtful_title(Reader *reader) {
  const Heading *heading = &reader->heading;
  if (heading->doubtful_line) refuse_as_row(reader, heading->title, heading->doubtful_line);
}

// The title keeps its comment, since a comment sign in a title is more often part of it.
static void keep_title(Reader *reader) {
  refuse_doubtful_title(reader);
  char *title = reader->heading.title;
  const char *text = past(reader->line->text, SPACES), sign = reader->line->comment_sign;
  snprintf(title, TITLE_CAPACITY, "%s%c%s", text, sign, sign ? strchr(text, 0) + 1 : "");
  for (size_t end = strlen(title); end && is_among(title[end - 1], FILLER);) title[--end] = 0;
  for (char *tab = title; (tab = strchr(tab, '\t'));) *tab = ' ';
}

// A size in listed words, as "8x8" or "n,8", needs no other word to be prose.
TextKind read_name(Reader *reader, const char *text, size_t line) {
  bool is_listed = read_labels(reader, text, line);
  TextKind kind = kind_of_text(reader, text);
  if (!is_listed) note_unlisted(reader, text, line);
  if (kind == DATA) refuse_as_row(reader, text, line);
  return is_listed && reader->heading.size_line == line ? PROSE : kind;
}

// Text that follows a statement, as in "(0, 1) given", is no heading and no title.
void read_text(Reader *reader) {
  const char *text = reader->at;
  size_t line = reader->line->number;
  bool is_whole_line = text == past(reader->line->text, FILLER);
  reader->at = "";
  if (++reader->heading.skipped > MAX_SKIPPED) refuse(reader, "no board in %d lines", MAX_SKIPPED);
  if (is_border(is_whole_line ? reader->line->text : text, reader->draft)) return;
  TextKind kind = read_name(reader, text, line);
  bool has_size = reader->heading.size_line == line;
  if (!is_whole_line && !has_size) note_unlisted(reader, text, line);
  if (kind == DOUBTFUL && !is_whole_line) refuse_as_row(reader, text, line);
  keep_title(reader);
  if (kind == DOUBTFUL || is_like_numerals(reader, text)) reader->heading.doubtful_line = line;
}
