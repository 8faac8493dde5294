// Board files, in the forms that docs/board-files.md describes.
#ifndef NQ_BOARDFILE_BOARD_FILE_H
#define NQ_BOARDFILE_BOARD_FILE_H

#include "boardfile/options.h"

// Visits each board in turn, in memory that does not grow with their number. A failure is
// NQ_ERROR_CONTENT, NQ_ERROR_FILE, or NQ_ERROR_MEMORY.
nq_status board_file_each(FILE *stream, const BoardFileOptions *options, VisitBoard *visit,
                          void *data, BoardFileReport *report);

// For a stream that must hold exactly one board. A failure leaves no position to free.
nq_status board_file_read(FILE *stream, const BoardFileOptions *options, Position *position,
                          BoardFileReport *report);

#endif
