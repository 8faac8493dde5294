// Atoms, as "block(1,2).", and assignments, as "letting n = 8" or "q = [2,4,1,3];". They come in
// any order, so they are collected until their board ends.
#include "boardfile/brackets.h"
#include "boardfile/captions.h"
#include "boardfile/cells.h"
#include "boardfile/forms.h"
#include "boardfile/shapes.h"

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

typedef struct {
  const char *name;
  Key key;
} Name;

static const Name assigned[] = {
    {"n", KEY_N},         {"init", KEY_INIT},         {"blocks", KEY_BLOCKS},
    {"diags", KEY_DIAGS}, {"numdiags", KEY_NUMDIAGS}, {0}};
static const Name atoms[] = {
    {"queen", KEY_QUEENS}, {"q", KEY_QUEENS}, {"block", KEY_BLOCKS}, {"board", KEY_BOARD},
    {"num", KEY_NUM},      {"row", KEY_NUM},  {"col", KEY_NUM},      {0}};

typedef struct {
  Reader *reader;
  size_t line[KEY_COUNT]; // where each key was last set, or 0
  Table table[KEY_COUNT]; // of pairs, but for the value; num() gives the ends of a range
  int n, declared_diagonals;
  bool size_follows; // the value
} Statements;

static bool poses_problem(const Statements *file) {
  for (Key key = KEY_INIT; key < KEY_COUNT; key++)
    if (file->line[key]) return true;
  return false;
}

// ---- From statements to a board ----

static void check_numbers(Statements *file) {
  Table ranges = file->table[KEY_NUM];
  bool is_given[NQ_BOARD_MAX_SIZE + 1] = {0};
  int highest = 0;
  for (int row = 0; row < ranges.count; row++) {
    const Cell *range = table_row(ranges, row);
    memset(is_given + range[0], true, (size_t)(range[1] - range[0]) + 1);
    if (range[1] > highest) highest = range[1];
  }
  size_t line = file->line[KEY_NUM];
  if (file->n && highest != file->n)
    refuse_at(file->reader, line, "num() runs to %d, but the size is %d", highest, file->n);
  for (int number = 1; number <= highest; number++)
    if (!is_given[number])
      refuse_at(file->reader, line, "num(%d) is missing from 1 to %d", number, highest);
  file->reader->size = highest;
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
  bool has_squares = poses_problem(file) || file->line[KEY_QUEENS];
  if (has_squares && file->line[KEY_VALUE])
    refuse_at(reader, file->line[KEY_VALUE],
              "expected n, init, blocks, numdiags, diags or an atom; a list of queens cannot join "
              "them, so use a grid");
  if (reader_is_ok(reader) && has_squares) deliver_squares(file);
  if (reader_is_ok(reader)) read_tables(reader, file->table[KEY_VALUE]);
  if (file->size_follows || has_squares)
    reader->size = file->line[KEY_N] && !file->size_follows ? file->n : 0;
  for (Key key = 0; key < KEY_COUNT; key++) table_free(&file->table[key]);
  *file = (Statements){.reader = reader};
}

// ---- Pieces ----

static bool expect(Reader *reader, const char *text) {
  char quoted[8];
  snprintf(quoted, sizeof quoted, "'%s'", text);
  return reader_take(reader, text) || refuse_unexpected(reader, quoted);
}

static bool take_number(Reader *reader, int *number) {
  reader_peek(reader);
  const char *end = scan_integer(reader->at, number);
  if (!end) return refuse_unexpected(reader, expected_number(reader->at));
  reader->at = end;
  return true;
}

static bool take_size(Statements *file) {
  Reader *reader = file->reader;
  int n;
  if (!take_number(reader, &n)) return false;
  if (n < 1 || n > reader_max_size(reader))
    return refuse(reader, "a board of size %d; sizes run from 1 to %d", n, reader_max_size(reader));
  if (file->n && n != file->n) return refuse(reader, "size %d, but it was %d above", n, file->n);
  reader->size = file->n = n;
  reader->heading.size_line = reader_line_number(reader);
  return true;
}

// ---- Atoms ----

static const Name *name_at(const Name *names, const char *at) {
  while (names->name && !past_word(at, names->name)) names++;
  return names->name ? names : NULL;
}

