#include "search/cover.h"

#include <stdlib.h>

#include "base/arena.h"
#include "run/ordered.h"

static nq_status count_safe_squares(Cover *cover, const atomic_bool *stop) {
  const Subboard *subboard = cover->subboard;
  if (subboard->count > COVER_MAX_ROWS) return NQ_ERROR_SIZE;
  for (int row = 0; row < cover->rows; row++) {
    for (int column = 0; column < cover->rows; column++)
      cover->squares += subboard_is_safe(subboard, subboard->rows[row], subboard->columns[column]);
    if (cover->squares > COVER_MAX_SQUARES) return NQ_ERROR_SIZE;
    if (is_stopped(stop)) return NQ_STOPPED;
  }
  return NQ_OK;
}

static size_t most_lines(const Cover *cover) {
  int diagonals =
      2 * (cover->squares < 2 * cover->subboard->n ? cover->squares : 2 * cover->subboard->n);
  return (size_t)diagonals + 2 * (size_t)cover->rows;
}

static void lay_out(Cover *cover, Arena *arena) {
  cover->start = arena_take(arena, most_lines(cover) + 1, sizeof(int));
  cover->lines_of = arena_take(arena, (size_t)cover->squares, sizeof *cover->lines_of);
  cover->members = arena_take(arena, (size_t)cover->squares, LINES_OF_A_SQUARE * sizeof(int));
}

// `renamed` gives the board's diagonals their numbers here, and starts as zeros.
static nq_status list_squares(Cover *cover, int *renamed, const atomic_bool *stop) {
  const Subboard *subboard = cover->subboard;
  int square = 0, lines = 2 * cover->rows;
  for (int row = 0; row < cover->rows && !is_stopped(stop); row++)
    for (int column = 0; column < cover->rows; column++) {
      if (!subboard_is_safe(subboard, subboard->rows[row], subboard->columns[column])) continue;
      SquareLines through =
          lines_through(subboard->n, subboard->rows[row], subboard->columns[column]);
      if (!renamed[through.rising]) renamed[through.rising] = lines++;
      if (!renamed[through.falling]) renamed[through.falling] = lines++;
      int *own = cover->lines_of[square++];
      own[0] = row;
      own[1] = cover->rows + column;
      own[2] = renamed[through.rising];
      own[3] = renamed[through.falling];
    }
  return is_stopped(stop) ? NQ_STOPPED : NQ_OK;
}

// A counting sort: each start is first its line's end, and moves down as the line is filled.
static void list_members(Cover *cover) {
  for (int square = 0; square < cover->squares; square++)
    for (int i = 0; i < LINES_OF_A_SQUARE; i++) cover->start[cover->lines_of[square][i]]++;
  for (size_t line = 0; line < most_lines(cover); line++)
    cover->start[line + 1] += cover->start[line];
  for (int square = cover->squares - 1; square >= 0; square--)
    for (int i = 0; i < LINES_OF_A_SQUARE; i++)
      cover->members[--cover->start[cover->lines_of[square][i]]] = square;
}

nq_status cover_init(Cover *cover, const Subboard *subboard, const atomic_bool *stop) {
  *cover = (Cover){.subboard = subboard, .rows = subboard->count};
  nq_status status = count_safe_squares(cover, stop);
  if (status != NQ_OK) return status;
  Arena measure = {0};
  lay_out(cover, &measure);
  cover->bytes = measure.used;
  lay_out(cover, &(Arena){.memory = calloc(cover->bytes, 1)});
  int *renamed = calloc((size_t)line_count(subboard->n), sizeof *renamed);
  status = cover->start && renamed ? list_squares(cover, renamed, stop) : NQ_ERROR_MEMORY;
  free(renamed);
  if (status == NQ_OK) list_members(cover);
  return status;
}

void cover_release(Cover *cover) {
  free(cover->start);
  *cover = (Cover){0};
}
