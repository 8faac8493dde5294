// Random boards are written in every form, with random trimmings, and must read back the same. With
// a slip in the writing, or with words that change their meaning, they must read as written or be
// refused.
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "boardfile/board_file.h"
#include "boardfile/characters.h"
#include "support/check.h"
#include "support/random.h"

enum { ROUNDS = 400, GRID_ROUNDS = 30000, MAX_SIZE = 26, MAX_BOARDS = 3 };

#define PICK(random, ...)                                                                          \
  ((const char *const[]){__VA_ARGS__})[random_below(                                               \
      random, sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))]

// What a form can say.
typedef enum { ANY_MARKS, QUEENS, BLOCKS, SOME_ROWS, EVERY_ROW, DIAGONAL } Content;

// The seed of the style is the same for all boards of a file.
typedef void Writer(FILE *out, const Position *board, uint64_t style);

static int column_of(const Position *board, int row) {
  for (int column = 0; column < board->n; column++)
    if (position_has(board, (Square){row, column}, MARK_QUEEN)) return column;
  return NQ_NO_QUEEN;
}

// ---- Grids ----

enum { LEFT = 1, RIGHT = 2, ABOVE = 1, BELOW = 2 };

typedef struct {
  const char *symbols[3]; // by marks
  const char *open, *between, *close, *row_end;
  const char *after_label, *border; // the border is null for none
  int labels, lowest_label;         // the sides that have them
  bool rises, rules_rows;
  int axes; // the sides that have one
  char first_column;
} GridStyle;

typedef struct {
  Square square;
  const char *text; // written in its place; null leaves out its row
} Slip;

static void write_row(FILE *out, const Position *board, GridStyle style, int row,
                      const Slip *slip) {
  if (style.labels & LEFT) fprintf(out, "%2d%s", row + style.lowest_label, style.after_label);
  fputs(style.open, out);
  for (Square at = {row, 0}; at.column < board->n; at.column++) {
    bool slips = slip && slip->square.row == row && slip->square.column == at.column;
    fprintf(out, "%s%s", at.column ? style.between : "",
            slips ? slip->text : style.symbols[*position_marks(board, at)]);
  }
  fputs(style.close, out);
  if (style.labels & RIGHT) fprintf(out, "%s%d", style.after_label, row + style.lowest_label);
}

static void write_rows(FILE *out, const Position *board, GridStyle style, const Slip *slip) {
  for (int index = 0, written = 0; index < board->n; index++) {
    int row = style.rises ? index : board->n - 1 - index;
    if (slip && !slip->text && slip->square.row == row) continue;
    if (written++)
      fprintf(out, "%s%s%s", style.row_end, style.rules_rows ? style.border : "",
              style.rules_rows ? "\n" : "");
    write_row(out, board, style, row, slip);
  }
}

static void write_axis(FILE *out, int n, GridStyle style) {
  for (int column = 0; column < n; column++) {
    fputs(column || style.labels & LEFT ? style.after_label : "", out);
    if (style.first_column == 'a')
      fputc('a' + column, out);
    else
      fprintf(out, "%d", style.first_column - '0' + column);
  }
}

static GridStyle bare_style(int n, uint64_t *random) {
  const char *between = PICK(random, "", " ", "\t", "|", " | ", "│", ",", ";", ", ", "][");
  const char *empty = PICK(random, ".", "-", "_", "·", "∙", "⋅", "—", "□", "⬜", "0", "0");
  const char *queen = PICK(random, "Q", "q", "♛", "♕", "👑", "1", "1");
  bool is_spaced = !between[strspn(between, " ")], is_sheet = strpbrk(between, "\t,;");
  if (!is_spaced && n > 1 && !random_below(random, 3))
    empty = is_sheet ? PICK(random, "", "\"\"") : " ";
  // Such text is a list of columns: "0" or "1" at size 1, "-1" in a row, or "11" as a label.
  if (n == 1 && *empty == '0') empty = ".";
  if (n == 1 || (!*between && *empty != '0' && (*empty == '-' || n > 10)))
    queen = *queen == '1' ? "Q" : queen;
  GridStyle style = {
      {empty, queen, PICK(random, "x", "X", "×")}, "", between, "", "\n", .after_label = " "};
  if (*between == ']') {
    style.open = "[", style.close = "]";
  } else if (!is_sheet && random_below(random, 2)) {
    style.open = style.close = PICK(random, "|", "║");
    style.border = PICK(random, "+---+", "╔═══╗", "=====");
    style.rules_rows = random_below(random, 2);
  } else if (!is_spaced) {
    style.after_label = between;
  }
  return style;
}

