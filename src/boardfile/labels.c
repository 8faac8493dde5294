// The words that the manual lists, and what a text says with them. No other word is interpreted:
// rules.c decides whether it may be skipped.
#include "boardfile/forms.h"

// The meanings from COUNTED on may name a board.
typedef enum { UNLISTED, LINK, SIZE, BLOCKED, MEASURE, COUNTED, BOARD, ROW, COLUMN } Meaning;

static const char *const listed_words[] = {
    [LINK] = "letting be int of squares",
    [SIZE] = "n size",
    [BLOCKED] = "blocked block blocks forbidden excluded diags diagonals",
    [MEASURE] = "time ms seconds calls nodes total seed version dtype",
    [COUNTED] = "solution solutions answer answers model models",
    [BOARD] = "board boards grid q qs queen queens placed given",
    [ROW] = "row rows",
    [COLUMN] = "col cols column columns"};

// What the words of a text have said so far.
typedef struct {
  int known_size, next_board; // "8 queens" may repeat the one, and "Board 2" the other.
  Meaning before;             // The last word that bears on what comes next.
  int numbers;                // How many numbers have come one after another.
  TextKind here, kind;        // What a square would make of the text at this point, and what it is.
  bool has_unlisted, has_name, has_cross;
  const char *blocked; // The word that speaks of blocked squares, or null.
  int sizes[2], size_count, largest;
  Meaning first_axis; // Which comes first, if the text has ROW and COLUMN together.
} Wording;

// Both "board_size" and "boardSize" are two words, but "NaN" is one.
static Meaning scan_word(const char *at, int *length) {
  char word[16] = "";
  const char *end = at + is_in_word(*at);
  while (end > at && is_in_word(*end) &&
         !(end[-1] >= 'a' && *end != lower_case(*end) && end[1] >= 'a'))
    end++;
  *length = (int)(end - at);
  if (*length < (int)sizeof word) memcpy(word, at, (size_t)*length);
  Meaning meaning = COLUMN;
  while (meaning && !past_word(word, listed_words[meaning])) meaning--;
  return meaning;
}

bool is_board_name(const char *word) {
  int length;
  return scan_word(word, &length) >= COUNTED && !is_in_name(word[length]);
}

static const char *take_word(Wording *text, const char *word) {
  int length;
  Meaning meaning = scan_word(word, &length), before = text->before;
  bool is_chess = is_among(lower_case(*word), "abcdefgh") && is_among(word[1], "12345678");
  if (is_chess && !is_in_name(word[2]) && text->kind != DATA) text->kind = text->here;
  text->has_unlisted |= meaning == UNLISTED || meaning == MEASURE;
  text->has_name |= meaning >= COUNTED;
  text->has_cross |= length == 1 && lower_case(*word) == 'x' && !text->blocked;
  if (meaning == BLOCKED) text->blocked = word;
  if (meaning >= ROW && before >= ROW && meaning != before) text->first_axis = before;
  // "row 3, column 4" is a square, and "3 rows, 4 columns" is not.
  if (meaning < ROW || lower_case(word[length - 1]) == 's') text->numbers = 0;
  text->here = meaning >= BOARD ? DATA : DOUBTFUL;
  // "Population size: 100" is the size of something else.
  if (meaning == SIZE && length > 1 && before == UNLISTED) meaning = UNLISTED;
  // "Solution 1 of 92" goes on counting, but "column of row 3" is no heading of pairs.
  if (meaning != LINK || before == UNLISTED || before >= ROW) text->before = meaning;
  return word + length;
}

// Where "8x8" or "8 by 8" ends, if the text is what follows the first number.
static const char *past_other_side(const char *at, int side) {
  int sign = starts_with(at, "×") || starts_with(at, "by") ? 2 : starts_with(at, "x"), other = 0;
  const char *end = sign ? scan_integer(past(at + sign, " "), &other) : NULL;
  return other == side ? end : NULL;
}

