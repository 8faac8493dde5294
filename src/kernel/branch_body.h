// These are the steps of the forward search (forward.h). Each works on a batch of states, one in
// each lane of a vector, and has no branch that depends on a state.
#include "kernel/forward.h"
#include "kernel/sliced.h"
#include "kernel/vector.h"

// A state is made of 16-bit fields. Field 0 has the free columns, and each of the others has the
// safe squares of one row. The last field is of the row that comes next, so a state gets shorter as
// the search goes deeper.
//
// The fields are kept in words of the narrowest lanes that the CPU can pack, because packing them
// is what takes the time.
#ifdef VEC_PACKS_HALVES
typedef uint16_t Word;
typedef Halves Words;
INLINE unsigned nonzero_words(Words v) { return vec_nonzero_halves(v); }
INLINE unsigned disjoint_words(Words a, Words b) { return vec_disjoint_halves(a, b); }
INLINE Words pack_words(Words v, unsigned keep) { return vec_pack_halves(v, keep); }
#else
typedef uint32_t Word;
typedef Vec Words;
INLINE unsigned nonzero_words(Words v) { return vec_nonzero_lanes(v); }
INLINE unsigned disjoint_words(Words a, Words b) { return vec_disjoint_lanes(a, b); }
INLINE Words pack_words(Words v, unsigned keep) { return vec_pack(v, keep); }
#endif

enum {
  WORD_FIELDS = sizeof(Word) / 2,
  MAX_WORDS = FORWARD_MAX_FIELDS / WORD_FIELDS,
  FIRST_ROW_WORD = 1 / WORD_FIELDS, // This word has field 1.
  WORD_LANES = VEC_BYTES / sizeof(Word),
  // A step takes this many states. Fewer would stay in a nearer cache, but need more calls.
  FORWARD_BATCH = WORD_FIELDS == 1 ? 2048 : 1024,
};

// A list of states has an array for each of their words, and the arrays lie `stride` words apart.
typedef struct {
  Word *words;
  size_t stride, count;
} StateList;

INLINE int words_for(int rows) { return rows / WORD_FIELDS + 1; }
INLINE int shift_of(int field) { return field % WORD_FIELDS * 16; }

INLINE Word *word_at(StateList states, int word, size_t state) {
  return states.words + (size_t)word * states.stride + state;
}

INLINE Words splat_word(const uint16_t *fields, int word) {
  Word value;
  memcpy(&value, fields + (size_t)word * WORD_FIELDS, sizeof value);
  return (Words){0} + value;
}

INLINE void load_words(StateList states, size_t at, Words *state, int words) {
  UNROLLED for (int w = 0; w < words; w++) state[w] = (Words)vec_load(word_at(states, w, at));
}

INLINE size_t push_states(StateList states, size_t at, const Words *state, int words,
                          unsigned keep) {
  UNROLLED for (int w = 0; w < words; w++)
      vec_store(word_at(states, w, at), (Vec)pack_words(state[w], keep));
  return at + lane_count(keep);
}

// The lanes past the end get no squares in their next row, so they have no children.
INLINE void close_states(StateList states, int words) {
  vec_store(word_at(states, words - 1, states.count), (Vec){0});
}

// Returns the lanes in which at least `least` fields of these words are not empty.
INLINE unsigned lanes_with_fields(const Words *state, int from, int to, int least) {
  Halves ones = (Halves){0} + 1, filled = {0};
  UNROLLED for (int w = from; w < to; w++) filled += vec_lesser_halves((Halves)state[w], ones);
  Words sum = WORD_FIELDS == 1 ? (Words)filled : (Words)((Vec)filled + ((Vec)filled >> 16));
  return disjoint_words(sum - (Word)least, (Words){0} + 0x8000);
}

// This is the quicker test for no empty field at all, in these words or in `least`.
INLINE unsigned lanes_with_all_fields(const Words *state, int from, int to, Halves least) {
  UNROLLED for (int w = from; w < to; w++) least = vec_lesser_halves(least, (Halves)state[w]);
  return WORD_FIELDS == 1 ? nonzero_words((Words)least)
                          : disjoint_words((Words)(least == 0), ~(Words){0});
}

// An edge of the trie puts a queen in one row.
typedef struct {
  int rows;   // Its states have this many rows: those of the child, and then its own.
  int needed; // A child needs safe squares in this many rows.
  uint8_t parent_fields[FORWARD_MAX_FIELDS]; // Each of its fields is this one of the parent's.
  // For a field whose row is d squares away, these are 1 + 2^d and 2^(16 - d). A queen's bit times
  // them gives the squares that she attacks there, in the low and in the high half of the product.
  uint16_t leftwards[FORWARD_MAX_FIELDS], rightwards[FORWARD_MAX_FIELDS];
} Edge;