// Up to size 2, labels and axes may be all zeros and ones, which are squares too.
static GridStyle grid_style(int n, uint64_t *random) {
  GridStyle style = bare_style(n, random);
  bool has_digits = *style.symbols[0] == '0' || *style.symbols[MARK_QUEEN] == '1';
  if ((has_digits && (n <= 2 || !*style.between)) || (n == 1 && *style.open == '[')) return style;
  style.labels = random_below(random, 2) ? random_below(random, 4) : 0;
  style.lowest_label = random_below(random, 2);
  style.rises = style.labels && random_below(random, 2);
  style.axes = random_below(random, 2) ? random_below(random, 4) : 0;
  style.first_column =
      *(n <= 2 && style.after_label == style.between ? "a" : PICK(random, "0", "1", "a"));
  return style;
}

static void write_slipped_grid(FILE *out, const Position *board, uint64_t seed, const Slip *slip) {
  GridStyle style = grid_style(board->n, &seed);
  if (style.axes & ABOVE) write_axis(out, board->n, style), fputc('\n', out);
  if (style.border) fprintf(out, "%s\n", style.border);
  write_rows(out, board, style, slip);
  if (style.border) fprintf(out, "\n%s", style.border);
  if (style.axes & BELOW) fputc('\n', out), write_axis(out, board->n, style);
}

static void write_grid(FILE *out, const Position *board, uint64_t style) {
  write_slipped_grid(out, board, style, NULL);
}

// ---- Brackets and lists ----

static void write_slipped_matrix(FILE *out, const Position *board, uint64_t seed,
                                 const Slip *slip) {
  static const struct {
    const char *open, *close;
    GridStyle rows;
  } kinds[] = {
      {"[", "]", {{"0", "1", "\"x\""}, "[", ",", "]", .row_end = ","}},
      {"{\"board\": [", "]}", {{".", "Q", "x"}, "\"", "", "\"", .row_end = ",\n"}},
      {"{\"rows\": [", "]}", {{"null", "true", "\"\\u00d7\""}, "[", ", ", "]", .row_end = ","}},
      {"[", "]", {{"' '", "'Q'", "'x'"}, "(", ", ", ")", .row_end = ",\n"}},
      {"[", "]", {{"0.", "1.", "x"}, "[", " ", "]", .row_end = "\n "}},
      {"b = [|", "|];", {{"false", "true", "x"}, "", ", ", "", .row_end = "\n |"}},
      {"B = [", "]", {{"0", "1", "x"}, "", " ", "", .row_end = "; "}},
      {"", "", {{"0", "1", "'x'"}, "[", ", ", "]", .row_end = "\n"}}};
  // The last two have one pair of brackets at size 1, as a list of columns has.
  int kind = random_below(&seed, (int)(sizeof kinds / sizeof *kinds) - (board->n > 1 ? 0 : 2));
  fputs(kinds[kind].open, out);
  write_rows(out, board, kinds[kind].rows, slip);
  fputs(kinds[kind].close, out);
}

static void write_matrix(FILE *out, const Position *board, uint64_t style) {
  write_slipped_matrix(out, board, style, NULL);
}

static void write_list(FILE *out, const Position *board, const char *between, int base) {
  for (int row = 0; row < board->n; row++)
    fprintf(out, "%s%d", row ? between : "", column_of(board, row) + base);
}

static void write_bracketed(FILE *out, const Position *board, uint64_t style, int base) {
  static const char *const ends[][2] = {{"[", "]"},     {"(", ")"},          {"q = [", "];"},
                                        {"[\n", "\n]"}, {"{\"q\": [", "]}"}, {"Answer: [", "]"}};
  int kind = random_below(&style, sizeof ends / sizeof *ends);
  fputs(ends[kind][0], out);
  write_list(out, board, PICK(&style, ",", ", ", ",\n  "), base);
  fputs(ends[kind][1], out);
}

static void write_from_0(FILE *out, const Position *board, uint64_t style) {
  if (random_below(&style, 2))
    write_bracketed(out, board, style, 0);
  else
    write_list(out, board, PICK(&style, " ", ",", "\t", "; "), 0);
}

