#include "cli/board/picture.h"

#include <errno.h>
#include <iconv.h>
#include <math.h>
#include <string.h>

#include "cli/board/heat.h"
#include "cli/common/report.h"

// Boards are drawn in units of one square, and the sheet around them in pixels.
enum { MARGIN = 20, LINE = 24, LETTER = 10, MAX_LABELLED_SIZE = 64 };

static const char DEFINITIONS[] =
    "<defs>\n"
    "<pattern id=\"chequer\" width=\"2\" height=\"2\" patternUnits=\"userSpaceOnUse\">"
    "<path d=\"M0 0h2v2H0z\" fill=\"#f0d9b5\"/><path d=\"M0 0h1v2h1V1H0z\" fill=\"#b58863\"/>"
    "</pattern>\n"
    "<g id=\"queen\" transform=\"scale(.01)\"><path d=\"M27 72L15 32L34 54L37 22L50 51L63 22L66 54"
    "L85 32L73 72zM26 77h48v9H26z\"/><circle cx=\"15\" cy=\"30\" r=\"6\"/>"
    "<circle cx=\"37\" cy=\"20\" r=\"6\"/><circle cx=\"63\" cy=\"20\" r=\"6\"/>"
    "<circle cx=\"85\" cy=\"30\" r=\"6\"/></g>\n"
    "<path id=\"blocked\" d=\"M.25 .25l.5 .5m0 -.5l-.5 .5\" stroke=\"#6b3f22\" "
    "stroke-width=\".1\"/>\n"
    "</defs>\n";

static bool xml_allows(wchar_t code) {
  return (code >= ' ' && code < 0xd800) || (code >= 0xe000 && code < 0xfffe) ||
         (code >= 0x10000 && code <= 0x10ffff);
}

// A title may be any bytes. Those that are not UTF-8 are shown as the replacement character.
static void write_text(FILE *out, const char *text) {
  iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
  if ((intptr_t)decoder == -1) fail(EXIT_SYSTEM, "cannot decode UTF-8: %s", strerror(errno));
  for (char *next = (char *)text; *text; text = next) {
    wchar_t code = 0;
    iconv(decoder, &next, &(size_t){strlen(text)}, &(char *){(char *)&code},
          &(size_t){sizeof code});
    next += next == text;
    if (!xml_allows(code))
      fputs("\ufffd", out);
    else if (strchr("<>&\"'", *text))
      fprintf(out, "&#%d;", *text);
    else
      fwrite(text, 1, (size_t)(next - text), out);
  }
  iconv_close(decoder);
}

static void write_heading(FILE *out, const Gallery *gallery, const char *element) {
  fprintf(out, "<%s>", element);
  write_text(out, gallery->title);
  fprintf(out, "%s%s</%s>\n", *gallery->title ? ": " : "", gallery->caption, element);
}

static void write_piece(FILE *out, const char *piece, int n, Square square, const char *more) {
  fprintf(out, "<use xlink:href=\"#%s\" x=\"%d\" y=\"%d\"%s/>\n", piece, square.column,
          n - 1 - square.row, more);
}

static void write_labels(FILE *out, int n) {
  fputs("<g transform=\"scale(.01)\" font-size=\"40\" fill=\"#666\" text-anchor=\"middle\">", out);
  for (int line = 0; line < n; line++)
    fprintf(out, "<text x=\"-36\" y=\"%d\">%d</text><text x=\"%d\" y=\"%d\">%d</text>",
            100 * (n - line) - 36, line, 100 * line + 50, 100 * n + 48, line);
  fputs("</g>\n", out);
}

typedef struct {
  FILE *out;
  int n;
} Overlay;

static bool write_conflict(Conflict conflict, void *data) {
  const Overlay *overlay = data;
  fprintf(overlay->out,
          "<path d=\"M%d.5 %d.5L%d.5 %d.5\" stroke=\"#d11\" stroke-opacity=\".7\" "
          "stroke-width=\".2\" stroke-linecap=\"round\"/>\n",
          conflict.first.column, overlay->n - 1 - conflict.first.row, conflict.second.column,
          overlay->n - 1 - conflict.second.row);
  return true;
}

// The chequer is turned over so that it starts from row 0, whose first square is dark, as a1 is.
static void write_chequer(FILE *out, int n) {
  fprintf(out,
          "<rect width=\"%d\" height=\"%d\" transform=\"matrix(1 0 0 -1 0 %d)\" "
          "fill=\"url(#chequer)\" stroke=\"#6b3f22\" stroke-width=\".05\"/>\n",
          n, n, n);
}

static void write_setup(FILE *out, const Position *setup) {
  int n = setup->n;
  for (size_t i = 0; i < setup->blocked.count; i++)
    write_piece(out, "blocked", n, setup->blocked.at[i], "");
  for (size_t i = 0; i < setup->queens.count; i++)
    write_piece(out, "queen", n, setup->queens.at[i], " fill=\"#14509e\"");
  position_conflicts(setup, write_conflict, &(Overlay){out, n});
}

static const uint8_t *solution_at(const Gallery *gallery, int index) {
  return gallery->columns + (size_t)index * (size_t)gallery->setup.n;
}

