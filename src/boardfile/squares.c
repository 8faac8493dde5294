// Boards that are given square by square: pairs, chess squares, facts and CSPLib's lists. Their
// entries wait in a draft, since more of them or their size may follow.
#include "boardfile/forms.h"

#define ONE_A_LINE "put each board in brackets or on one line"

typedef struct {
  int first, second;
  EntryKind kind;
  size_t line;
} Entry;

typedef struct Draft {
  LIST_OF(Entry) entries;
  int counts[ENTRY_KINDS];
  size_t lines[ENTRY_KINDS]; // Where each kind last stood.
  EntryKind notation;        // This is PAIR, CHESS, or QUEEN for any statements.
  Row numbers;               // Its first line, and the range of its queens' numbers.
  bool is_problem, is_closed;
  bool has_gap;      // A blank line, or the end of a line of several, is among its entries.
  bool must_be_full; // Only a repeated row parts it from the board above.
} Draft;

void close_draft(Reader *reader) {
  if (reader->draft) reader->draft->is_closed = true;
}

bool takes_pairs(const Reader *reader) {
  return reader->draft && reader->draft->notation == PAIR && !reader->draft->is_closed;
}

bool begin_entries(Reader *reader, EntryKind kind, size_t line) {
  Draft fresh = {.notation = MIN(kind, QUEEN), .numbers = {line, .lowest = 1}};
  Draft *draft = reader->draft;
  if (draft && (draft->is_closed || draft->notation != fresh.notation)) end_draft(reader);
  if (!reader->draft && (reader->draft = malloc(sizeof fresh))) *reader->draft = fresh;
  if (!(draft = reader->draft)) return out_of_memory(reader);
  draft->is_problem |= kind > QUEEN;
  bool is_repeated = draft->lines[kind];
  draft->lines[kind] = line;
  return is_repeated;
}

// The size of the smallest board that holds the queens.
static int extent_of(const Draft *draft) {
  bool is_from_0 = draft->notation == PAIR ? draft->numbers.lowest < 1 : draft->notation == CHESS;
  return draft->numbers.highest + is_from_0;
}

// Once there are as many queens as rows, a new line starts the next board if it follows a gap or
// goes back to the first queen's row.
static void part_boards(Reader *reader, int row, size_t line) {
  Draft *draft = reader->draft;
  size_t count = draft->entries.count;
  const Entry *last = count ? &draft->entries.at[count - 1] : NULL;
  if (!last || last->line == line || draft->is_problem) return;
  bool follows_gap = line > last->line + 1 || (count > 1 && last[-1].line == last->line);
  int n = reader_size(reader) ? reader_size(reader) : extent_of(draft);
  draft->has_gap |= follows_gap;
  bool goes_back = follows_gap ? row <= draft->numbers.highest : row == draft->entries.at->first;
  if (count != (size_t)n || !goes_back || (n == 1 && !reader_size(reader))) return;
  draft->has_gap = false;
  close_draft(reader);
  begin_entries(reader, draft->notation, line);
  if (reader->draft) reader->draft->must_be_full = !follows_gap;
}

void add_entry(Reader *reader, EntryKind kind, int first, int second, size_t line) {
  begin_entries(reader, kind, line);
  if (reader_is_ok(reader)) part_boards(reader, first, line);
  if (!reader_goes_on(reader, 1)) return;
  Draft *draft = reader->draft;
  if (!LIST_ADD(&draft->entries, ((Entry){first, second, kind, line}))) out_of_memory(reader);
  draft->counts[kind]++;
  if (kind > QUEEN) return;
  draft->numbers.lowest = MIN(draft->numbers.lowest, MIN(first, second));
  draft->numbers.highest = MAX(draft->numbers.highest, MAX(first, second));
}

// Checks the statements against each other, and takes the size from any num().
static void check_problem(Reader *reader, const Draft *draft) {
  const size_t *lines = draft->lines;
  int diagonals = draft->counts[DIAGS], cut = reader->options->first_diagonals, highest = 0;
  bool is_given[NQ_BOARD_MAX_SIZE + 1] = {0};
  if (lines[INIT] && lines[BLOCKS])
    refuse_at(reader, lines[BLOCKS], "init counts from 0 and blocks from 1; for both, use a grid");
  if (lines[DIAGS] && reader->options->cuts_diagonals && cut > diagonals)
    refuse_at(reader, lines[DIAGS], "%s is %d, but diags has %d", CUT_OPTION(reader), cut,
              diagonals);
  for (size_t index = 0; index < draft->entries.count; index++) {
    Entry at = draft->entries.at[index];
    if (at.kind == NUMDIAGS && at.first != diagonals)
      refuse_at(reader, at.line, "numdiags is %d, but diags has %d", at.first, diagonals);
    if (at.kind != NUM) continue;
    memset(is_given + at.first, true, (size_t)(at.second - at.first) + 1);
    highest = MAX(highest, at.second);
  }
  for (int number = 1; number <= highest; number++)
    if (!is_given[number]) refuse_at(reader, lines[NUM], "num(%d) is missing", number);
  if (highest) state_size(reader, highest, lines[NUM]);
}

