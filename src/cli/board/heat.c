#include "cli/board/heat.h"

#include <math.h>

// Five stops of viridis (van der Walt and Smith, CC0), which grows lighter evenly, and so reads the
// same in grey and to the colour-blind.
static const unsigned STOPS[] = {0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725};
enum {
  STEPS = sizeof STOPS / sizeof *STOPS - 1,
  NO_SOLUTION_COLOUR = 0xdddddd,
  GIVEN_COLOUR = 0xffffff
};

// Of the counts on the scale, or 0 if there is none. Zeros are off it, and so are given queens,
// whose counts would dwarf the rest.
typedef struct {
  uint128 least, most;
  bool has_zero;
} Range;

static Range range_of(const Position *setup, const uint128 *squares) {
  Range range = {0};
  for (int square = 0; square < setup->n * setup->n; square++) {
    if (setup->marks[square] & MARK_QUEEN) continue;
    uint128 count = squares[square];
    if (count > range.most) range.most = count;
    if (count && (!range.least || count < range.least)) range.least = count;
    range.has_zero |= !count;
  }
  return range;
}

static unsigned colour_of(uint128 count, Range range) {
  if (!count) return NO_SOLUTION_COLOUR;
  if (count == range.most) return STOPS[STEPS];
  double place = (double)STEPS * (double)(count - range.least) / (double)(range.most - range.least);
  int step = (int)fmin(place, STEPS - 1);
  unsigned colour = 0;
  for (int shift = 0; shift < 24; shift += 8) {
    double from = STOPS[step] >> shift & 0xff, to = STOPS[step + 1] >> shift & 0xff;
    colour |= (unsigned)lround(from + (to - from) * (place - step)) << shift;
  }
  return colour;
}

void write_heat_squares(FILE *out, const Position *setup, const uint128 *squares) {
  Range range = range_of(setup, squares);
  int n = setup->n;
  fputs("<g class=\"heat\" shape-rendering=\"crispEdges\">\n", out);
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) {
      uint128 count = squares[row * n + column];
      bool given = position_has(setup, (Square){row, column}, MARK_QUEEN);
      fprintf(out,
              "<rect x=\"%d\" y=\"%d\" width=\"1\" height=\"1\" fill=\"#%06x\">"
              "<title>%d,%d: %s</title></rect>\n",
              column, n - 1 - row, given ? GIVEN_COLOUR : colour_of(count, range), row, column,
              decimal(count).text);
    }
  fputs("</g>\n", out);
}

static void write_label(FILE *out, int x, const char *anchor, uint128 count) {
  fprintf(out, "<text x=\"%d\" y=\"32\" text-anchor=\"%s\">%s</text>\n", x, anchor,
          decimal(count).text);
}

void write_heat_scale(FILE *out, const Position *setup, const uint128 *squares) {
  enum { ZERO_WIDTH = 16, GAP = 12 };
  Range range = range_of(setup, squares);
  int left = range.has_zero ? ZERO_WIDTH + GAP : 0;
  if (range.has_zero) {
    fprintf(out, "<rect width=\"%d\" height=\"16\" fill=\"#%06x\"/>\n", ZERO_WIDTH,
            NO_SOLUTION_COLOUR);
    write_label(out, ZERO_WIDTH / 2, "middle", 0);
  }
  if (!range.most) return;
  fputs("<linearGradient id=\"scale\">", out);
  for (int stop = range.least < range.most ? 0 : STEPS; stop <= STEPS; stop++)
    fprintf(out, "<stop offset=\"%d%%\" stop-color=\"#%06x\"/>", 100 * stop / STEPS, STOPS[stop]);
  fprintf(out,
          "</linearGradient>\n<rect x=\"%d\" width=\"%d\" height=\"16\" fill=\"url(#scale)\"/>\n",
          left, HEAT_SCALE_WIDTH - left);
  write_label(out, left, "start", range.least);
  write_label(out, HEAT_SCALE_WIDTH, "end", range.most);
}