// ---- Selecting the states that can take an edge ----

// Copies those among the parents from `at` up to `end`, with just the fields that the edge has.
INLINE void select_states(StateList parents, size_t at, size_t end, const Edge *edge,
                          StateList *selected, int rows) {
  StateList to = *selected;
  int words = words_for(rows), needed = edge->needed + 1 + (WORD_FIELDS == 2);
  const Word *from[FORWARD_MAX_FIELDS];
  int shifts[FORWARD_MAX_FIELDS];
  UNROLLED for (int field = 0; field <= rows; field++) {
    from[field] = word_at(parents, edge->parent_fields[field] / WORD_FIELDS, 0);
    shifts[field] = shift_of(edge->parent_fields[field]);
  }
  for (; at < end; at += WORD_LANES) {
    Words state[MAX_WORDS], squares = {0};
    UNROLLED for (int w = 0; w < words; w++) state[w] = (Words){0};
    UNROLLED for (int field = 0; field <= rows; field++) {
      squares = (Words)vec_load(from[field] + at) >> shifts[field] & 0xFFFF;
      state[field / WORD_FIELDS] |= squares << shift_of(field);
    }
    unsigned keep = nonzero_words(squares);
    if (rows > 1) keep &= lanes_with_fields(state, FIRST_ROW_WORD, words, needed);
    if (end - at < WORD_LANES) keep &= (1U << (end - at)) - 1;
    to.count = push_states(to, to.count, state, words, keep);
  }
  selected->count = to.count;
}

// ---- Branching ----

// These are an edge's multipliers, by word.
typedef struct {
  Halves leftwards[MAX_WORDS], rightwards[MAX_WORDS];
  int needed; // This counts fields, so it includes any that share a word with the child's rows.
} Attacks;

INLINE void load_attacks(Attacks *attacks, const Edge *edge, int rows) {
  UNROLLED for (int w = 0; w < words_for(rows - 1); w++) {
    attacks->leftwards[w] = (Halves)splat_word(edge->leftwards, w);
    attacks->rightwards[w] = (Halves)splat_word(edge->rightwards, w);
  }
  attacks->needed = edge->needed + (WORD_FIELDS == 2 ? 1 + rows % 2 : 0);
}

// Each state gives up the lowest square of its next row to a child. It returns the lanes that have
// a child with safe squares in enough rows. With `needs_all`, the child can skip no row.
INLINE unsigned branch(Words *state, Words *child, const Attacks *attacks, bool needs_all,
                       int rows) {
  int last = words_for(rows) - 1, shift = shift_of(rows); // The next row is there.
  Words rest = state[last] & (state[last] - (Word)(1U << shift));
  Words square = (state[last] ^ rest) & (Word)(0xFFFFU << shift);
  Vec other_field = WORD_FIELDS == 1 ? (Vec){0} : shift ? (Vec)square >> 16 : (Vec)square << 16;
  Halves queen = (Halves)square | (Halves)other_field;
  child[0] = state[0] & ~(Words)queen;
  UNROLLED for (int w = FIRST_ROW_WORD; w < words_for(rows - 1); w++) {
    child[w] = (Words)vec_without((Vec)state[w], (Vec)(queen * attacks->leftwards[w]),
                                  (Vec)vec_high_products(queen, attacks->rightwards[w]));
  }
  state[last] = rest;
  if (needs_all) return lanes_with_all_fields(child, FIRST_ROW_WORD, words_for(rows - 1), queen);
  return nonzero_words(square) &
         lanes_with_fields(child, FIRST_ROW_WORD, words_for(rows - 1), attacks->needed);
}

#ifdef VEC_PACKS_HALVES

// A hand is a vector of parents. Two hands of longer states would not fit in the registers.
enum { MOST_HANDS = 2, MOST_WORDS_IN_TWO_HANDS = 7 };