static void write_from_1(FILE *out, const Position *board, uint64_t style) {
  if (random_below(&style, 2))
    write_bracketed(out, board, style, 1);
  else
    write_list(out, board, board->n < 10 ? PICK(&style, " ", "") : " ", 1);
}

static void write_down_the_page(FILE *out, const Position *board, uint64_t style) {
  write_list(out, board, "\n", random_below(&style, 2));
}

static void write_fen(FILE *out, const Position *board, uint64_t style) {
  for (int row = board->n - 1; row >= 0; row--) {
    int run = 0;
    for (int column = 0; column <= board->n; column++) {
      bool is_empty = column < board->n && !*position_marks(board, (Square){row, column});
      if (!is_empty && run) fprintf(out, "%d", run);
      run = is_empty ? run + 1 : 0;
      if (!is_empty && column < board->n) fputc(position_symbol(board, row, column), out);
    }
    fputs(row ? "/" : PICK(&style, "", " w - - 0 1"), out);
  }
}

static void write_chess_squares(FILE *out, const Position *board, uint64_t style) {
  const char *piece = PICK(&style, "", "Q"), *after = PICK(&style, " ", ", ");
  for (int row = 0; row < board->n; row++)
    if (column_of(board, row) >= 0)
      fprintf(out, "%s%c%d%s", piece, 'a' + column_of(board, row), row + 1, after);
}

static void write_pairs(FILE *out, const Position *board, const char *ends[2], int base) {
  for (Square at = {0, 0}; at.row < board->n; at.row++)
    for (at.column = 0; at.column < board->n; at.column++)
      if (*position_marks(board, at))
        fprintf(out, "%s%d,%d%s", ends[0], at.row + base, at.column + base, ends[1]);
}

static void write_coordinates(FILE *out, const Position *board, uint64_t style) {
  static const char *const kinds[][4] = {
      {"{", "", ", ", "}"}, {"[", "(", "), ", "]"}, {"{", "{", "}, ", "}"}};
  int kind = random_below(&style, 3), base = random_below(&style, 2);
  fputs(kinds[kind][0], out);
  if (column_of(board, 1) < 0) base = 0; // Only a 0 shows how a partial board counts.
  for (int row = board->n - 1; row >= 0; row--)
    if (column_of(board, row) >= 0)
      fprintf(out, "%s%d%s%d%s", kinds[kind][1], row + base, kind ? ", " : ": ",
              column_of(board, row) + base, kinds[kind][2]);
  fputs(kinds[kind][3], out);
}

static void write_pair_lines(FILE *out, const Position *board, uint64_t style) {
  fputs(PICK(&style, "row,col\n", "Row\tColumn\n"), out);
  write_pairs(out, board, (const char *[]){"", "\n"}, 0);
}

static void write_json_pairs(FILE *out, const Position *board, uint64_t style) {
  fprintf(out, "{\"%s\": %d, \"queens\": [", PICK(&style, "n", "N", "size"), board->n);
  write_pairs(out, board, (const char *[]){"[", PICK(&style, "],", "],\n")}, 0);
  fputs("]}", out);
}

static void write_answer(FILE *out, const Position *board, uint64_t style) {
  write_pairs(out, board, (const char *[]){PICK(&style, "queen(", "q("), ") "}, 1);
}

static void write_init(FILE *out, const Position *board, uint64_t style) {
  fprintf(out, "letting n = %d\nletting init %s [", board->n, PICK(&style, "=", "be"));
  write_pairs(out, board, (const char *[]){"[", "],"}, 0);
  fputs("]", out);
}

static void write_blocks(FILE *out, const Position *board, uint64_t style) {
  fputs("blocks = [", out);
  write_pairs(out, board, (const char *[]){"[", PICK(&style, "],", "],\n")}, 1);
  fprintf(out, "]\nn = %d", board->n);
}

static void write_facts(FILE *out, const Position *board, uint64_t style) {
  fprintf(out, "%s%d). ", PICK(&style, "board(", "num(1.."), board->n);
  write_pairs(out, board, (const char *[]){"block(", PICK(&style, ").\n", "). %* a\nnote *% ")}, 1);
}