static const char *take_number(Wording *text, const char *at, bool ends_word) {
  int value = 0, length;
  const char *end = scan_integer(at, &value);
  if (!end || (is_among(*end, ".:-/") && is_digit(end[1]))) // It is a fraction, a time or a date.
    end = past(at, DIGITS ".:-/"), value = 0, text->numbers = -1;
  const char *next = past(end, " "), *square_end = past_other_side(next, value);
  Meaning before = text->before, after = scan_word(next, &length);
  bool follows_count = (before == COUNTED || before == MEASURE) && after != BOARD;
  bool is_total = after == COUNTED && (value == 1 || lower_case(next[length - 1]) == 's');
  bool is_count = follows_count || is_total || after == MEASURE;
  if (after != LINK || !is_count) text->before = LINK;
  // "3, 4" is a square, but "Solution 3, 4 ms", "1,024" and "q3 4" are not.
  text->numbers = ends_word || before == MEASURE ? 0 : text->numbers + 1;
  bool is_pair = text->numbers == 2 && end - at <= 2 && !is_count;
  if ((is_pair || text->numbers > 2) && text->kind != DATA) text->kind = text->here;
  if (square_end || (before == SIZE && !ends_word)) {
    text->sizes[text->size_count > 0] = value;
    text->size_count++;
  } else if (!is_count) {
    text->has_unlisted |= !value || (value != text->known_size && value != text->next_board);
    if (value > text->largest) text->largest = value;
  }
  return square_end ? square_end : end;
}

// A square is data where it opens the text or follows a name, as in "Also: c1". Elsewhere it may be
// part of a title, as in "Nauck put queens on b4 and d5".
static Wording scan_wording(const Reader *reader, const char *start) {
  int next_board = (int)reader->boards + (reader->draft ? 2 : 1);
  Wording text = {reader_size(reader), next_board, LINK, .here = DATA};
  for (const char *at = start; *at;) {
    if (is_digit(*at)) {
      at = take_number(&text, at, at > start && is_letter(at[-1]));
    } else if (is_in_word(*at)) {
      at = take_word(&text, at);
    } else {
      text.has_unlisted |= !is_among(*at, FILLER QUOTES OPENERS CLOSERS ":=_-./|>*");
      if (is_among(*at, ":=") && text.before != MEASURE) text.here = DATA;
      if (!is_among(*at, FILLER QUOTES OPENERS CLOSERS "|-") && text.before < ROW) text.numbers = 0;
      // Punctuation ends a phrase, so "n-1" gives no size, and "Puzzle, size 8" gives one.
      const char *joints = text.before == SIZE ? FILLER QUOTES "=:(" : " _";
      if (!is_among(*at++, joints) && text.before <= SIZE) text.before = LINK;
    }
  }
  return text;
}

TextKind kind_of_words(Reader *reader, const char *text) { return scan_wording(reader, text).kind; }

bool read_labels(Reader *reader, const char *start, size_t line) {
  Wording text = scan_wording(reader, start);
  Heading *heading = &reader->heading;
  for (int index = 0; index < MIN(text.size_count, 2); index++)
    state_size(reader, text.sizes[index], line);
  end_draft(reader); // All else that the text says is about the next board.
  if (text.largest > heading->largest) heading->largest_line = line;
  heading->largest = MAX(heading->largest, text.largest);
  if (text.first_axis == COLUMN)
    refuse_at(reader, line, "the row must come before the column; swap them, " OR_REMARK);
  reader->has_pair_heading |= text.first_axis == ROW;
  // "x = blocked" only explains a grid, and "Day 3, blocked queens" may be the title of one.
  if (!text.blocked || text.has_cross) return !text.has_unlisted;
  bool may_be_title =
      !strpbrk(text.blocked, ":=" DIGITS) && (text.blocked > start || text.has_name);
  if (!may_be_title) refuse_at(reader, line, HOW_TO_BLOCK);
  heading->blocked_line = line;
  return !text.has_unlisted;
}
