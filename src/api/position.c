// Board files for nqueens.h.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "api/request.h"
#include "boardfile/board_file.h"

static nq_status read_legend(const Request *request, const char *at, Legend *legend) {
  for (int length; *(at += strspn(at, " ")); at += length) {
    char entry[2 * SYMBOL_CAPACITY];
    length = (int)strcspn(at, " ");
    snprintf(entry, sizeof entry, "%.*s", length, at);
    const char *expected = legend_add(legend, entry);
    if (expected)
      return request_says(request, NQ_ERROR_ARGUMENT, "legend '%s': expected %s", entry, expected);
  }
  return NQ_OK;
}

static nq_status file_failed(Request *request, const char *path, int error) {
  request->error = error;
  return request_says(request, NQ_ERROR_FILE, "%s: %s", path, strerror(error));
}

static nq_status read_file(Request *request, const char *path, const BoardFileOptions *reading,
                           Position *position) {
  FILE *stream = fopen(path, "rbe");
  if (!stream) return file_failed(request, path, errno);
  BoardFileReport report;
  nq_status status = board_file_read(stream, reading, position, &report);
  int error = ferror(stream) ? errno : 0;
  fclose(stream);
  if (error) return file_failed(request, path, error);
  if (!report.message[0]) return status;
  if (status == NQ_ERROR_ARGUMENT) status = NQ_ERROR_CONTENT;
  if (status == NQ_OK || !report.line)
    return request_says(request, status, "%s: %s", path, report.message);
  return request_says(request, status, "%s: line %zu: %s", path, report.line, report.message);
}

static nq_status read_position(Request *request, int n, const char *path, const char *legend,
                               int diagonals, nq_position *position) {
  if (diagonals < 0) return request_says(request, NQ_ERROR_ARGUMENT, "first_diagonals is negative");
  BoardFileOptions reading = {.size = n,
                              .max_size = NQ_MAX_SOLVE_SIZE,
                              .cuts_diagonals = diagonals,
                              .first_diagonals = diagonals,
                              .effort = &request->effort};
  Position found = {0};
  nq_status status = n ? request_check_board(request, n, NQ_MAX_SOLVE_SIZE) : NQ_OK;
  if (status == NQ_OK && legend) status = read_legend(request, legend, &reading.legend);
  if (status == NQ_OK) status = read_file(request, path, &reading, &found);
  if (status != NQ_OK) return status;
  status = n && found.n != n
               ? request_says(request, NQ_ERROR_CONTENT, "%s has size %d, not %d", path, found.n, n)
               : position_lists(&found, position);
  position_free(&found);
  return status;
}

nq_status nq_read_position(int n, const nq_options *options, const char *path, const char *legend,
                           int first_diagonals, nq_position *position) {
  Request request;
  nq_status status = request_open(&request, options, path && position);
  if (status == NQ_OK) status = read_position(&request, n, path, legend, first_diagonals, position);
  return request_close(&request, status);
}

void nq_position_free(nq_position *position) {
  if (!position) return;
  free(position->placed);
  *position = (nq_position){0};
}