// The size of a board that states none. One queen alone is not taken to fill a board.
static int infer_size(Reader *reader, const Draft *draft) {
  int queens = draft->counts[draft->notation], extent = extent_of(draft);
  bool fills = queens == extent && queens > 1, is_chess = draft->notation == CHESS;
  if (!fills && reader->lone_line) return reader->lone_number;
  size_t line = draft->numbers.line;
  if (is_chess && fills && queens >= 4 && queens < NQ_BOARD_DEFAULT_SIZE)
    refuse_at(reader, line, "the size may be %d or 8; give %s", queens, SIZE_OPTION(reader));
  if (!is_chess && !fills)
    refuse_at(reader, line, "a partial board gives no size; add 'n = 8', or give %s",
              SIZE_OPTION(reader));
  return is_chess ? NQ_BOARD_DEFAULT_SIZE : extent;
}

// CSPLib's [v,1] has row + column = v, and [v,0] has row - column + n - 1 = v.
static void block_diagonal(Reader *reader, Position *board, Entry diagonal, int index) {
  int n = board->n, value = diagonal.first;
  bool is_wanted = !reader->options->cuts_diagonals || index < reader->options->first_diagonals;
  if (value < 0 || value > 2 * n - 2 || diagonal.second < 0 || diagonal.second > 1)
    refuse_at(reader, diagonal.line, "no diagonal [%d,%d]: expected [0 to %d, 0 or 1]", value,
              diagonal.second, 2 * n - 2);
  for (int row = 0; row < n && is_wanted && reader_goes_on(reader, 1); row++) {
    Square square = {row, diagonal.second ? value - row : row + n - 1 - value};
    if (position_contains(board, square)) position_mark(board, square, MARK_BLOCKED);
  }
}

// Returns how many rows got a queen. A mapping may give a row the column -1, for none.
static int mark_entries(Reader *reader, const Draft *draft, Position *board) {
  int n = board->n, rows = 0, diagonals = 0;
  Numbering pairs = draft->counts[PAIR] ? numbering_of(reader, draft->numbers, n, false) : FROM_0;
  bool *has_queen = calloc((size_t)n, sizeof *has_queen);
  if (!has_queen) return out_of_memory(reader);
  for (size_t index = 0; index < draft->entries.count; index++) {
    Entry at = draft->entries.at[index];
    int first = at.kind == QUEEN || at.kind == BLOCKS ? FROM_1 : pairs;
    Square square = {at.first - first, at.second - first};
    if (at.kind == DIAGS) block_diagonal(reader, board, at, diagonals++);
    if (at.kind >= DIAGS || (at.kind == PAIR && at.second == -1 && at.first >= 0)) continue;
    if (!position_contains(board, square))
      refuse_at(reader, at.line, "square %d,%d is off the board: this form counts from %d to %d",
                at.first, at.second, first, n - 1 + first);
    if (!reader_is_ok(reader)) break;
    position_mark(board, square, at.kind == BLOCKS ? MARK_BLOCKED : MARK_QUEEN);
    if (at.kind == BLOCKS) continue;
    bool may_part = at.line > draft->numbers.line && (draft->has_gap || index >= (size_t)n);
    if (has_queen[square.row] && may_part && !draft->is_problem)
      refuse_at(reader, at.line, "a second queen in its row may start another board; " ONE_A_LINE);
    rows += !has_queen[square.row];
    has_queen[square.row] = true;
  }
  free(has_queen);
  return rows;
}

void end_draft(Reader *reader) {
  Draft *draft = reader->draft;
  if (!draft) return;
  reader->draft = NULL;
  refuse_doubtful_title(reader);
  size_t line = draft->numbers.line;
  if (draft->is_problem) check_problem(reader, draft);
  int queens = draft->counts[draft->notation];
  if (reader->lone_number == queens) reader->lone_line = 0;
  int stated = reader_size(reader), n = stated ? stated : infer_size(reader, draft);
  int max_size = draft->counts[DIAGS] ? NQ_BOARD_MAX_SIZE : reader_max_size(reader);
  Position board = new_board(reader, line, n, max_size);
  bool is_loose = (board.n && mark_entries(reader, draft, &board) < n) || queens != n;
  if (is_loose && draft->must_be_full)
    refuse_at(reader, line, "these queens may join the board above, or start another; " ONE_A_LINE);
  char note[100] = "";
  if (draft->notation == CHESS && is_loose && !stated && !reader->lone_line)
    snprintf(note, sizeof note, "chess squares give no size, so it is 8; %s gives another",
             SIZE_OPTION(reader));
  int traits = (is_loose ? IS_LOOSE : 0) | (stated ? 0 : SIZE_IS_INFERRED) |
               (draft->is_problem ? IS_PROBLEM : 0) | (draft->lines[DIAGS] ? HAS_DIAGONALS : 0);
  deliver(reader, board, line, traits, note);
  free(draft->entries.at);
  free(draft);
}