static void write_board(FILE *out, const Gallery *gallery, int index, bool labelled) {
  int n = gallery->setup.n;
  if (gallery->heat)
    write_heat_squares(out, &gallery->setup, gallery->heat);
  else
    write_chequer(out, n);
  write_setup(out, &gallery->setup);
  if (labelled && n <= MAX_LABELLED_SIZE) write_labels(out, n);
  for (int row = 0; row < n && gallery->solutions; row++) {
    Square queen = {row, solution_at(gallery, index)[row]};
    if (!position_has(&gallery->setup, queen, MARK_QUEEN))
      write_piece(out, "queen", n, queen, " class=\"found\"");
  }
}

typedef struct {
  int boards, across;
  int square, inset, pitch; // in pixels: a square, the room for labels, one board to the next
  int width, height;
} Sheet;

static Sheet lay_out(const Gallery *gallery) {
  int n = gallery->setup.n;
  Sheet sheet = {.boards = gallery->solutions ? gallery->solutions : 1};
  bool single = sheet.boards == 1;
  sheet.across = (int)fmin(sheet.boards, ceil(sqrt(2.5 * sheet.boards)));
  sheet.square = single ? (int)fmax(2, fmin(48, 1200.0 / n)) : (int)fmax(8, 120.0 / n);
  sheet.inset = single ? sheet.square / 2 : 0;
  sheet.pitch = n * sheet.square + sheet.inset + MARGIN;
  int heading = LETTER * (int)(strlen(gallery->title) + strlen(gallery->caption)) + 2 * MARGIN;
  sheet.width = (int)fmax(heading, MARGIN + sheet.across * sheet.pitch);
  sheet.height = MARGIN + LINE + ((sheet.boards - 1) / sheet.across + 1) * sheet.pitch;
  if (gallery->heat) {
    sheet.width = (int)fmax(sheet.width, 2 * MARGIN + sheet.inset + HEAT_SCALE_WIDTH);
    sheet.height += HEAT_SCALE_HEIGHT;
  }
  return sheet;
}

void write_svg(FILE *out, const Gallery *gallery) {
  Sheet sheet = lay_out(gallery);
  fprintf(out,
          "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
          "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" font-family=\"sans-serif\">\n",
          sheet.width, sheet.height, sheet.width, sheet.height);
  write_heading(out, gallery, "title");
  fprintf(out, "%s<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n", DEFINITIONS);
  fprintf(out, "<g transform=\"translate(%d %d)\" font-size=\"16\">", MARGIN, MARGIN + LINE / 3);
  write_heading(out, gallery, "text");
  for (int index = 0; index < sheet.boards; index++) {
    fprintf(out, "</g>\n<g class=\"board\" transform=\"translate(%d %d) scale(%d)\">\n",
            MARGIN + sheet.inset + index % sheet.across * sheet.pitch,
            MARGIN + LINE + index / sheet.across * sheet.pitch, sheet.square);
    write_board(out, gallery, index, sheet.boards == 1);
  }
  if (gallery->heat) {
    fprintf(out, "</g>\n<g class=\"scale\" transform=\"translate(%d %d)\" font-size=\"12\">\n",
            MARGIN + sheet.inset, sheet.height - HEAT_SCALE_HEIGHT);
    write_heat_scale(out, &gallery->setup, gallery->heat);
  }
  fputs("</g>\n</svg>\n", out);
}

static void write_solutions(FILE *out, const Gallery *gallery) {
  fputs("[", out);
  for (int index = 0; index < gallery->solutions; index++) {
    fputs(index ? ",\n[" : "[", out);
    for (int row = 0; row < gallery->setup.n; row++)
      fprintf(out, "%s%d", row ? "," : "", solution_at(gallery, index)[row]);
    fputs("]", out);
  }
  fputs("]", out);
}

static void write_rows(FILE *out, const Position *setup) {
  for (int row = 0; row < setup->n; row++) {
    fputs(row ? ",\n\"" : "[\"", out);
    for (int column = 0; column < setup->n; column++)
      fputc(position_symbol(setup, row, column), out);
    fputc('"', out);
  }
  fputs("]", out);
}

// The files in page/, each as its bytes and a 0.
static const char CONTROLS[] = {
#include "controls.html.inc"
};
static const char PLAYER[] = {
#include "player.js.inc"
};
static const char SOLUTIONS[] = {
#include "solutions.js.inc"
};
static const char SEARCH[] = {
#include "search.js.inc"
};

void write_page(FILE *out, const Gallery *gallery) {
  int n = gallery->setup.n;
  fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
        out);
  write_heading(out, gallery, "title");
  write_heading(out, gallery, "h1");
  fprintf(out, "<svg role=\"img\" aria-label=\"The board\" viewBox=\"-.7 -.1 %d.4 %d.8\">\n%s",
          n + 1, n, DEFINITIONS);
  write_board(out, gallery, 0, true);
  fprintf(out, "<g id=\"moves\"></g></svg>\n%s<script id=\"%s\" type=\"application/json\">",
          CONTROLS, gallery->search ? "rows" : "solutions");
  if (gallery->search)
    write_rows(out, &gallery->setup);
  else
    write_solutions(out, gallery);
  fprintf(out, "</script>\n<script>\n%s\n%s</script>\n</html>\n", PLAYER,
          gallery->search ? SEARCH : SOLUTIONS);
}
