// Atoms, as "block(1,2).", and assignments, as "letting n = 8" or "q = [2,4,1,3];". They come in
// any order, so they are collected until their board ends.
#include "boardfile/forms.h"

// What statements set. Those from KEY_INIT on pose a problem, which takes the rest of the file.
typedef enum {
  KEY_N,
  KEY_VALUE, // in brackets, or a list of columns; under any other name or none
  KEY_QUEENS,
  KEY_INIT,
  KEY_BLOCKS,
  KEY_NUMDIAGS,
  KEY_DIAGS,
  KEY_BOARD,
  KEY_NUM,
  KEY_COUNT
} Key;

static const char *const assigned[KEY_COUNT] = {"n", [KEY_INIT] = "init", "blocks", "numdiags",
                                                "diags"};
static const char *const atoms[KEY_COUNT] = {
    [KEY_QUEENS] = "queen q", [KEY_BLOCKS] = "block", [KEY_BOARD] = "board", "num row col"};

typedef struct {
  const char *value; // where it starts; null for no statement
  Key key;
  bool is_atom;
} Statement;

typedef struct {
  Reader *reader;
  size_t line[KEY_COUNT]; // where each key was last set, or 0
  Table table[KEY_COUNT]; // of pairs, but for the value; num() gives the ends of a range
  int n, declared_diagonals;
  bool poses_problem;
  bool size_follows; // the value
} Statements;

// ---- From statements to a board ----

static void check_numbers(Statements *file) {
  Table ranges = file->table[KEY_NUM];
  bool is_given[NQ_BOARD_MAX_SIZE + 1] = {0};
  for (Cell *range = ranges.cells; range < ranges.cells + ranges.cell_count; range += 2)
    memset(is_given + range[0], true, (size_t)(range[1] - range[0]) + 1);
  int highest = file->reader->size = table_summary(ranges).highest;
  size_t line = file->line[KEY_NUM];
  if (file->n && highest != file->n)
    refuse_at(file->reader, line, "num() runs to %d, but the size is %d", highest, file->n);
  for (int number = 1; number <= highest; number++)
    if (!is_given[number])
      refuse_at(file->reader, line, "num(%d) is missing from 1 to %d", number, highest);
}

static void block_diagonals(Statements *file, Position *board) {
  Reader *reader = file->reader;
  Table diagonals = file->table[KEY_DIAGS];
  int n = board->n, last = 2 * n - 2;
  int wanted = reader->options->cuts_diagonals ? reader->options->first_diagonals : diagonals.count;
  if (wanted > diagonals.count)
    refuse_at(reader, file->line[KEY_DIAGS], "--first-diagonals is %d, but diags lists %d", wanted,
              diagonals.count);
  bool is_done[2][2 * NQ_BOARD_MAX_SIZE] = {0};
  for (int index = 0; index < diagonals.count && reader_is_ok(reader); index++) {
    int sum = table_row(diagonals, index)[0], family = table_row(diagonals, index)[1];
    if (sum < 0 || sum > last || family < 0 || family > 1) {
      refuse_at(reader, diagonals.rows[index].line,
                "no diagonal [%d,%d]: expected [0 to %d, 0 or 1]", sum, family, last);
    } else if (index < wanted && !is_done[family][sum]) {
      is_done[family][sum] = true;
      for (int row = 0; row < n; row++) {
        Square square = {row, family ? sum - row : row + n - 1 - sum};
        if (position_contains(board, square)) position_mark(board, square, MARK_BLOCKED);
      }
    }
  }
  reader->heading.has_diagonals = true;
}

static void deliver_squares(Statements *file) {
  Reader *reader = file->reader;
  const Table *table = file->table;
  size_t line = SIZE_MAX;
  for (Key key = 0; key < KEY_COUNT; key++)
    if (file->line[key] && file->line[key] < line) line = file->line[key];
  if (file->line[KEY_INIT] && file->line[KEY_BLOCKS])
    refuse_at(reader, file->line[KEY_BLOCKS],
              "init counts from 0 and blocks from 1, so both together are ambiguous; use a grid");
  if (file->line[KEY_NUMDIAGS] && file->declared_diagonals != table[KEY_DIAGS].count)
    refuse_at(reader, file->line[KEY_NUMDIAGS], "numdiags is %d, but diags lists %d",
              file->declared_diagonals, table[KEY_DIAGS].count);
  if (file->line[KEY_NUM]) check_numbers(file);
  int n = table[KEY_QUEENS].count ? size_for_pairs(reader, table[KEY_QUEENS], FROM_1)
                                  : reader_size(reader);
  if (!n) refuse_at(reader, line, "no size; add 'letting n = 8' or 'board(8).'");
  Position board = reader_new_board(
      reader, line, n, table[KEY_DIAGS].count ? NQ_BOARD_MAX_SIZE : reader_max_size(reader));
  mark_pairs(reader, &board, table[KEY_QUEENS], FROM_1, MARK_QUEEN);
  mark_pairs(reader, &board, table[KEY_INIT], FROM_0, MARK_QUEEN);
  mark_pairs(reader, &board, table[KEY_BLOCKS], FROM_1, MARK_BLOCKED);
  if (file->line[KEY_DIAGS]) block_diagonals(file, &board);
  reader_deliver(reader, board, line, "");
}