static void write_diagonal(FILE *out, const Position *board, uint64_t style) {
  int square =
      (int)((uint8_t *)memchr(board->marks, MARK_BLOCKED, (size_t)board->n * (size_t)board->n) -
            board->marks);
  fprintf(out, "n = %d\n%sdiags = [[%d, 1]]", board->n, PICK(&style, "", "numdiags = 1\n"),
          square / board->n + square % board->n);
}

static const struct {
  Writer *write;
  Content content;
  int max_boards;
  int least_size; // below it the text is another form's, as "[[0,1],[1,0]]" is a grid
} forms[] = {
    {write_grid, ANY_MARKS, MAX_BOARDS, 1},
    {write_matrix, ANY_MARKS, MAX_BOARDS, 1},
    {write_from_0, SOME_ROWS, MAX_BOARDS, 1},
    {write_from_0, EVERY_ROW, MAX_BOARDS, 1},
    {write_from_1, EVERY_ROW, MAX_BOARDS, 1},
    {write_down_the_page, EVERY_ROW, 1, 1},
    {write_coordinates, EVERY_ROW, MAX_BOARDS, 3},
    {write_coordinates, SOME_ROWS, 1, 3},
    {write_pair_lines, EVERY_ROW, MAX_BOARDS, 3},
    {write_pair_lines, SOME_ROWS, 1, 3},
    {write_json_pairs, SOME_ROWS, MAX_BOARDS, 3},
    {write_answer, EVERY_ROW, MAX_BOARDS, 1},
    {write_answer, SOME_ROWS, 1, 1},
    {write_chess_squares, SOME_ROWS, 1, 1},
    {write_fen, ANY_MARKS, MAX_BOARDS, 2},
    {write_chess_squares, EVERY_ROW, MAX_BOARDS, 1},
    {write_init, QUEENS, 1, 1},
    {write_blocks, BLOCKS, 1, 1},
    {write_facts, BLOCKS, 1, 1},
    {write_diagonal, DIAGONAL, 1, 1},
};

// ---- The tests ----

// A partial board has a queen in row 0, and none in row 1.
static void place_in_rows(Position *board, bool in_every_row, uint64_t *random) {
  int n = board->n, columns[MAX_SIZE] = {0};
  for (int row = 0; row < n; row++) {
    int other = random_below(random, row + 1);
    columns[row] = columns[other];
    columns[other] = row;
  }
  for (int row = 0; row < n; row++)
    if (in_every_row || !row || (row != 1 && random_below(random, 2)))
      position_mark(board, (Square){row, columns[row]}, MARK_QUEEN);
}

static Position random_board(Content content, int n, uint64_t *random) {
  Position board = position_empty(n);
  if (content == SOME_ROWS || content == EVERY_ROW) {
    place_in_rows(&board, content == EVERY_ROW, random);
    return board;
  }
  int rarity = 2 + random_below(random, n * n), diagonal = random_below(random, 2 * n - 1);
  for (Square at = {0, 0}; at.row < n; at.row++)
    for (at.column = 0; at.column < n; at.column++) {
      if (content == DIAGONAL ? at.row + at.column != diagonal : random_below(random, rarity))
        continue;
      bool is_queen = content == QUEENS || (content == ANY_MARKS && random_below(random, 2));
      position_mark(&board, at, is_queen ? MARK_QUEEN : MARK_BLOCKED);
    }
  return board;
}

typedef struct {
  const Position *boards;
  int count, found, wrong;
} Expected;

static const char *compare_board(Position board, const BoardFileReport *report, void *context) {
  (void)report;
  Expected *expected = context;
  const Position *wanted =
      expected->found < expected->count ? &expected->boards[expected->found] : NULL;
  expected->found++;
  expected->wrong += !wanted || board.n != wanted->n ||
                     memcmp(board.marks, wanted->marks, (size_t)board.n * (size_t)board.n) != 0;
  position_free(&board);
  return NULL;
}

static void assert_reads_back(const char *text, const Position *boards, int count) {
  FILE *stream = fmemopen((void *)text, strlen(text), "rb");
  Expected expected = {boards, count, 0, 0};
  BoardFileReport report;
  nq_status status = board_file_each(stream, &(BoardFileOptions){.size = boards[0].n},
                                     compare_board, &expected, &report);
  if (status != NQ_OK || expected.wrong || expected.found != count)
    fail_msg("%d of %d boards are wrong; line %zu: %s\n%s", expected.wrong, expected.found,
             report.line, report.message, text);
  fclose(stream);
}