// Prolog prints its atoms in a list. "Q(8) = 92" is no atom.
static const Name *atom_at(const char *at) {
  const Name *atom = name_at(atoms, at = past(at, SPACES "["));
  const char *open = atom ? past(at + strlen(atom->name), SPACES) : "";
  if (*open != '(') return NULL;
  return atom->name[1] || *past(open + 1, DIGITS " ") == ',' ? atom : NULL;
}

static bool take_range(Statements *file) {
  Reader *reader = file->reader;
  int first, last;
  if (!take_number(reader, &first)) return false;
  last = first;
  if (reader_take(reader, "..") && !take_number(reader, &last)) return false;
  if (first < 1 || last < first || last > NQ_BOARD_MAX_SIZE)
    return refuse(reader, "num() takes 1 to %d, in rising order", NQ_BOARD_MAX_SIZE);
  return table_add_pair(reader, &file->table[KEY_NUM], first, last);
}

static bool take_square(Reader *reader, Table *squares) {
  int row, column;
  return take_number(reader, &row) && expect(reader, ",") && take_number(reader, &column) &&
         table_add_pair(reader, squares, row, column);
}

static void read_atom(Statements *file, Key key) {
  Reader *reader = file->reader;
  if (!file->line[key]) file->line[key] = reader->line->number;
  reader->at = strchr(reader->at, '(') + 1;
  if (key == KEY_BOARD ? take_size(file)
      : key == KEY_NUM ? take_range(file)
                       : take_square(reader, &file->table[key]))
    expect(reader, ")");
}

// ---- Assignments ----

// One of the names that have a meaning. `value` is where its value starts.
static const Name *assignment_at(const char *at, const char **value) {
  const char *letting = past_word(at, "letting");
  const Name *name = name_at(assigned, at = letting ? past(letting, SPACES) : at);
  if (!name) return NULL;
  at = past(at + strlen(name->name), SPACES);
  *value = *at == '=' ? at + 1 : past_word(at, "be");
  return *value ? name : NULL;
}

static void read_assignment(Statements *file, const Name *name) {
  Reader *reader = file->reader;
  Key key = name->key;
  // Where sizes come first, this one is the next board's.
  if (key == KEY_N && file->line[KEY_VALUE] && reader->size) end_board(file);
  if (file->line[key]) refuse(reader, "%s is set twice; keep one", name->name);
  file->line[key] = reader->line->number;
  if (key == KEY_N) {
    file->size_follows = file->line[KEY_VALUE];
    take_size(file);
  } else if (key == KEY_NUMDIAGS) {
    take_number(reader, &file->declared_diagonals);
  } else if (!is_among(reader_peek(reader), "[(")) {
    refuse_unexpected(reader, "'['");
  } else if (scan_brackets(reader, &file->table[key])) {
    const Table *pairs = &file->table[key];
    for (const Row *row = pairs->rows; pairs->count && row <= table_last(pairs); row++)
      if (row->width != 2 || row->has & HAS_SYMBOL)
        refuse_at(reader, row->line, "expected %s as pairs, such as [[1,2],[3,4]]", name->name);
  }
}

// Words may stand in brackets too, as in "(8 queens)" or "[INFO]".
static bool starts_value(const Reader *reader, const char *at) {
  if (!starts_brackets(at)) return false;
  const char *inside = past(at, OPENERS SPACES "|");
  return !is_among(*at, OPENERS) || is_among(*inside, QUOTES) || starts_brackets(inside) ||
         symbol_at(reader->legend, inside).length > 3 || !is_prose(reader, at);
}

// After a colon, fewer than three numbers are more likely a count or a time.
static bool starts_bare_list(const char *at, int fewest) {
  for (int count = 0, number; count < fewest; count++) {
    const char *end = scan_integer(at, &number);
    if (!end || (*end && !is_among(*end, FILLER))) return false;
    at = past(end, FILLER);
  }
  return true;
}

