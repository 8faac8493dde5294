// This is the outline of the forward search, whose input forward.h describes. It walks the trie of
// row sets depth first, and branch_body.h works on the states along each edge.
//
// The trie is never built, since a node is just a run of the sorted row sets. A placement is
// counted in a table for its row set, and only a few tables fit in the cache. So a *wide* node,
// which has more row sets than that, gathers many states before it goes on. Each subtree that is
// not wide then works through them in small batches, and moves its tables into the cells at the
// end.
#include "base/arena.h"
#include "kernel/branch_body.h"

enum {
  FORWARD_TABLES = 32,
  // A node with several edges must finish each before it starts the next, and that is wasteful on
  // few states. So it gathers more than a node with one edge does.
  FORK_STATES = 16384,
  // A list may run a batch over its limit, and a vector may be read or written past either end. The
  // odd number of vectors also keeps the arrays out of each other's cache sets.
  SPARE_STATES = FORWARD_BATCH + 3 * WORD_LANES,
};

typedef struct {
  const ForwardSearch *search;
  size_t table_bytes;
  uint8_t *tables, *gathered;
  size_t first_tabled; // This row set has the first table.
  // These go by the number of rows left to fill: the states of the node that is being visited, and
  // those of them that were selected for one of its edges.
  StateList states[FORWARD_MAX_ROWS + 1], selected[FORWARD_MAX_ROWS + 1];
} Walk;

typedef struct {
  size_t first, end; // It has these row sets.
  uint32_t rows;     // These are all the rows that any of them has left.
  int left;          // Each of them has this many left.
} Node;

INLINE int first_row_of(uint32_t rows) { return 31 - __builtin_clz(rows); }
INLINE bool is_wide(Node node) { return node.end - node.first > FORWARD_TABLES; }

INLINE bool forks(const Walk *walk, Node node) {
  return !(walk->search->row_sets[node.first].rows >> first_row_of(node.rows) & 1);
}

INLINE size_t most_states(const Walk *walk, Node node) {
  size_t capacity = walk->search->capacity;
  return is_wide(node) ? capacity : MIN(capacity, forks(walk, node) ? FORK_STATES : FORWARD_BATCH);
}

// ---- Counting ----

// A table's count is a byte, which passes 256 on to its cell whenever it wraps around.
static NOINLINE void pass_on_count(const Walk *walk, size_t row_set, size_t place) {
  const ForwardSearch *search = walk->search;
  uint8_t *second = cells_make_digit(search->cells, 1);
  if (search->number_at[place] == FORWARD_UNWANTED || !second) return;
  size_t at = search->row_sets[row_set].first_cell + search->number_at[place];
  if ((second[at] += 256 >> DIGIT_BITS) >= DIGIT_LIMIT) cells_carry(search->cells, 1, at, 1);
}

INLINE uint8_t *table_of(const Walk *walk, size_t row_set) {
  return walk->tables + (row_set - walk->first_tabled) * walk->table_bytes;
}

static NOINLINE void count_placements(const Walk *walk, size_t row_set, StateList *states) {
  Word places[FORWARD_BATCH + WORD_LANES];
  size_t count = finish_states(states, places);
  uint8_t *table = in_register(table_of(walk, row_set));
  UNROLLED_BY(8) for (size_t at = 0; at < count; at++) {
    if (__builtin_expect(!++table[places[at]], 0)) pass_on_count(walk, row_set, places[at]);
  }
}

// Adds the bits of some counts that are in `mask`, and so at most 128, to their cells. It returns
// the bitwise OR of the whole counts.
INLINE uint8_t add_to_row(Cells *cells, size_t first, const uint8_t *restrict counts, size_t count,
                          uint8_t mask) {
  uint8_t *restrict digits = cells_digit(cells, 0) + first, sums = 0, seen = 0;
  for (size_t i = 0; i < count; i++) {
    sums |= digits[i] += counts[i] & mask;
    seen |= counts[i];
  }
  if (sums >= DIGIT_LIMIT) cells_carry(cells, 0, first, count);
  return seen;
}

