// The lines around a board that are no part of it. When in doubt a line is not one of these, as
// skipping a mistyped row or a constraint would change the answer in silence.
#ifndef NQ_BOARDFILE_CAPTIONS_H
#define NQ_BOARDFILE_CAPTIONS_H

#include "boardfile/reader.h"

// A rule or a piece of a frame, as "=====" or "+---+".
bool is_border(const char *text);
// "Columns 1 through 16:", with which Octave and MATLAB fold a long list.
bool is_column_range(const char *text);
// Words, with nothing among them that could be a row, a list, a square or a fact.
bool is_prose(const Reader *reader, const char *text);
// As "wall(1,2).", whatever its name.
bool holds_fact(const char *at, const char *end);
// Whether a name speaks of blocked squares or the like, so that its value is not the queens.
bool names_constraints(const char *name, size_t length);
// Whether this is the "[[2]]" with which R heads an item of a list.
bool is_item_number(Reader *reader);

// Keeps the line under the cursor as the title of a grid that may follow.
void keep_title(Reader *reader);
// Refuses the line under the cursor for what keeps it from being a row.
void refuse_as_row(Reader *reader);
// For a line that starts no form: skips it, or refuses the file.
void skip_caption(Reader *reader);

#endif
