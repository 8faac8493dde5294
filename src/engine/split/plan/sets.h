// The colour split works with sets of lines, where a line is a row or a column. A set has only even
// lines or only odd ones, and its bit i stands for line 2i or 2i + 1.
#ifndef NQ_ENGINE_SPLIT_PLAN_SETS_H
#define NQ_ENGINE_SPLIT_PLAN_SETS_H

#include <stddef.h>
#include <stdint.h>

enum { HALF_MAX = 16 };

typedef enum { EVEN, ODD } Parity;
typedef enum { ROWS, COLUMNS } Axis;
typedef enum { LIGHT, DARK } Colour; // A square is light if row + column is even.

static inline Parity other_parity(Parity parity) { return parity == EVEN ? ODD : EVEN; }

// Returns the parity of the columns in which rows of the given parity have squares of this colour.
// It works from columns to rows as well.
static inline Parity crossing_parity(Parity parity, Colour colour) {
  return colour == LIGHT ? parity : other_parity(parity);
}

// Returns how many rows, or columns, of that parity a board has.
static inline int line_count(int n, Parity parity) { return parity == EVEN ? (n + 1) / 2 : n / 2; }

typedef uint16_t LineSet;

typedef struct {
  const LineSet *sets;
  size_t count;
} SetList;

// Returns up to `most` sets of the list, starting at index `from`.
static inline SetList set_list_part(SetList list, size_t from, size_t most) {
  return (SetList){list.sets + from, list.count - from < most ? list.count - from : most};
}

static inline int set_size(uint32_t set) { return __builtin_popcount(set); }

// The next two functions convert a set to a mask with a bit for each line of the board, and back.
static inline uint32_t lines_of(LineSet set, Parity parity) {
  uint32_t lines = set;
  lines = (lines | lines << 8) & 0x00FF00FF;
  lines = (lines | lines << 4) & 0x0F0F0F0F;
  lines = (lines | lines << 2) & 0x33333333;
  return ((lines | lines << 1) & 0x55555555) << parity;
}

static inline LineSet set_of_lines(uint32_t lines, Parity parity) {
  uint32_t set = lines >> parity & 0x55555555;
  set = (set | set >> 1) & 0x33333333;
  set = (set | set >> 2) & 0x0F0F0F0F;
  set = (set | set >> 4) & 0x00FF00FF;
  return (LineSet)(set | set >> 8);
}

// The next three functions take a word of `width` bits, for a width of 1 to 32.
static inline uint32_t complement(uint32_t word, int width) {
  return word ^ UINT32_MAX >> (32 - width);
}

static inline uint32_t rotated(uint32_t word, int width) {
  return (word << 1 & complement(0, width)) | word >> (width - 1);
}

static inline uint32_t reversed(uint32_t word, int width) {
  word = __builtin_bswap32(word);
  word = (word & 0x0F0F0F0F) << 4 | (word >> 4 & 0x0F0F0F0F);
  word = (word & 0x33333333) << 2 | (word >> 2 & 0x33333333);
  word = (word & 0x55555555) << 1 | (word >> 1 & 0x55555555);
  return word >> (32 - width);
}

// A set's necklace is the class of all its rotations, as a word of `half` bits. This returns the
// least of them, which names the class.
static inline LineSet necklace_of(uint32_t set, int half) {
  uint32_t least = set;
  for (uint32_t word = rotated(set, half); word != set; word = rotated(word, half))
    if (word < least) least = word;
  return (LineSet)least;
}

// A set's bracelet is the class of all its rotations and their reverses. This returns the least of
// them.
static inline LineSet bracelet_of(uint32_t set, int half) {
  LineSet forwards = necklace_of(set, half), backwards = necklace_of(reversed(set, half), half);
  return forwards < backwards ? forwards : backwards;
}

// On a board of 2 * half lines, reflects a set in a way that keeps its parity. An even set that
// leaves line 0 free is reflected about line `half`, and an odd set that leaves the last line free
// about line half - 1. Any other set is returned as it is.
static inline LineSet folded(uint32_t set, Parity parity, int half) {
  uint32_t reverse = reversed(set, half);
  if (parity == EVEN) return (LineSet)(set & 1 ? set : reverse << 1);
  return (LineSet)(reverse & 1 ? set : reverse >> 1);
}

#endif