// Adds the wanted counts of a node's tables to their cells, and clears them.
static NOINLINE void empty_tables(const Walk *walk, Node node) {
  const ForwardSearch *search = walk->search;
  const uint16_t *sets = search->column_sets;
  size_t count = search->column_set_count;
  uint8_t *restrict gathered = walk->gathered;
  for (size_t row_set = node.first; row_set < node.end; row_set++) {
    uint8_t *table = table_of(walk, row_set);
    UNROLLED_BY(4) for (size_t i = 0; i < count; i++) gathered[i] = table[forward_place(sets[i])];
    memset(table, 0, walk->table_bytes);
    size_t first = search->row_sets[row_set].first_cell;
    if (add_to_row(search->cells, first, gathered, count, DIGIT_LIMIT - 1) >= DIGIT_LIMIT)
      add_to_row(search->cells, first, gathered, count, DIGIT_LIMIT);
  }
}

// ---- The walk ----

// Finds the node's child that begins at a row set, and the row that leads there.
static Node child_from(const Walk *walk, Node node, size_t first, int *row) {
  const ForwardRowSet *sets = walk->search->row_sets;
  *row = first_row_of(sets[first].rows & node.rows);
  Node child = {first, first, 0, node.left - 1};
  for (; child.end < node.end && (sets[child.end].rows & node.rows) >> *row == 1; child.end++)
    child.rows |= sets[child.end].rows & ((1U << *row) - 1);
  return child;
}

// A queen takes her column in field 0 without a shift. A field past the child's is kept whole.
static void describe_edge(const ForwardSearch *search, Node node, Node child, int row, Edge *edge) {
  *edge = (Edge){.needed = child.left, .leftwards = {1}};
  for (uint32_t rows = child.rows | 1U << row; rows; rows &= rows - 1) {
    int other = __builtin_ctz(rows), field = ++edge->rows;
    edge->parent_fields[field] = (uint8_t)__builtin_popcount(node.rows & ((2U << other) - 1));
    if (other == row) break;
    int distance =
        __builtin_abs((int)search->rows[other].sum_shift - (int)search->rows[row].sum_shift);
    edge->leftwards[field] = (uint16_t)(1 + (1 << distance));
    edge->rightwards[field] = (uint16_t)(1 << (16 - distance));
  }
}

static void visit(Walk *walk, Node node, bool drains);

// Takes the node's states along one edge. Unless it `drains`, a few may be left for the next time.
static void follow_edge(Walk *walk, Node node, Node child, int row, bool drains) {
  Edge edge;
  describe_edge(walk->search, node, child, row, &edge);
  StateList *parents = &walk->states[node.left], *children = &walk->states[child.left];
  // The edge that has all the node's rows is its last, so it can use the states up where they are.
  bool is_in_place = (child.rows | 1U << row) == node.rows;
  StateList *source = is_in_place ? parents : &walk->selected[node.left];
  size_t at = 0, end = is_in_place ? 0 : parents->count;
  size_t enough = child.left ? most_states(walk, child) : SIZE_MAX;
  while (at < end || source->count > (drains ? 0 : FORWARD_BATCH / 4)) {
    if (atomic_load_explicit(walk->search->stop, memory_order_relaxed)) return;
    for (; at < end && source->count < FORWARD_BATCH; at += FORWARD_BATCH)
      select_for(&edge, *parents, at, MIN(at + FORWARD_BATCH, end), source);
    if (child.left)
      branch_along(&edge, source, children);
    else
      count_placements(walk, child.first, source);
    if (children->count >= enough) visit(walk, child, false);
  }
  if (drains && child.left) visit(walk, child, true);
}

// Works on a node's states. With `drains`, none is left in the node or below it. A node with
// several edges always drains, since each edge reuses the lists of the one before.
static void visit(Walk *walk, Node node, bool drains) {
  if (forks(walk, node) || is_wide(node)) {
    if (!walk->states[node.left].count) return;
    drains = true;
  }
  int row;
  for (Node child = {.end = node.first}; child.end < node.end;) {
    child = child_from(walk, node, child.end, &row);
    bool takes_tables = is_wide(node) && !is_wide(child);
    if (takes_tables) walk->first_tabled = child.first;
    follow_edge(walk, node, child, row, drains);
    if (takes_tables) empty_tables(walk, child);
  }
  if (drains) walk->states[node.left].count = 0;
}

