// Values in brackets, as JSON, Python, MATLAB, R, Prolog, MiniZinc and others write them.
#ifndef NQ_BOARDFILE_BRACKETS_H
#define NQ_BOARDFILE_BRACKETS_H

#include "boardfile/table.h"

// Whether the text opens a bracket, perhaps after the name of a type, as in "array([".
bool starts_brackets(const char *text);
// Adds the rows of the value at the cursor to the table, and steps past it.
bool scan_brackets(Reader *reader, Table *table);

// jansson reads JSON's objects and strings. An array is like any other brackets.

// Whether the cursor is at a brace with a name after it. Quoted numbers are a mapping instead.
bool starts_json_object(Reader *reader);
// Delivers the boards of the object at the cursor, and steps past it.
bool read_json_object(Reader *reader);
// The text of a quoted string, for the caller to free. Null after a failure.
char *decode_json_string(Reader *reader, const char *quote, size_t bytes);

#endif
