#include "cli/board/printer.h"

#include <stdio.h>
#include <stdlib.h>

#include "board/grid.h"

const Option format_options[] = {
    {"format", "columns|grid|json",
     "columns, the default, is a line with the column of each row's queen; json is the same as an "
     "array; grid is a picture",
     take_choice, .offset = 0},
    {0},
};

Printer printer_new(Format format, const Position *setup) {
  int n = setup->n;
  if (format == FORMAT_GRID && n > NQ_BOARD_MAX_SIZE)
    fail(EXIT_USAGE, "--format grid reaches size %d, not %d; drop it", NQ_BOARD_MAX_SIZE, n);
  size_t capacity = format == FORMAT_GRID
                        ? format_grid(n, position_symbol, setup, NULL, 0) + 1
                        : (size_t)n * (size_t)snprintf(NULL, 0, "%d ", n - 1) + sizeof "[]";
  return (Printer){format, setup, .text = allocated(malloc(capacity)), .capacity = capacity};
}

void printer_free(Printer *printer) { free(printer->text); }

static char *put_digits(char *at, unsigned number) {
  if (number >= 10) at = put_digits(at, number / 10);
  *at = (char)('0' + number % 10);
  return at + 1;
}

// Digits are set by hand, and the last two without a branch: printf would take longer than `list`
// takes to find a solution.
static char *put_columns(char *at, const int *columns, int n, char separator) {
  for (int row = 0; row < n; row++) {
    unsigned column = (unsigned)columns[row], last_two = column;
    if (column >= 100) at = put_digits(at, column / 100), last_two %= 100;
    *at = (char)('0' + last_two / 10);
    at += column >= 10;
    *at++ = (char)('0' + last_two % 10);
    *at++ = separator;
  }
  return at - 1;
}

static char solution_symbol(const void *data, int row, int column) {
  const Printer *printer = data;
  if (printer->columns[row] == column) return GRID_QUEEN;
  return position_symbol(printer->setup, row, column);
}

void print_solution(Printer *printer, const int *columns) {
  int n = printer->setup->n;
  char *end = printer->text;
  if (printer->format == FORMAT_GRID) {
    if (printer->columns) print("\n");
    printer->columns = columns;
    end += format_grid(n, solution_symbol, printer, printer->text, printer->capacity);
  } else {
    bool is_json = printer->format == FORMAT_JSON;
    if (is_json) *end++ = '[';
    end = put_columns(end, columns, n, is_json ? ',' : ' ');
    if (is_json) *end++ = ']';
    *end++ = '\n';
  }
  print_bytes(printer->text, (size_t)(end - printer->text));
}