// A size alone is left for the board that follows.
static void end_board(Statements *file) {
  Reader *reader = file->reader;
  bool has_squares = file->poses_problem || file->line[KEY_QUEENS];
  if (has_squares && file->line[KEY_VALUE])
    refuse_at(reader, file->line[KEY_VALUE],
              "expected n, init, blocks, numdiags, diags or an atom, which no list can join");
  if (reader_is_ok(reader) && has_squares) deliver_squares(file);
  read_table(reader, file->table[KEY_VALUE]);
  if (file->size_follows || has_squares)
    reader->size = file->line[KEY_N] && !file->size_follows ? file->n : 0;
  for (Key key = 0; key < KEY_COUNT; key++) table_free(&file->table[key]);
  *file = (Statements){.reader = reader};
}

// ---- Recognising a statement ----

// Words may stand in brackets too, as in "(8 queens)" or "[INFO]".
static bool starts_value(const Reader *reader, const char *at) {
  if (!starts_brackets(at) || strncmp(at, "[FEN", 4) == 0) return false;
  const char *inside = past(at, OPENERS SPACES "|");
  int symbol = symbol_at(reader->legend, inside).length;
  return !is_among(*at, OPENERS) || is_among(*inside, QUOTES) || starts_brackets(inside) ||
         (symbol && inside[symbol] == ',') || symbol > 3 || !is_prose(reader, at);
}

static bool starts_bare_list(const char *at, int fewest) {
  const char *end = scan_integer(at, &(int){0});
  return end && (!*end || is_among(*end, FILLER)) &&
         (fewest == 1 || starts_bare_list(past(end, FILLER), fewest - 1));
}

// Where the value starts, after any name such as "q =" or "Solution 1:"; or null. A value on the
// next line needs no name, unless that says what it is not.
static const char *value_at(Reader *reader, const char *at) {
  if (starts_value(reader, at)) return at;
  const char *sign = is_in_name(*at) ? strpbrk(at, "=:") : NULL;
  if (!sign || holds_fact(at, sign)) return NULL;
  const char *value = past(sign + 1, SPACES);
  if (!*value && names_constraints(at, (size_t)(sign - at))) {
    const Line *below = reader_line_below(reader, reader->line);
    if (*sign == '=' || (below && starts_value(reader, past(below->text, SPACES)))) return value;
  }
  int fewest = *sign == '=' ? 2 : 3; // two numbers after a colon are more likely a count or a time
  return starts_value(reader, value) || starts_bare_list(value, fewest) ? value : NULL;
}

// Prolog prints its atoms in a list. "Q(8) = 92" is no atom.
static Statement statement_at(Reader *reader, const char *at) {
  const char *letting = past_word(at, "letting"), *name = past(letting ? letting : at, SPACES "[");
  for (Key key = 0; key < KEY_COUNT; key++) {
    const char *end = atoms[key] ? past_word(name, atoms[key]) : NULL;
    const char *sign = end ? past(end, SPACES) : "";
    if (*sign == '(' && (end > name + 1 || *past(sign + 1, DIGITS " ") == ','))
      return (Statement){sign + 1, key, true};
    if (!assigned[key] || !(end = past_word(name, assigned[key]))) continue;
    sign = past(end, SPACES);
    const char *value = *sign == '=' ? sign + 1 : past_word(sign, "be");
    if (value) return (Statement){value, key, false};
  }
  return (Statement){value_at(reader, at), KEY_VALUE, false};
}

// ---- Reading one ----

static bool take_number(Reader *reader, int *number) {
  reader_peek(reader);
  const char *end = scan_integer(reader->at, number);
  if (!end) return refuse_unexpected(reader, A_NUMBER);
  reader->at = end;
  return true;
}

static bool set_size(Statements *file, int n) {
  Reader *reader = file->reader;
  if (n < 1 || n > reader_max_size(reader))
    return refuse(reader, NO_SUCH_SIZE, n, reader_max_size(reader));
  if (file->n && n != file->n) return refuse(reader, "size %d, but it was %d above", n, file->n);
  reader->size = file->n = n;
  reader->heading.size_line = reader_line_number(reader);
  reader->heading.captions = 0;
  return true;
}

static bool read_atom(Statements *file, Key key) {
  Reader *reader = file->reader;
  if (!file->line[key]) file->line[key] = reader->line->number;
  int first = 0;
  if (!take_number(reader, &first)) return false;
  int second = first;
  bool has_second = key != KEY_BOARD && reader_take(reader, key == KEY_NUM ? ".." : ",");
  if (!has_second && key < KEY_BOARD) return refuse_unexpected(reader, "','");
  if (has_second && !take_number(reader, &second)) return false;
  if (key == KEY_NUM && (first < 1 || second < first || second > NQ_BOARD_MAX_SIZE))
    return refuse(reader, "num() takes 1 to %d, in rising order", NQ_BOARD_MAX_SIZE);
  return (key == KEY_BOARD ? set_size(file, first)
                           : table_add_pair(reader, &file->table[key], first, second)) &&
         (reader_take(reader, ")") || refuse_unexpected(reader, "')'"));
}

