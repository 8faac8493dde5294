// The parts of the reader. Each line starts a form or is text. The cells of a form make a table,
// whose shape says what boards it holds, and every board must pass the checks of rules.c.
#ifndef NQ_BOARDFILE_FORMS_H
#define NQ_BOARDFILE_FORMS_H

#include "boardfile/table.h"

// Each looks at the line under the cursor. If that is not its own, it returns false and moves
// nothing. Otherwise it reads on, and delivers boards or refuses the file: none gets a second try.
bool read_numerals(Reader *reader);   // Lines with one number each.
bool read_rows(Reader *reader);       // Lines of cells: grids, lists and pairs.
bool read_chess(Reader *reader);      // A FEN, or squares as "c1 f2".
void read_statements(Reader *reader); // Any other line: atoms, assignments, brackets and text.

// ---- rules.c ----

// The traits of a board form a set. A list of squares is loose unless each row has one queen.
enum { IS_LOOSE = 1, SIZE_IS_INFERRED = 2, IS_PROBLEM = 4, HAS_DIAGONALS = 8 };
// An empty board, which must be passed to deliver(). Its size is 0 after a failure.
Position new_board(Reader *reader, size_t line, int n, int max_size);
// Hands the board over with the note, which may be empty. After a failure it frees the board.
bool deliver(Reader *reader, Position board, size_t line, int traits, const char *note);
void state_size(Reader *reader, int n, size_t line);
bool note_lone_number(Reader *reader, int number); // It also steps past the line.
void note_unlisted(Reader *reader, const char *text, size_t line);
#define HOW_TO_BLOCK "write blocked squares as x in a grid or as 'blocks = [[1,2]]', " OR_REMARK
void end_size(Reader *reader);
void end_file(Reader *reader);

// ---- labels.c and text.c ----

// Prose may be skipped beside a whole board, doubtful text only as a grid's title, and data never.
typedef enum { PROSE, DOUBTFUL, DATA } TextKind;
enum { LONGEST_TEXT = 1000 };
TextKind kind_of_text(Reader *reader, const char *text);
TextKind kind_of_words(Reader *reader, const char *text);
bool is_board_name(const char *word);
// Obeys or refuses the labels in a text, and returns whether the manual lists all of it.
bool read_labels(Reader *reader, const char *text, size_t line);
// Reads a name, a JSON member or other text, and refuses it if it is data.
TextKind read_name(Reader *reader, const char *text, size_t line);
void read_text(Reader *reader); // Reads the rest of the line as text.
bool is_border(const char *text, bool is_beside_rows);
// Refuses a text for what keeps it from being a row.
void refuse_as_row(Reader *reader, const char *text, size_t line);
void refuse_doubtful_title(Reader *reader);

// ---- numerals.c, lists.c and grid.c ----

// Delivers the boards of a table. Pairs are added to the draft instead.
bool read_table(Reader *reader, Table table);
bool is_lone_number(Reader *reader);
bool is_like_numerals(Reader *reader, const char *text);
// Whether the numbers, taken together and each row without any label, are the columns of one board.
bool are_distinct_columns(Reader *reader, Table table, bool has_labels);
// Whether an axis above lists of columns shows that they start with labels, as pandas prints them.
bool has_numbered_lists(Table table);
Numbering numbering_of(Reader *reader, Row numbers, int n, bool may_assume);
Table grid_body(Table table); // The rows below the table's axis.
// Whether the whole table is a grid. `below` is an axis below it, or null.
bool is_grid(Reader *reader, Table table, const Row *below);
bool is_meant_as_grid(Table table); // Whether it would be a grid but for a slip.
bool read_grid(Reader *reader, Table table, const Row *below); // If it is none, it says why.

// ---- squares.c ----

// Kinds up to QUEEN are queens alone. The others are the statements that pose a problem.
typedef enum { PAIR, CHESS, QUEEN, INIT, BLOCKS, DIAGS, NUMDIAGS, NUM, ENTRY_KINDS } EntryKind;
// Notes that entries of this kind follow, and returns whether the draft already has that kind.
bool begin_entries(Reader *reader, EntryKind kind, size_t line);
void add_entry(Reader *reader, EntryKind kind, int first, int second, size_t line);
// After this the draft may still get a size, but the next entry starts another board.
void close_draft(Reader *reader);
void end_draft(Reader *reader);         // Delivers the draft's board, if there is one.
bool takes_pairs(const Reader *reader); // Whether the draft is of pairs, and not closed.

// ---- brackets.c and json.c ----

// Whether the text opens a bracket, perhaps after the name of a type, as in "array([".
bool starts_brackets(const char *text);
// Adds the rows of the value at the cursor to the table, and steps past it. A list of tables is
// delivered instead, if the value `holds_boards`.
bool scan_brackets(Reader *reader, Table *table, bool holds_boards);
// If a JSON object is at the cursor, delivers its boards, steps past it and returns true.
bool read_json_object(Reader *reader);
// As scan_string(), for a quoted string with escapes in it.
bool scan_json_string(Reader *reader, Table *table, const char *quote, size_t bytes);

#endif
