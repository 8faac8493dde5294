// Random boards are written in every form, with random trimmings, and must read back the same.
#include <stdlib.h>
#include <string.h>

#include "boardfile/board_file.h"
#include "support/check.h"
#include "support/random.h"

enum { ROUNDS = 400, MAX_SIZE = 26, MAX_BOARDS = 3 };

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

typedef struct {
  const char *symbols[3]; // by marks
  const char *open, *between, *close, *row_end;
  int lowest_label; // or -1 for no labels
} RowStyle;

static void write_rows(FILE *out, const Position *board, RowStyle style) {
  for (int row = board->n - 1; row >= 0; row--) {
    if (style.lowest_label >= 0) fprintf(out, "%2d ", row + style.lowest_label);
    fputs(style.open, out);
    for (int column = 0; column < board->n; column++)
      fprintf(out, "%s%s", column ? style.between : "",
              style.symbols[*position_marks(board, (Square){row, column})]);
    fprintf(out, "%s%s", style.close, row ? style.row_end : "");
  }
}

static void write_symbols(FILE *out, const Position *board, uint64_t style) {
  const char *empty = PICK(&style, ".", "-", "_", "·", "□"), *queen = PICK(&style, "Q", "q", "♛");
  const char *between = PICK(&style, "", " ", "\t", "|", ",", "; ");
  write_rows(out, board,
             (RowStyle){{empty, queen, "x"}, "", between, "", "\n", random_below(&style, 3) - 1});
}

static void write_sheet(FILE *out, const Position *board, uint64_t style) {
  const char *between = PICK(&style, "\t", ",", ";"), *empty = PICK(&style, "", "\"\"");
  write_rows(out, board, (RowStyle){{empty, "Q", "x"}, "", between, "", "\n", -1});
}

static void write_bars(FILE *out, const Position *board, uint64_t style) {
  const char *row_end = PICK(&style, "\n", "\n+---+\n", "\n-------\n");
  write_rows(out, board,
             (RowStyle){{" ", "Q", "x"}, "|", " | ", "|", row_end, random_below(&style, 3) - 1});
}

static void write_bits(FILE *out, const Position *board, uint64_t style) {
  const char *between = PICK(&style, "", " ", ", ", "\t");
  write_rows(out, board, (RowStyle){{"0", "1"}, "", between, "", "\n", -1});
}

static void write_json_rows(FILE *out, const Position *board, uint64_t style) {
  const char *row_end = PICK(&style, ",", ",\n");
  bool as_cells = random_below(&style, 2), in_object = random_below(&style, 2);
  fputs(in_object ? "{\"board\": [" : "[", out);
  write_rows(out, board,
             as_cells ? (RowStyle){{"0", "1", "\"x\""}, "[", ",", "]", row_end, -1}
                      : (RowStyle){{".", "Q", "x"}, "\"", "", "\"", row_end, -1});
  fputs(in_object ? "]}" : "]", out);
}

static void write_list(FILE *out, const Position *board, const char *between, int base) {
  for (int row = 0; row < board->n; row++)
    fprintf(out, "%s%d", row ? between : "", column_of(board, row) + base);
}

static void write_bracketed(FILE *out, const Position *board, uint64_t style, int base) {
  static const char *const ends[][2] = {{"[", "]"},     {"(", ")"},          {"q = [", "];"},
                                        {"[\n", "\n]"}, {"{\"q\": [", "]}"}, {"Found: [", "]"}};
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
    fprintf(out, "%s%c%d%s", piece, 'a' + column_of(board, row), row + 1, after);
}

static void write_pairs(FILE *out, const Position *board, const char *ends[2], int base) {
  for (Square at = {0, 0}; at.row < board->n; at.row++)
    for (at.column = 0; at.column < board->n; at.column++)
      if (*position_marks(board, at))
        fprintf(out, "%s%d,%d%s", ends[0], at.row + base, at.column + base, ends[1]);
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
  int square = (int)((uint8_t *)rawmemchr(board->marks, MARK_BLOCKED) - board->marks);
  fprintf(out, "n = %d\n%sdiags = [[%d, 1]]", board->n, PICK(&style, "", "numdiags = 1\n"),
          square / board->n + square % board->n);
}

static const struct {
  Writer *write;
  Content content;
  int max_boards;
} forms[] = {
    {write_symbols, ANY_MARKS, MAX_BOARDS},
    {write_sheet, ANY_MARKS, MAX_BOARDS},
    {write_bars, ANY_MARKS, MAX_BOARDS},
    {write_bits, QUEENS, MAX_BOARDS},
    {write_json_rows, ANY_MARKS, MAX_BOARDS},
    {write_from_0, SOME_ROWS, MAX_BOARDS},
    {write_from_0, EVERY_ROW, MAX_BOARDS},
    {write_from_1, EVERY_ROW, MAX_BOARDS},
    {write_down_the_page, EVERY_ROW, 1},
    {write_fen, ANY_MARKS, MAX_BOARDS},
    {write_chess_squares, EVERY_ROW, MAX_BOARDS},
    {write_init, QUEENS, 1},
    {write_blocks, BLOCKS, 1},
    {write_facts, BLOCKS, 1},
    {write_diagonal, DIAGONAL, 1},
};

static void place_in_rows(Position *board, bool in_every_row, uint64_t *random) {
  int n = board->n, columns[MAX_SIZE] = {0};
  for (int row = 0; row < n; row++) {
    int other = random_below(random, row + 1);
    columns[row] = columns[other];
    columns[other] = row;
  }
  for (int row = 0; row < n; row++)
    if (in_every_row || random_below(random, 2))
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
  int count, found;
} Expected;

static const char *compare_board(Position board, const BoardFileReport *report, void *context) {
  (void)report;
  Expected *expected = context;
  const Position *wanted = &expected->boards[expected->found];
  bool is_same = expected->found++ < expected->count && board.n == wanted->n &&
                 memcmp(board.marks, wanted->marks, (size_t)board.n * (size_t)board.n) == 0;
  position_free(&board);
  return is_same ? NULL : "another board";
}

static void assert_reads_back(const char *text, const Position *boards, int count) {
  FILE *stream = fmemopen((void *)text, strlen(text), "rb");
  Expected expected = {boards, count, 0};
  BoardFileReport report;
  if (board_file_each(stream, &(BoardFileOptions){.size = boards[0].n}, compare_board, &expected,
                      &report) != NQ_OK ||
      expected.found != count)
    fail_msg("\n%s\nboard %d, line %zu: %s", text, expected.found, report.line, report.message);
  fclose(stream);
}

static void write_and_read_back(size_t form, uint64_t *random) {
  int n = 3 + random_below(random, random_below(random, 2) ? 6 : MAX_SIZE - 2);
  int count = 1 + random_below(random, forms[form].max_boards);
  uint64_t style = random_bits(random);
  Position boards[MAX_BOARDS] = {0};
  char *text;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  fputs(PICK(random, "", "\n", "\ufeff", "# made by a test\n", "Results of run 7\n"), out);
  for (int index = 0; index < count; index++) {
    boards[index] = random_board(forms[form].content, n, random);
    if (index) fputs(PICK(random, "\n\n", "\r\n\r\n", "\n\n=====\n", "\nAnother one\n"), out);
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

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(random_boards_read_back_in_every_form)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
