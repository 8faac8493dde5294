// The forms that a line may start. Each looks at the line under the cursor. If that is not its own,
// it returns false and moves nothing. Otherwise it reads on, and either delivers boards or refuses
// the file: no other form gets a second try.
#ifndef NQ_BOARDFILE_FORMS_H
#define NQ_BOARDFILE_FORMS_H

#include "boardfile/reader.h"

// Lines of cells: grids, and lists of columns.
bool read_rows(Reader *reader);
// Atoms, assignments and values in brackets.
bool read_statements(Reader *reader);
bool read_fen(Reader *reader);
bool read_chess_squares(Reader *reader);

#endif
