// The search with forward checking. It works in batches, as the frontier does.
#include "kernel/forward.h"
#include "kernel/sliced.h"
#include "kernel/vector.h"

// A state is kept in words of the narrowest lanes that the CPU can pack, and a level has an array
// for each word. Packing them is what takes the time.
#ifdef VEC_PACKS_HALVES
typedef uint16_t Word;
typedef Halves Words;
enum { FORWARD_BATCH = FORWARD_MOST_BATCH };
INLINE unsigned nonzero_words(Words v) { return vec_nonzero_halves(v); }
INLINE unsigned words_with_all_fields(Halves v) { return vec_nonzero_halves(v); }
INLINE Words pack_words(Words v, unsigned keep) { return vec_pack_halves(v, keep); }
#else
typedef uint32_t Word;
typedef Vec Words;
enum { FORWARD_BATCH = FORWARD_MOST_BATCH / 4 };
INLINE unsigned nonzero_words(Words v) { return vec_nonzero_lanes(v); }
INLINE unsigned words_with_all_fields(Halves v) {
  return vec_disjoint_lanes((Vec)(v == 0), ~(Vec){0});
}
INLINE Words pack_words(Words v, unsigned keep) { return vec_pack(v, keep); }
#endif

enum {
  WORD_FIELDS = sizeof(Word) / 2,
  MAX_WORDS = FORWARD_MAX_FIELDS / WORD_FIELDS,
  LAST_ROW_WORD = 1 / WORD_FIELDS, // which has field 1
  WORD_LANES = VEC_BYTES / sizeof(Word),
  LEVEL_STATES = 2 * FORWARD_BATCH + FORWARD_SLACK,
};

INLINE int words_for(int rows_left) { return rows_left / WORD_FIELDS + 1; }
INLINE int shift_of(int field) { return field % WORD_FIELDS * 16; }

INLINE Word *word_at(uint16_t *states, int word, size_t state) {
  return (Word *)states + (size_t)word * LEVEL_STATES + state;
}

INLINE Words splat_word(const uint16_t *fields, int word) {
  Word value;
  memcpy(&value, fields + (size_t)word * WORD_FIELDS, sizeof value);
  return (Words){0} + value;
}

INLINE void load_words(uint16_t *states, size_t at, Words *state, int words) {
  UNROLLED for (int w = 0; w < words; w++) state[w] = (Words)vec_load(word_at(states, w, at));
}

INLINE size_t push_states(uint16_t *states, size_t at, const Words *state, int words,
                          unsigned keep) {
  UNROLLED for (int w = 0; w < words; w++)
      vec_store(word_at(states, w, at), (Vec)pack_words(state[w], keep));
  return at + lane_count(keep);
}

// Lanes past the end get no squares in their next row and their last, so that neither they nor
// their children are kept.
INLINE void close_level(const ForwardLevel *level, int words) {
  vec_store(word_at(level->states, LAST_ROW_WORD, level->count), (Vec){0});
  vec_store(word_at(level->states, words - 1, level->count), (Vec){0});
}

// A level's multipliers, by word.
typedef struct {
  Halves leftwards[MAX_WORDS], rightwards[MAX_WORDS];
} Attacks;

INLINE void load_attacks(Attacks *attacks, const ForwardLevel *level, int words) {
  UNROLLED for (int w = 0; w < words; w++) {
    attacks->leftwards[w] = (Halves)splat_word(level->leftwards, w);
    attacks->rightwards[w] = (Halves)splat_word(level->rightwards, w);
  }
}