static int random_size(int least, uint64_t *random) {
  return least + random_below(random, random_below(random, 4) ? 6 : MAX_SIZE + 1 - least);
}

// Up to size 2, several boards in a file may be the rows of one.
static void write_and_read_back(size_t form, uint64_t *random) {
  int n = random_size(forms[form].least_size, random);
  int count = n > 2 ? 1 + random_below(random, forms[form].max_boards) : 1;
  uint64_t style = random_bits(random);
  Position boards[MAX_BOARDS] = {0};
  char *text;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  Content content = forms[form].content;
  bool is_whole = content == ANY_MARKS || content == EVERY_ROW; // or else all words must be listed
  const char *title = is_whole ? "Results of run 7\n" : "Board 1\n";
  const char *next_title = is_whole ? "\nAnother one\n" : "\nQueens:\n";
  fputs(PICK(random, "", "\n", "\ufeff", "# made by a test\n", title), out);
  for (int index = 0; index < count; index++) {
    boards[index] = random_board(forms[form].content, n, random);
    if (index) fputs(PICK(random, "\n\n", "\r\n\r\n", "\n\n=====\n", next_title), out);
    forms[form].write(out, &boards[index], style);
  }
  bool takes_caption = forms[form].max_boards > 1;
  fputs(PICK(random, "", "\n", "\r\n\r\n", takes_caption ? "\nsolutions: 92\n" : "\n"), out);
  fclose(out);
  assert_reads_back(text, boards, count);
  for (int index = 0; index < count; index++) position_free(&boards[index]);
  free(text);
}

TEST(random_boards_read_back_in_every_form) {
  uint64_t random = 1;
  for (int round = 0; round < ROUNDS; round++)
    for (size_t form = 0; form < sizeof forms / sizeof *forms; form++)
      write_and_read_back(form, &random);
}

TEST(grids_read_back_in_every_combination_of_style) {
  uint64_t random = 2;
  for (int round = 0; round < GRID_ROUNDS; round++) write_and_read_back(0, &random);
}

// Any boards that the text gives must be the one expected, if there is one.
static void assert_reads_as_or_is_refused(const char *text, const Position *board) {
  FILE *stream = fmemopen((void *)text, strlen(text), "rb");
  Expected expected = {board, board != NULL, 0, 0};
  nq_status status = board_file_each(stream, &(BoardFileOptions){0}, compare_board, &expected,
                                     &(BoardFileReport){0});
  if (status == NQ_OK && (expected.wrong || expected.found != 1))
    fail_msg("\n%s\nis misread", text);
  fclose(stream);
}

// From size 4, as less than that of a grid is often a whole smaller one, with labels or a frame.
TEST(a_slip_gives_the_changed_board_or_a_refusal) {
  uint64_t random = 3;
  for (int round = 0; round < GRID_ROUNDS; round++) {
    int n = random_size(4, &random);
    Position board = random_board(ANY_MARKS, n, &random);
    Slip slip = {{random_below(&random, n), random_below(&random, n)},
                 PICK(&random, NULL, NULL, NULL, "Q", "o", "?", "*", "7", "QQ")};
    uint64_t seed = random_bits(&random);
    GridStyle style = grid_style(n, &(uint64_t){seed});
    // Without a frame, a blank outer column less one row is a frame around a smaller grid.
    if (!slip.text && *style.symbols[0] == ' ' && !*style.open && style.labels) slip.text = "?";
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    (round % 4 ? write_slipped_grid : write_slipped_matrix)(out, &board, seed, &slip);
    fclose(out);
    *position_marks(&board, slip.square) = MARK_QUEEN;
    assert_reads_as_or_is_refused(text, slip.text && strcmp(slip.text, "Q") == 0 ? &board : NULL);
    position_free(&board);
    free(text);
  }
}

// ---- Changes of meaning ----

enum { TEXT_BYTES = 1 << 15, FORM_COUNT = sizeof forms / sizeof *forms };

// Writes the board, below its size if the form may give none.
static void write_with_size(char *text, size_t form, const Position *board, uint64_t *random) {
  FILE *out = fmemopen(text, TEXT_BYTES, "w");
  Writer *write = forms[form].write;
  bool lacks_size =
      write == write_coordinates || write == write_pair_lines || write == write_answer;
  if (write == write_chess_squares || (lacks_size && forms[form].content == SOME_ROWS))
    fprintf(out, "n = %d\n", board->n);
  write(out, board, random_bits(random));
  fclose(out);
}