// Makes up to a batch of children. The parents stay in registers, and each that runs out of squares
// is replaced from the end of its list, which halves the stores. A hand's next turn must wait
// for that, so two hands take turns.
INLINE void branch_states(StateList *from, const Edge *edge, StateList *to, bool needs_all,
                          int rows) {
  int words = words_for(rows), child_words = words_for(rows - 1),
      hands = words <= MOST_WORDS_IN_TWO_HANDS ? 2 : 1;
  StateList parents = *from, children = *to;
  size_t unread = parents.count, born = children.count;
  size_t enough = born + FORWARD_BATCH - (MOST_HANDS + 1) * WORD_LANES;
  Words state[MOST_HANDS][MAX_WORDS], child[MAX_WORDS], next[MAX_WORDS];
  unsigned keep = 0, spent[MOST_HANDS];
  UNROLLED for (int w = 0; w < child_words; w++) child[w] = (Words){0};
  UNROLLED for (int hand = 0; hand < hands; hand++) {
    spent[hand] = ~0U;
    UNROLLED for (int w = 0; w < words; w++) state[hand][w] = (Words){0};
  }
  Attacks attacks;
  load_attacks(&attacks, edge, rows);
  // The last load starts before the list. Those lanes get no squares, so they have no children.
  vec_store(word_at(parents, words - 1, 0) - WORD_LANES, (Vec){0});
  do {
    UNROLLED for (int hand = 0; hand < hands; hand++) {
      UNROLLED for (int w = words; w--;) {
        Words fresh = (Words)vec_load(word_at(parents, w, unread) - WORD_LANES);
        state[hand][w] = vec_refill_halves(state[hand][w], spent[hand], fresh);
      }
      unread -= MIN(unread, lane_count(spent[hand]));
      unsigned safe = branch(state[hand], next, &attacks, needs_all, rows);
      spent[hand] = disjoint_words(state[hand][words - 1], state[hand][words - 1]);
      // Children are stored a turn late, when their mask is long ready.
      born = push_states(children, born, child, child_words, keep);
      UNROLLED for (int w = 0; w < child_words; w++) child[w] = next[w];
      keep = safe;
    }
  } while (unread && born < enough);
  to->count = push_states(children, born, child, child_words, keep);
  UNROLLED for (int hand = 0; hand < hands; hand++) {
    unread = push_states(parents, unread, state[hand], words, ~spent[hand]);
  }
  from->count = unread;
}

#else

// Has each parent of the newest batch try one square. The batch starts at a whole vector.
INLINE void branch_states(StateList *from, const Edge *edge, StateList *to, bool needs_all,
                          int rows) {
  int words = words_for(rows), child_words = words_for(rows - 1);
  StateList parents = *from, children = *to;
  size_t end = parents.count, born = children.count;
  size_t kept = round_up(end - MIN(end, FORWARD_BATCH), WORD_LANES);
  Attacks attacks;
  load_attacks(&attacks, edge, rows);
  close_states(parents, words);
  for (size_t at = kept; at < end; at += WORD_LANES) {
    Words state[MAX_WORDS], child[MAX_WORDS];
    load_words(parents, at, state, words);
    born = push_states(children, born, child, child_words,
                       branch(state, child, &attacks, needs_all, rows));
    Words squares_left = state[words - 1] & (Word)(0xFFFFU << shift_of(rows));
    kept = push_states(parents, kept, state, words, nonzero_words(squares_left));
  }
  from->count = kept;
  to->count = born;
}

#endif

// Each number of rows gets loops of its own.
#define WITH_CONSTANT_ROWS(least, edge, step, ...)                                                 \
  UNROLLED for (int rows = (least); rows <= FORWARD_MAX_ROWS; rows++) {                            \
    if (rows == (edge)->rows) step(__VA_ARGS__, rows);                                             \
  }

static NOINLINE void select_for(const Edge *edge, StateList parents, size_t at, size_t end,
                                StateList *selected) {
  WITH_CONSTANT_ROWS(1, edge, select_states, parents, at, end, edge, selected)
}

static NOINLINE void branch_along(const Edge *edge, StateList *parents, StateList *children) {
  if (edge->needed == edge->rows - 1) {
    WITH_CONSTANT_ROWS(2, edge, branch_states, parents, edge, children, true)
  } else {
    WITH_CONSTANT_ROWS(2, edge, branch_states, parents, edge, children, false)
  }
}

// ---- The last row ----

// Each state has one row, in which each safe square finishes a placement. This takes one square
// from each of the newest batch, writes the places of their column sets, and returns how many they
// are.
static NOINLINE size_t finish_states(StateList *from, Word *places) {
  StateList states = *from;
  int words = words_for(1), shift = shift_of(1);
  size_t end = states.count, first = round_up(end - MIN(end, FORWARD_BATCH), WORD_LANES);
  size_t kept = first;
  close_states(states, words);
  for (size_t at = first; at < end; at += WORD_LANES) {
    Words state[2];
    load_words(states, at, state, words);
    Words safe = state[words - 1] >> shift, square = safe & -safe;
    vec_store(places + at - first, (Vec)(((~state[0] | square) & 0xFFFF) >> 1));
    state[words - 1] ^= square << shift;
    kept = push_states(states, kept, state, words, nonzero_words(safe ^ square));
  }
  from->count = kept;
  return end - first;
}
