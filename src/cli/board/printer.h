// Solutions on standard output, as list, solve and sample print them.
#ifndef NQ_CLI_BOARD_PRINTER_H
#define NQ_CLI_BOARD_PRINTER_H

#include "board/position.h"
#include "cli/common/options.h"

typedef enum { FORMAT_COLUMNS, FORMAT_GRID, FORMAT_JSON } Format;

// --format. It fills a Format.
extern const Option format_options[];

typedef struct {
  Format format;
  const Position *setup; // whose blocked squares a grid shows
  const int *columns;    // of the solution being printed; null before the first
  char *text;
  size_t capacity;
} Printer;

// Ends the program if the board is too large for the format.
Printer printer_new(Format format, const Position *setup);
void print_solution(Printer *printer, const int *columns);
void printer_free(Printer *printer);

#endif