// Where the value starts, after any name such as "q =" or "Solution 1:"; or null. A value on the
// next line needs no name, unless that says what it is not.
static const char *value_at(Reader *reader, const char *at) {
  if (starts_value(reader, at)) return at;
  const char *sign = at + strcspn(at, "=:");
  if (!is_in_name(*at) || !*sign || holds_fact(at, sign)) return NULL;
  const char *value = past(sign + 1, SPACES);
  if (!*value && names_constraints(at, (size_t)(sign - at))) {
    const Line *below = reader_line_below(reader, reader->line);
    return *sign == '=' || (below && starts_value(reader, past(below->text, SPACES))) ? value
                                                                                      : NULL;
  }
  return starts_value(reader, value) || starts_bare_list(value, *sign == '=' ? 2 : 3) ? value
                                                                                      : NULL;
}

static void read_value(Statements *file, const char *value) {
  Reader *reader = file->reader;
  const char *name = reader->at;
  int length = (int)strcspn(name, "=:");
  if (value > name && names_constraints(name, (size_t)length))
    refuse(reader, "'%.*s' may not be the queens; give constraints as a grid, or as CSPLib does",
           length < 40 ? length : 40, name);
  if (file->line[KEY_VALUE]) end_board(file);
  reader->at = value;
  if (atom_at(value) || !reader_is_ok(reader)) return;
  Table *table = &file->table[KEY_VALUE];
  size_t line = file->line[KEY_VALUE] = reader->line->number;
  if (starts_brackets(value)) {
    bool is_plain = value == name && *value == '[';
    if (scan_brackets(reader, table) && table->count)
      table->rows->is_plain = is_plain && reader_line_number(reader) == line;
  } else if ((reader->at = scan_row(reader, table, value, line))) {
    refuse_unexpected(reader, "a number");
  } else {
    table->rows->is_plain = false;
    reader->at = "";
  }
}

// ---- Lines ----

static bool starts_statement(Reader *reader, const char *at) {
  at = past(at, FILLER);
  return atom_at(at) || assignment_at(at, &(const char *){0}) || past_word(at, "letting") ||
         (past_word(at, "language") && strcasestr(at, "essence")) ||
         (value_at(reader, at) && !is_item_number(reader) && strncmp(at, "[FEN", 4) != 0);
}

// False if the rest of the line is no statement.
static bool read_statement(Statements *file) {
  Reader *reader = file->reader;
  const char *at = reader->at, *value;
  const Name *name;
  if ((name = atom_at(at))) {
    read_atom(file, name->key);
  } else if ((name = assignment_at(at, &value))) {
    reader->at = value;
    read_assignment(file, name);
  } else if ((value = value_at(reader, at))) {
    read_value(file, value);
  } else if (past_word(at, "language")) { // Essence's "language ESSENCE' 1.0"
    reader->at = "";
  } else {
    return false;
  }
  return true;
}

// clingo prints each answer as a line of atoms without full stops, and Prolog as a list.
static void read_line(Statements *file) {
  Reader *reader = file->reader;
  int queens_above = file->table[KEY_QUEENS].count;
  bool has_stops = false;
  while (reader_is_ok(reader) && *(reader->at = past(reader->at, FILLER))) {
    if (*reader->at == '.' || (*reader->at == ']' && file->line[KEY_QUEENS])) {
      has_stops |= *reader->at == '.';
      if (*reader->at++ == ']') end_board(file);
    } else if (!read_statement(file)) {
      if (poses_problem(file) || past_word(reader->at, "letting") || !is_prose(reader, reader->at))
        refuse_unexpected(reader,
                          "n, init, blocks, numdiags, diags, num(), board(), block() or queen()");
      break;
    }
  }
  if (!has_stops && file->table[KEY_QUEENS].count > queens_above + 1) end_board(file);
}

static bool goes_on(Statements *file) {
  Reader *reader = file->reader;
  if (!reader->line || !reader_is_ok(reader)) return false;
  if (file->line[KEY_QUEENS])
    return !*past(reader->at, FILLER) || atom_at(reader->at) ||
           assignment_at(past(reader->at, FILLER), &(const char *){0});
  if (poses_problem(file)) return true;
  // A line that is a row as well is read as one, for it may belong to a grid.
  return starts_statement(reader, reader->at) && row_fault(reader, reader->at);
}

bool read_statements(Reader *reader) {
  if (!starts_statement(reader, reader->at)) return false;
  Statements file = {.reader = reader};
  do {
    keep_title(reader);
    read_line(&file);
    reader_next_line(reader);
  } while (goes_on(&file));
  end_board(&file);
  return true;
}