// ---- Starting ----

static StateList take_states(Arena *arena, size_t most, int rows) {
  size_t stride = round_up(most, 2 * WORD_LANES) + SPARE_STATES;
  Word *words = arena_take(arena, (size_t)words_for(rows) * stride + 2 * WORD_LANES, sizeof(Word));
  return (StateList){words ? words + 2 * WORD_LANES : NULL, stride, 0};
}

// The sizes are all whole vectors, so the arrays are as well aligned as the memory is.
static void lay_out_walk(Walk *walk, const ForwardSearch *search, Arena *arena) {
  int taken = __builtin_popcount(search->column_sets[0]);
  walk->search = search;
  walk->table_bytes = round_up(((size_t)1 << search->width) / 2, 2 * CACHE_LINE) + CACHE_LINE;
  walk->tables = arena_take(arena, MIN(search->row_set_count, FORWARD_TABLES), walk->table_bytes);
  walk->gathered = arena_take(arena, round_up(search->column_set_count, CACHE_LINE), 1);
  walk->states[0] = (StateList){0};
  size_t most = search->row_set_count > FORWARD_TABLES ? search->capacity
                                                       : MIN(search->capacity, FORK_STATES);
  for (int left = 1; left <= taken; left++) {
    int rows = search->row_count - taken + left;
    walk->states[left] = take_states(arena, most, rows);
    walk->selected[left] = take_states(arena, FORWARD_BATCH, rows);
  }
}

static size_t search_scratch_bytes(const ForwardSearch *search) {
  Arena arena = {0};
  Walk walk;
  lay_out_walk(&walk, search, &arena);
  return arena.used;
}

// Adds a vector of starts to the root. Those past the end of the list have no lane in `real`.
static void push_starts(Walk *walk, Node root, Vec sums, Vec diffs, Vec real) {
  Words state[MAX_WORDS] = {(Words)vec_splat(0xFFFF)};
  int field = 0;
  for (uint32_t rows = root.rows; rows; rows &= rows - 1) {
    SearchRow row = walk->search->rows[__builtin_ctz(rows)];
    Words safe = (Words)(row.allowed & ~(sums >> row.sum_shift | diffs >> row.diff_shift));
    field++;
    state[field / WORD_FIELDS] |= safe << shift_of(field);
  }
  int words = MIN(words_for(field), MAX_WORDS); // The bound only reassures the compiler.
  unsigned keep = nonzero_words((Words)(real & 1)) &
                  lanes_with_fields(state, FIRST_ROW_WORD, words, root.left + (WORD_FIELDS == 2));
  StateList *states = &walk->states[root.left];
  states->count = push_states(*states, states->count, state, words, keep);
}

static void search_forward(const ForwardSearch *search, Placements starts, size_t count,
                           void *scratch) {
  Walk walk;
  lay_out_walk(&walk, search, &(Arena){.memory = scratch});
  memset(walk.tables, 0, (size_t)(walk.gathered - walk.tables));
  walk.first_tabled = 0;
  Node root = {0, search->row_set_count, 0, __builtin_popcount(search->column_sets[0])};
  for (size_t i = 0; i < root.end; i++) root.rows |= search->row_sets[i].rows;
  for (size_t at = 0; at < count; at += VEC_LANES) {
    push_starts(&walk, root, vec_load(starts.sums + at), vec_load(starts.diffs + at),
                (Vec)(vec_lane_numbers() < (uint32_t)(count - at)));
    if (walk.states[root.left].count >= most_states(&walk, root)) visit(&walk, root, false);
    if (atomic_load_explicit(search->stop, memory_order_relaxed)) return;
  }
  visit(&walk, root, true);
  if (!is_wide(root)) empty_tables(&walk, root);
}