// Each state gives up the lowest square of its next row to a child. Returns the lanes whose child
// has a safe square in every row.
INLINE unsigned branch(Words *state, Words *child, const Attacks *attacks, int rows_left) {
  int last = words_for(rows_left) - 1, shift = shift_of(rows_left); // where the next row is
  Words rest = state[last] & (state[last] - (Word)(1U << shift)), square = state[last] ^ rest;
  Vec other_field = WORD_FIELDS == 1 ? (Vec){0} : shift ? (Vec)square >> 16 : (Vec)square << 16;
  Halves queen = (Halves)square | (Halves)other_field, least = {0};
  child[0] = state[0] & ~(Words)queen;
  UNROLLED for (int w = LAST_ROW_WORD; w < words_for(rows_left - 1); w++) {
    child[w] = (Words)vec_without((Vec)state[w], (Vec)(queen * attacks->leftwards[w]),
                                  (Vec)vec_high_products(queen, attacks->rightwards[w]));
    least = w == LAST_ROW_WORD ? (Halves)child[w] : vec_lesser_halves(least, (Halves)child[w]);
  }
  state[last] = rest;
  return words_with_all_fields(least);
}

#ifdef VEC_PACKS_HALVES

// Parents stay in registers, and each that runs out of squares is replaced from the end of its
// level. That halves the stores. Children are stored a turn late, when their masks are long ready.
INLINE void branch_batch(ForwardLevel *level, int rows_left) {
  int words = words_for(rows_left), child_words = words_for(rows_left - 1);
  uint16_t *parents = level->states, *children = level[-1].states;
  size_t unread = level->count - MIN(level->count, WORD_LANES), born = level[-1].count;
  Words state[MAX_WORDS], child[MAX_WORDS], next[MAX_WORDS];
  UNROLLED for (int w = 0; w < child_words; w++) child[w] = (Words){0};
  Attacks attacks;
  load_attacks(&attacks, level, child_words);
  close_level(level, words);
  load_words(parents, unread, state, words);
  unsigned keep = 0, spent;
  for (;; unread -= lane_count(spent)) {
    unsigned safe = branch(state, next, &attacks, rows_left);
    spent = vec_zero_halves(state[words - 1]);
    born = push_states(children, born, child, child_words, keep);
    UNROLLED for (int w = 0; w < child_words; w++) child[w] = next[w];
    keep = safe;
    if (lane_count(spent) > unread || born >= 2 * (FORWARD_BATCH - WORD_LANES)) break;
    // A load may start in the array before, but those lanes are not taken.
    UNROLLED for (int w = words; w--;) {
      Words fresh = (Words)vec_load(word_at(parents, w, unread) - WORD_LANES);
      state[w] = vec_refill_halves(state[w], spent, fresh);
    }
  }
  level[-1].count = push_states(children, born, child, child_words, keep);
  level->count = push_states(parents, unread, state, words, ~spent);
}

#else

// One turn for the newest batch, which starts at a whole vector.
INLINE void branch_batch(ForwardLevel *level, int rows_left) {
  int words = words_for(rows_left), child_words = words_for(rows_left - 1);
  uint16_t *parents = level->states, *children = level[-1].states;
  size_t end = level->count, born = level[-1].count;
  size_t kept = round_up(end - MIN(end, FORWARD_BATCH), WORD_LANES);
  Attacks attacks;
  load_attacks(&attacks, level, child_words);
  close_level(level, words);
  for (size_t at = kept; at < end; at += WORD_LANES) {
    Words state[MAX_WORDS], child[MAX_WORDS];
    load_words(parents, at, state, words);
    born =
        push_states(children, born, child, child_words, branch(state, child, &attacks, rows_left));
    Words squares_left = state[words - 1] & (Word)(0xFFFFU << shift_of(rows_left));
    kept = push_states(parents, kept, state, words, nonzero_words(squares_left));
  }
  level->count = kept;
  level[-1].count = born;
}

#endif

