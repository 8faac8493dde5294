// From bytes to plain text, and from there to the parser of the form that the text is in.
#include "board/board_file.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "board/reader.h"

static const size_t MAX_BYTES = (size_t)BOARD_FILE_MAX_MIB << 20;

typedef struct {
  char *bytes; // followed by a 0
  size_t length;
} Content;

static bool refuse_size(Reader *reader) {
  return reader_fail(reader, "larger than %d MiB, the limit for a board file", BOARD_FILE_MAX_MIB);
}

static bool load(Reader *reader, FILE *stream, Content *content) {
  struct stat file;
  if (fileno(stream) >= 0 && fstat(fileno(stream), &file) == 0 && (size_t)file.st_size > MAX_BYTES)
    return refuse_size(reader);
  for (size_t capacity = 4096;; capacity *= 2) {
    char *grown = realloc(content->bytes, capacity + 2);
    if (!grown) return reader_out_of_memory(reader);
    content->bytes = grown;
    content->length += fread(grown + content->length, 1, capacity + 1 - content->length, stream);
    grown[content->length] = 0;
    if (content->length > MAX_BYTES) return refuse_size(reader);
    if (content->length <= capacity) break;
  }
  if (!ferror(stream)) return true;
  int cause = errno;
  reader_fail(reader, "%s", strerror(cause));
  if (cause != EISDIR) reader->status = NQ_ERROR_SYSTEM;
  return false;
}

// Notepad and PowerShell write UTF-16, always with a byte-order mark.
static bool decode_utf16(Reader *reader, Content *content) {
  uint16_t mark = 0;
  if (content->length >= sizeof mark) memcpy(&mark, content->bytes, sizeof mark);
  if (mark != 0xfeff && mark != 0xfffe) return true;
  size_t in_left = content->length, out_left = in_left / 2 * 3;
  char *decoded = calloc(out_left + 1, 1), *in = content->bytes, *out = decoded;
  if (!decoded) return reader_out_of_memory(reader);
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  bool opened = (intptr_t)converter != -1;
  bool done = opened && iconv(converter, &in, &in_left, &out, &out_left) != (size_t)-1;
  if (opened) iconv_close(converter);
  free(content->bytes);
  *content = (Content){decoded, (size_t)(out - decoded)};
  return done || reader_fail(reader, "unreadable UTF-16 text; save it as UTF-8");
}

// Copies the next character, in its plain spelling, which is never longer.
static void copy_plain(const char **from, char **to) {
  static const struct {
    const char *written;
    char plain;
  } spellings[] = {{"\r\n", '\n'},  {"\r", '\n'},    {"\t", ' '},     {"\f", ' '},
                   {"\x1a", ' '},   {"\u00a0", ' '}, {"\u2212", '-'}, {"\u2013", '-'},
                   {"\ufeff", ' '}, {"\u200b", ' '}, {"\ufe0e", ' '}, {"\ufe0f", ' '}};
  bool ordinary = **from >= ' ' && **from <= '~';
  for (size_t index = 0; !ordinary && index < sizeof spellings / sizeof *spellings; index++) {
    size_t length = strlen(spellings[index].written);
    if (strncmp(*from, spellings[index].written, length) != 0) continue;
    *from += length;
    *(*to)++ = spellings[index].plain;
    return;
  }
  *(*to)++ = *(*from)++;
}

// Drops comments, and leaves one kind of space, line end and dash.
static bool simplify(Reader *reader, Content content) {
  const char *from = content.bytes;
  char *to = content.bytes;
  while (*from)
    if (*from == '#' || *from == '%' || *from == '$')
      from += strcspn(from, "\r\n");
    else
      copy_plain(&from, &to);
  *to = 0;
  reader->text = content.bytes;
  reader->at = to;
  if (from == content.bytes + content.length) return true;
  return reader_fail(reader, "a zero byte; a board file is plain text");
}

// A title may look like anything, so the grid is tried first. What fits no form also
// goes to the grid's parser, which names the first thing that it cannot read.
static bool read_any_form(Reader *reader) {
  const char *first = reader->at = filled_line(reader->text);
  if (!*first) return reader_fail(reader, "no board in the file");
  if (starts_grid(first)) return read_grid(reader);
  if (starts_statements(first)) return read_statements(reader);
  return starts_columns(first) ? read_columns(reader) : read_grid(reader);
}

nq_status board_file_read(FILE *stream, Position *position, BoardFileError *error) {
  Reader reader = {.position = position, .error = error};
  Content content = {0};
  *position = (Position){0};
  bool done = load(&reader, stream, &content) && content.bytes && decode_utf16(&reader, &content) &&
              simplify(&reader, content) && read_any_form(&reader);
  if (!done) position_free(position);
  free(content.bytes);
  return reader.status;
}
