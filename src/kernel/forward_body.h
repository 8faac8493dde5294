// The search with forward checking. It works in batches, as the frontier does.
#include "kernel/forward.h"
#include "kernel/sliced.h"
#include "kernel/vector.h"

// A state is kept in words of the narrowest lanes that the CPU can pack, and a level has an array
// for each word. Packing them is what takes the time.
#ifdef VEC_PACKS_HALVES
typedef uint16_t Word;
typedef Halves Words;
INLINE unsigned nonzero_words(Words v) { return vec_nonzero_halves(v); }
INLINE unsigned words_with_all_fields(Halves v) { return vec_nonzero_halves(v); }
INLINE Words pack_words(Words v, unsigned keep) { return vec_pack_halves(v, keep); }
#else
typedef uint32_t Word;
typedef Vec Words;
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
  FORWARD_BATCH = FORWARD_MOST_BATCH / WORD_FIELDS,
  LEVEL_STATES = 2 * FORWARD_BATCH + FORWARD_SLACK,
};

INLINE int words_for(int rows_left) { return rows_left / WORD_FIELDS + 1; }
INLINE int shift_of(int field) { return field % WORD_FIELDS * 16; }

INLINE void *word_at(ForwardLevel *level, int word, size_t state) {
  return level->states + WORD_FIELDS * ((size_t)word * LEVEL_STATES + state);
}

INLINE Words splat_word(const uint16_t *fields, int word) {
  Word value;
  memcpy(&value, fields + (size_t)word * WORD_FIELDS, sizeof value);
  return (Words){0} + value;
}

INLINE size_t push_states(ForwardLevel *level, size_t at, const Words *state, int words,
                          unsigned keep) {
  UNROLLED for (int w = 0; w < words; w++)
      vec_store(word_at(level, w, at), (Vec)pack_words(state[w], keep));
  return at + lane_count(keep);
}

// The newest batch starts at a whole vector. Lanes past its end get no squares in their next row
// and their last, so that neither they nor their children are kept.
INLINE size_t start_of_batch(ForwardLevel *level, int words) {
  vec_store(word_at(level, LAST_ROW_WORD, level->count), (Vec){0});
  vec_store(word_at(level, words - 1, level->count), (Vec){0});
  return level->count > FORWARD_BATCH ? round_up(level->count - FORWARD_BATCH, WORD_LANES) : 0;
}

// Each state of a batch gives up the lowest square of its next row to a child.
INLINE void branch_batch(ForwardLevel *level, int rows_left) {
  ForwardLevel *below = level - 1;
  int words = words_for(rows_left), child_words = words_for(rows_left - 1);
  Halves leftwards[MAX_WORDS], rightwards[MAX_WORDS];
  UNROLLED for (int w = 0; w < child_words; w++) {
    leftwards[w] = (Halves)splat_word(level->leftwards, w);
    rightwards[w] = (Halves)splat_word(level->rightwards, w);
  }
  size_t end = level->count, kept = start_of_batch(level, words), born = below->count;
  int shift = shift_of(rows_left); // of the next row, in the last word
  for (size_t at = kept; at < end; at += WORD_LANES) {
    Words state[MAX_WORDS], child[MAX_WORDS];
    UNROLLED for (int w = 0; w < words; w++) state[w] = (Words)vec_load(word_at(level, w, at));
    Words rest = state[words - 1] & (state[words - 1] - (Word)(1U << shift));
    Words square = state[words - 1] ^ rest;
    Vec other_field = WORD_FIELDS == 1 ? (Vec){0} : shift ? (Vec)square >> 16 : (Vec)square << 16;
    Halves queen = (Halves)square | (Halves)other_field, least = {0};
    UNROLLED for (int w = 0; w < child_words; w++) {
      Halves attacked = queen;
      if (w >= LAST_ROW_WORD)
        attacked = queen * leftwards[w] | vec_high_products(queen, rightwards[w]);
      child[w] = state[w] & ~(Words)attacked;
      if (w == LAST_ROW_WORD) least = (Halves)child[w];
      if (w > LAST_ROW_WORD) least = vec_lesser_halves(least, (Halves)child[w]);
    }
    born = push_states(below, born, child, child_words, words_with_all_fields(least));
    state[words - 1] = rest;
    kept = push_states(level, kept, state, words, nonzero_words(rest & (Word)(0xFFFFU << shift)));
  }
  level->count = kept;
  below->count = born;
}

// In the last row, each safe square finishes a placement. Returns how many this pass found.
static size_t count_last_row(ForwardSearch *search) {
  ForwardLevel *level = &search->levels[1];
  int words = words_for(1), shift = shift_of(1);
  Word places[LEVEL_STATES];
  size_t end = level->count, kept = 0;
  vec_store(word_at(level, words - 1, end), (Vec){0});
  for (size_t at = 0; at < end; at += WORD_LANES) {
    Words state[2];
    UNROLLED for (int w = 0; w < words; w++) state[w] = (Words)vec_load(word_at(level, w, at));
    Words safe = state[words - 1] >> shift, square = safe & -safe;
    vec_store(places + at, (Vec)(((state[0] ^ square) & 0xFFFF) >> 1));
    state[words - 1] ^= square << shift;
    kept = push_states(level, kept, state, words, nonzero_words(safe ^ square));
  }
  _Pragma("GCC unroll 8") for (size_t at = 0; at < end; at++) {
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
  for (int left = 1; left <= search->row_count; left++) {
    ForwardLevel *level = &search->levels[left];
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
  top->count = push_states(top, top->count, state, words_for(rows), keep);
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