static void read_assignment(Statements *file, Key key) {
  Reader *reader = file->reader;
  // Where sizes come first, this one is the next board's.
  if (key == KEY_N && file->line[KEY_VALUE] && reader->size) end_board(file);
  if (file->line[key]) refuse(reader, "%s is set twice; keep one", assigned[key]);
  file->line[key] = reader->line->number;
  Table *pairs = &file->table[key];
  int n = 0;
  if (key == KEY_N) {
    file->size_follows = file->line[KEY_VALUE];
    if (take_number(reader, &n)) set_size(file, n);
  } else if (key == KEY_NUMDIAGS) {
    take_number(reader, &file->declared_diagonals);
  } else if (!is_among(reader_peek(reader), "[(")) {
    refuse_unexpected(reader, "'['");
  } else if (scan_brackets(reader, pairs, false)) {
    for (const Row *row = pairs->rows; pairs->count && row <= table_last(pairs); row++)
      if (row->width != 2 || row->has & HAS_SYMBOL)
        refuse_at(reader, row->line, "expected %s as pairs, such as [[1,2],[3,4]]", assigned[key]);
  }
}

// The rows of a matrix, and pairs, may each have their own brackets and none around them all.
static bool takes_another_row(const Reader *reader, const Table *table) {
  const Row *last = table->count ? table_last(table) : NULL;
  if (!last || last->is_nested || last->is_pair || !is_among(*reader->at, OPENERS) ||
      starts_brackets(reader->at + 1))
    return false;
  if (table->count < last->width && !(last->has & HAS_NUMBER)) return true;
  return last->width == 2 && !reader->line->follows_blank && table->count < NQ_BOARD_MAX_SIZE;
}

static void read_value(Statements *file, const char *value) {
  Reader *reader = file->reader;
  Table *table = &file->table[KEY_VALUE];
  const char *name = reader->at;
  int length = value > name ? (int)strcspn(name, "=:") : 0;
  if (names_constraints(name, (size_t)length))
    refuse(reader, "'%.*s' may not be the queens; give constraints as a grid, or as CSPLib does",
           length < 40 ? length : 40, name);
  if (file->line[KEY_VALUE] && !takes_another_row(reader, table)) end_board(file);
  reader->at = value;
  if (!reader_is_ok(reader) || statement_at(reader, value).is_atom) return;
  size_t line = file->line[KEY_VALUE] = reader->line->number;
  bool is_plain = value == name && *value == '[';
  if (starts_brackets(value))
    scan_brackets(reader, table, true);
  else if ((reader->at = scan_row(reader, table, value, line)))
    refuse_unexpected(reader, A_NUMBER);
  else
    reader->at = "";
  if (table->count) table_last(table)->is_plain = is_plain && reader_line_number(reader) == line;
}

// ---- Lines ----

// clingo prints each answer as a line of atoms without full stops, and Prolog as a list.
static void read_line(Statements *file) {
  Reader *reader = file->reader;
  int queens_above = file->table[KEY_QUEENS].count;
  bool has_stops = false;
  while (reader_is_ok(reader) && *(reader->at = past(reader->at, FILLER))) {
    Statement next = statement_at(reader, reader->at);
    if (*reader->at == '.' || (*reader->at == ']' && file->line[KEY_QUEENS])) {
      has_stops |= *reader->at == '.';
      if (*reader->at++ == ']') end_board(file);
    } else if (next.key != KEY_VALUE) {
      reader->at = next.value;
      file->poses_problem |= next.key >= KEY_INIT;
      next.is_atom ? (void)read_atom(file, next.key) : read_assignment(file, next.key);
    } else if (next.value) {
      read_value(file, next.value);
    } else if (past_word(reader->at, "language") ||
               (!file->poses_problem && is_prose(reader, reader->at))) {
      break;
    } else {
      refuse_unexpected(reader, "n, init, blocks, numdiags, diags, board(), block() or queen()");
    }
  }
  if (!has_stops && file->table[KEY_QUEENS].count > queens_above + 1) end_board(file);
}

static bool takes_line(Statements *file) {
  Reader *reader = file->reader;
  if (!reader->line || !reader_is_ok(reader)) return false;
  const char *at = past(reader->at, FILLER);
  Statement next = statement_at(reader, at);
  if (file->poses_problem || next.key != KEY_VALUE) return true;
  if (file->line[KEY_QUEENS]) return !*at;
  // A line that is a row as well is read as one, for it may belong to a grid.
  return next.value && !is_item_number(reader) && row_fault(reader, reader->at);
}

bool read_statements(Reader *reader) {
  Statements file = {.reader = reader};
  if (!takes_line(&file)) return false;
  do {
    keep_title(reader);
    read_line(&file);
    reader_next_line(reader);
  } while (takes_line(&file));
  end_board(&file);
  return true;
}