// Returns whether the bytes give a board. If they do, it must be the one expected.
static bool reads_as(const char *bytes, size_t length, const Position *expected) {
  FILE *stream = fmemopen((void *)bytes, length, "rb");
  Position board;
  nq_status status = board_file_read(stream, &(BoardFileOptions){0}, &board, &(BoardFileReport){0});
  fclose(stream);
  if (status != NQ_OK) return false;
  Expected wanted = {expected, 1, 0, 0};
  compare_board(board, NULL, &wanted);
  if (wanted.wrong) fail_msg("\n%.*s\nis misread", (int)length, bytes);
  return true;
}

typedef enum { OTHER_SIZE, MORE_QUEENS, BLOCKED_SQUARES, SWAPPED_AXES, CHANGE_COUNT } Change;

static Position changed_board(const Position *board, Change change, Square square) {
  Position changed = position_empty(board->n + 3 * (change == OTHER_SIZE));
  for (Square at = {0, 0}; at.row < board->n; at.row++)
    for (at.column = 0; at.column < board->n; at.column++)
      *position_marks(&changed, change == SWAPPED_AXES ? (Square){at.column, at.row} : at) =
          *position_marks(board, at);
  if (change == MORE_QUEENS) position_mark(&changed, square, MARK_QUEEN);
  if (change == BLOCKED_SQUARES) position_mark(&changed, square, MARK_BLOCKED);
  return changed;
}

// One or two words of letters, with a 'z' that keeps each out of the manual's lists.
static const char *random_words(char *words, uint64_t *random) {
  char *at = words;
  for (int left = random_below(random, 2); left >= 0; left--) {
    *at++ = (char)(*PICK(random, "A", "a") + random_below(random, 26));
    for (int letters = random_below(random, 7); letters; letters--)
      *at++ = (char)('a' + random_below(random, 26));
    at = stpcpy(stpcpy(at, "z"), left ? PICK(random, " ", "_") : "");
  }
  return words;
}

static const char *listed_label(Change change, uint64_t *random) {
  if (change == OTHER_SIZE) return PICK(random, "n", "N", "size", "Size", "board_size");
  if (change == MORE_QUEENS) return PICK(random, "queens", "Queen", "placed");
  if (change == SWAPPED_AXES) return PICK(random, "col,row", "(column, row)", "COL ROW");
  return PICK(random, "blocked", "Blocked squares", "FORBIDDEN", "excluded", "blockedCells");
}

// Says "name: value" in a line above or below, or in a JSON member. Without a value, the name may
// instead be that of the board's own brackets.
static void add_words(char *text, const char *old, const char *name, const char *value,
                      uint64_t *random) {
  const char *brace = strstr(old, "{\""),
             *sign = *value ? PICK(random, ": ", " = ", " ") : PICK(random, ":", "");
  int place = random_below(random, 3);
  if (place == 0 && brace)
    sprintf(text, "%.*s{\"%s\": %s%s%s, %s", (int)(brace - old), old, name,
            is_among(*value, "[123456789") ? "" : "\"", value,
            is_among(*value, "[123456789") ? "" : "\"", brace + 1);
  else if (place == 0 && *old == '[' && !*value)
    sprintf(text, "%s = %s", name, old);
  else if (place == 1)
    sprintf(text, "%s\n%s%s%s\n", old, name, sign, value);
  else
    sprintf(text, "%s%s%s\n%s", name, sign, value, old);
}

