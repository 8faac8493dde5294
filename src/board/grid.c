#include "board/grid.h"

typedef struct {
  char *buffer;
  size_t capacity, length;
  int width; // of a label, and so of a cell
} Page;

static void put(Page *page, char character, int times) {
  for (; times > 0; times--, page->length++)
    if (page->length + 1 < page->capacity) page->buffer[page->length] = character;
}

static int digit_count(int number) { return number < 10 ? 1 : 1 + digit_count(number / 10); }

static void put_digits(Page *page, int number) {
  if (number >= 10) put_digits(page, number / 10);
  put(page, (char)('0' + number % 10), 1);
}

static void put_label(Page *page, int number, int margin) {
  put(page, ' ', margin + page->width - digit_count(number));
  put_digits(page, number);
}

static void put_axis(Page *page, int n) {
  put(page, ' ', page->width + 1);
  put(page, '+', 1);
  put(page, '-', n * (page->width + 1));
  put(page, '\n', 1);
  put(page, ' ', page->width + 2);
  for (int column = 0; column < n; column++) put_label(page, column, 1);
  put(page, '\n', 1);
}

size_t format_grid(int n, GridSymbol *symbol, const void *board, char *buffer, size_t capacity) {
  Page page = {buffer, capacity, 0, digit_count(n - 1)};
  for (int row = n - 1; row >= 0; row--) {
    put_label(&page, row, 0);
    put(&page, ' ', 1);
    put(&page, '|', 1);
    for (int column = 0; column < n; column++) {
      put(&page, ' ', page.width);
      put(&page, symbol(board, row, column), 1);
    }
    put(&page, '\n', 1);
  }
  put_axis(&page, n);
  if (capacity) buffer[page.length < capacity ? page.length : capacity - 1] = 0;
  return page.length;
}
