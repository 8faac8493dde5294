#include "search/subboard.h"

#include <stdlib.h>

#include "base/random.h"

// Never 0, which is the key of an empty slot.
static uint64_t key_of(int row, int column) {
  return (uint64_t)(row + 1) << 32 | (unsigned)column / 64;
}

// The word's slot, or the empty one where it would go.
static BlockedWord *find_word(const Subboard *subboard, uint64_t key) {
  for (uint64_t slot = mix(key);; slot++) {
    BlockedWord *word = &subboard->blocked[slot & (subboard->blocked_slots - 1)];
    if (word->key == key || !word->key) return word;
  }
}

bool subboard_blocks(const Subboard *subboard, int row, int column) {
  return find_word(subboard, key_of(row, column))->squares >> column % 64 & 1;
}

static void *allocate(Subboard *subboard, size_t count, size_t size) {
  subboard->bytes += count * size;
  return calloc(count + 1, size);
}

static bool note_blocked(Subboard *subboard) {
  const Setup *setup = subboard->setup;
  if (!setup->blocked_count) return true;
  size_t words = (size_t)setup->n * ((size_t)setup->n / 64 + 1), slots = 2;
  while (slots < 2 * words && slots < 2 * setup->blocked_count) slots *= 2;
  subboard->blocked = allocate(subboard, slots, sizeof *subboard->blocked);
  if (!subboard->blocked) return false;
  subboard->blocked_slots = slots;
  for (size_t i = 0; i < setup->blocked_count; i++) {
    Square square = setup->blocked[i];
    uint64_t key = key_of(square.row, square.column);
    BlockedWord *word = find_word(subboard, key);
    *word = (BlockedWord){key, word->squares | UINT64_C(1) << square.column % 64};
  }
  return true;
}

static void take_lines(Subboard *subboard, Square queen) {
  SquareLines lines = lines_through(subboard->n, queen.row, queen.column);
  flip_bit(subboard->taken, lines.column);
  flip_bit(subboard->taken, lines.rising);
  flip_bit(subboard->taken, lines.falling);
}

// column_after[r] is one more than the column of row r's queen, or 0. False on a clash.
static bool note_placed(Subboard *subboard, int *column_after) {
  for (size_t i = 0; i < subboard->setup->placed_count; i++) {
    Square queen = subboard->setup->placed[i];
    if (column_after[queen.row] == queen.column + 1) continue;
    if (column_after[queen.row] || has_bit(subboard->taken, queen.column) ||
        !subboard_is_safe(subboard, queen.row, queen.column))
      return false;
    column_after[queen.row] = queen.column + 1;
    take_lines(subboard, queen);
  }
  return true;
}

nq_status subboard_init(Subboard *subboard, const Setup *setup) {
  int n = setup->n;
  *subboard = (Subboard){.setup = setup, .n = n};
  subboard->rows = allocate(subboard, (size_t)n, sizeof(int));
  subboard->columns = allocate(subboard, (size_t)n, sizeof(int));
  subboard->taken = allocate(subboard, words_for_lines(n), sizeof(uint64_t));
  if (!subboard->rows || !subboard->columns || !subboard->taken || !note_blocked(subboard))
    return NQ_ERROR_MEMORY;
  int *column_after = subboard->rows; // the list of rows is written over it, and never gets ahead
  subboard->has_clash = !note_placed(subboard, column_after);
  for (int line = 0, columns = 0; line < n && !subboard->has_clash; line++) {
    if (!column_after[line]) subboard->rows[subboard->count++] = line;
    if (!has_bit(subboard->taken, line)) subboard->columns[columns++] = line;
  }
  return NQ_OK;
}

nq_status subboard_init_rest(Subboard *rest, const Subboard *whole, const int *filling) {
  nq_status status = subboard_init(rest, whole->setup);
  if (status != NQ_OK) return status;
  rest->count = 0;
  for (int i = 0; i < whole->count; i++)
    if (filling[i] == NO_COLUMN)
      rest->rows[rest->count++] = whole->rows[i];
    else
      take_lines(rest, (Square){whole->rows[i], filling[i]});
  for (int i = 0, columns = 0; i < whole->count; i++)
    if (!has_bit(rest->taken, whole->columns[i])) rest->columns[columns++] = whole->columns[i];
  return NQ_OK;
}

void subboard_release(Subboard *subboard) {
  free(subboard->rows);
  free(subboard->columns);
  free(subboard->taken);
  free(subboard->blocked);
  *subboard = (Subboard){0};
}

nq_status subboard_complete(const Subboard *subboard, const int *filling, int *columns) {
  const Setup *setup = subboard->setup;
  for (size_t i = 0; i < setup->placed_count; i++)
    columns[setup->placed[i].row] = setup->placed[i].column;
  for (int i = 0; i < subboard->count; i++) columns[subboard->rows[i]] = filling[i];
  return setup_check_solution(setup, columns);
}