// Random words must be heeded beside loose squares, and where they give queens a larger size.
// Listed labels must be heeded in every form.
TEST(words_that_change_the_meaning_never_give_the_old_board) {
  static char old[TEXT_BYTES], text[2 * TEXT_BYTES];
  uint64_t random = 4;
  int obeyed = 0;
  for (int round = 0; round < ROUNDS * FORM_COUNT; round++) {
    size_t form = (size_t)round % FORM_COUNT;
    Content content = forms[form].content;
    Position board = random_board(content, random_size(4, &random), &random);
    write_with_size(old, form, &board, &random);
    Change change = (Change)random_below(&random, CHANGE_COUNT);
    bool is_loose = content != ANY_MARKS && content != EVERY_ROW;
    bool infers_size = *old != 'n' && (forms[form].write == write_coordinates ||
                                       forms[form].write == write_answer);
    bool takes_any = is_loose || (infers_size && change == OTHER_SIZE);
    Square square = {random_below(&random, 4), random_below(&random, 4)};
    char words[32], value[32] = "";
    if (change == OTHER_SIZE)
      sprintf(value, "%d", board.n + 3);
    else if (change == MORE_QUEENS || (change == BLOCKED_SQUARES && random_below(&random, 2)))
      random_below(&random, 2) ? sprintf(value, "[[%d,%d]]", square.row, square.column)
                               : sprintf(value, "%c%d", 'a' + square.column, square.row + 1);
    const char *name = takes_any && random_below(&random, 3) ? random_words(words, &random)
                                                             : listed_label(change, &random);
    add_words(text, old, name, value, &random);
    Position changed = changed_board(&board, change, square);
    obeyed += reads_as(text, strlen(text), &changed);
    position_free(&changed);
    position_free(&board);
  }
  assert_true(obeyed > 0);
}

// ---- Saving again ----

// Replaces each `from` in the text. An empty one stands for nothing, so the text is copied.
static void replace_all(char *out, const char *text, const char *from, const char *to) {
  for (const char *found; *from && (found = strstr(text, from)); text = found + strlen(from))
    out = stpcpy(mempcpy(out, text, (size_t)(found - text)), to);
  memcpy(out, text, strlen(text) + 1);
}

static size_t encode(char *out, size_t room, char *text, const char *encoding) {
  iconv_t encoder = iconv_open(encoding, "UTF-8");
  size_t left = strlen(text), before = room;
  assert_int_equal(iconv(encoder, &text, &left, &out, &room), 0);
  iconv_close(encoder);
  return before - room;
}

TEST(no_form_is_misread_when_it_is_saved_again) {
  static const struct {
    const char *from, *to, *encoding;
    bool may_refuse; // A spreadsheet's padding and quotes can make a file ambiguous.
  } savings[] = {{"", "", "UTF-8", false},        {"\n", "\r\n", "UTF-16LE", false},
                 {"\n", "\r", "UTF-16BE", false}, {"\n", "\r\r\n", "UTF-8", true},
                 {"\n", " \n", "UTF-8", false},   {" ", "\u00a0", "UTF-8", false},
                 {"\n", ",\n", "UTF-8", true},    {"\n", ";;\n", "UTF-8", true},
                 {"\n", "\t\n", "UTF-8", true},   {"\n", "\n,,,\n", "UTF-8", true},
                 {",", ";", "UTF-8", true},       {",", "\t", "UTF-8", true},
                 {"\"", "\"\"", "UTF-8", true},   {"\"", "\u201d", "UTF-8", true},
                 {"\t", "    ", "UTF-8", true},   {"...", "\u2026", "UTF-8", true},
                 {"-", "\u2013", "UTF-8", false}};
  static char old[TEXT_BYTES], text[4 * TEXT_BYTES] = "\ufeff", bytes[8 * TEXT_BYTES];
  uint64_t random = 5;
  for (int round = 0; round < 40 * FORM_COUNT; round++) {
    size_t form = (size_t)round % FORM_COUNT;
    Position board = random_board(forms[form].content, random_size(4, &random), &random);
    write_with_size(old, form, &board, &random);
    if (*old && strchr(old, 0)[-1] != '\n') memcpy(strchr(old, 0), "\n", 2);
    bool is_read = reads_as(old, strlen(old), &board); // Some columns may start with their size.
    for (size_t index = 0; index < sizeof savings / sizeof *savings; index++) {
      replace_all(text + strlen("\ufeff"), old, savings[index].from, savings[index].to);
      size_t length = encode(bytes, sizeof bytes, text, savings[index].encoding);
      if (!reads_as(bytes, length, &board) && is_read && !savings[index].may_refuse)
        fail_msg("\n%s\nis refused", text);
    }
    position_free(&board);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(random_boards_read_back_in_every_form),
      cmocka_unit_test(grids_read_back_in_every_combination_of_style),
      cmocka_unit_test(a_slip_gives_the_changed_board_or_a_refusal),
      cmocka_unit_test(words_that_change_the_meaning_never_give_the_old_board),
      cmocka_unit_test(no_form_is_misread_when_it_is_saved_again),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