// In the last row, each safe square finishes a placement. Returns how many this pass found.
static size_t count_last_row(ForwardSearch *search) {
  ForwardLevel *level = &search->levels[1];
  int words = words_for(1), shift = shift_of(1);
  Word places[LEVEL_STATES];
  size_t end = level->count, kept = 0;
  uint16_t *states = level->states;
  close_level(level, words);
  for (size_t at = 0; at < end; at += WORD_LANES) {
    Words state[2];
    load_words(states, at, state, words);
    Words safe = state[words - 1] >> shift, square = safe & -safe;
    vec_store(places + at, (Vec)(((state[0] ^ square) & 0xFFFF) >> 1));
    state[words - 1] ^= square << shift;
    kept = push_states(states, kept, state, words, nonzero_words(safe ^ square));
  }
  UNROLLED_BY(8) for (size_t at = 0; at < end; at++) {
    if (__builtin_expect(!++search->low_counts[places[at]], 0)) search->high_counts[places[at]]++;
  }
  level->count = kept;
  return end;
}

// Each number of rows gets a loop of its own.
static void branch_level(ForwardLevel *level, int rows_left) {
  UNROLLED for (int rows = 2; rows <= FORWARD_MAX_ROWS; rows++) {
    if (rows == rows_left) branch_batch(level, rows);
  }
}

// Works on the deepest full batch until no level has one. A level that is `drained` gets no more
// states, and is worked until it is empty.
static uint64_t work_levels(ForwardSearch *search, int top, bool drained) {
  uint64_t found = 0;
  for (int left = top; left <= top;) {
    ForwardLevel *level = &search->levels[left];
    if (atomic_load_explicit(search->stop, memory_order_relaxed)) level->count = 0;
    if (level->count < (drained && left == top ? 1 : FORWARD_BATCH))
      left++;
    else if (left == 1)
      found += count_last_row(search);
    else
      branch_level(level, left--);
  }
  return found;
}

// Field 0 is the columns, which a queen takes without a shift. A field past the last is kept whole.
static void prepare_levels(ForwardSearch *search) {
  const SearchRow *end = search->rows + search->row_count;
  uint16_t *states = search->states;
  for (int left = 1; left <= search->row_count; left++) {
    ForwardLevel *level = &search->levels[left];
    level->states = states;
    states += (size_t)words_for(left) * WORD_FIELDS * LEVEL_STATES;
    level->count = 0;
    memset(level->leftwards, 0, sizeof level->leftwards);
    memset(level->rightwards, 0, sizeof level->rightwards);
    level->leftwards[0] = 1;
    for (int field = 1; field < left; field++) {
      int distance = __builtin_abs((int)end[-field].sum_shift - (int)end[-left].sum_shift);
      level->leftwards[field] = (uint16_t)(1 + (1 << distance));
      level->rightwards[field] = (uint16_t)(1 << (16 - distance));
    }
  }
}

// Takes a vector of starts. Those past the end of the list have no lane in `real`.
INLINE void push_starts(ForwardSearch *search, Vec sums, Vec diffs, Vec real) {
  int rows = search->row_count;
  Words state[MAX_WORDS] = {(Words)vec_splat(0xFFFF)};
  unsigned keep = nonzero_words((Words)real);
  for (int field = 1; field <= rows; field++) {
    SearchRow row = search->rows[rows - field];
    Words safe = (Words)(row.allowed & ~(sums >> row.sum_shift | diffs >> row.diff_shift));
    keep &= nonzero_words(safe);
    state[field / WORD_FIELDS] |= safe << shift_of(field);
  }
  ForwardLevel *top = &search->levels[rows];
  top->count = push_states(top->states, top->count, state, words_for(rows), keep);
}

static uint64_t search_forward(ForwardSearch *search, Placements starts, size_t count) {
  uint64_t found = 0;
  prepare_levels(search);
  for (size_t at = 0; at < count; at += VEC_LANES) {
    push_starts(search, vec_load(starts.sums + at), vec_load(starts.diffs + at),
                (Vec)(vec_lane_numbers() < (uint32_t)(count - at)));
    found += work_levels(search, search->row_count, false);
  }
  for (int left = search->row_count; left > 0; left--) found += work_levels(search, left, true);
  return found;
}
