#include "boardfile/lines.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>

#include "base/byte_order_mark.h"

#define refuse_text(lines, ...) lines_fail(lines, NQ_ERROR_CONTENT, __VA_ARGS__)

bool lines_fail(Lines *lines, nq_status status, size_t line, const char *format, ...) {
  if (lines->status != NQ_OK) return false;
  lines->status = status;
  lines->failure.line = line;
  va_list values;
  va_start(values, format);
  vsnprintf(lines->failure.message, sizeof lines->failure.message, format, values);
  va_end(values);
  return false;
}

// ---- Bytes to text ----

// Notepad and PowerShell write UTF-16, always with a byte-order mark.
static bool decode_chunk(Lines *lines, bool is_first) {
  char *in = lines->chunk, *out = lines->text + lines->end;
  size_t room = lines->capacity - lines->end - 1;
  if (is_first && (memcmp(in, "\xff\xfe", 2) == 0 || memcmp(in, "\xfe\xff", 2) == 0)) {
    lines->decoder = iconv_open("UTF-8", "UTF-16");
    if (!(lines->is_utf16 = (intptr_t)lines->decoder != -1)) return false;
  }
  if (!lines->is_utf16) out = mempcpy(out, in, lines->chunk_length), lines->chunk_length = 0;
  bool done = !lines->is_utf16 ||
              iconv(lines->decoder, &in, &lines->chunk_length, &out, &room) != (size_t)-1 ||
              (errno == EINVAL && !feof(lines->stream));
  memmove(lines->chunk, in, lines->chunk_length);
  *out = 0;
  lines->end = (size_t)(out - lines->text);
  return done;
}

// Drops the text that is in lines already, and gives back the memory of a long line.
static bool make_room(Lines *lines) {
  lines->end -= lines->start;
  if (lines->text && lines->start) memmove(lines->text, lines->text + lines->start, lines->end + 1);
  lines->start = 0;
  size_t needed = lines->end + 2 * (size_t)CHUNK_BYTES;
  if (needed <= lines->capacity && needed > lines->capacity / 4) return true;
  char *moved = realloc(lines->text, needed + needed / 2);
  if (!moved) return lines_out_of_memory(lines);
  lines->text = moved;
  lines->capacity = needed + needed / 2;
  return true;
}

// False if nothing more can be read.
static bool read_chunk(Lines *lines) {
  bool is_first = !lines->text;
  if ((!is_first && feof(lines->stream)) || !lines_go_on(lines, CHUNK_BYTES) || !make_room(lines))
    return false;
  size_t length = fread(lines->chunk + lines->chunk_length, 1, CHUNK_BYTES - lines->chunk_length,
                        lines->stream);
  if (ferror(lines->stream)) {
    lines->failure.error = errno;
    return lines_fail(lines, NQ_ERROR_FILE, 0, "%s", strerror(errno));
  }
  lines->chunk_length += length;
  if ((lines->board_bytes += length) > MAX_BOARD_BYTES) return refuse_text(lines, 0, TOO_LARGE);
  return decode_chunk(lines, is_first) ||
         refuse_text(lines, 0, "unreadable UTF-16 text; save it as UTF-8");
}

// Ends the line at `start` with a 0. Returns its bytes with the line end, or 0 if there is none.
static size_t cut_line(Lines *lines) {
  size_t length = 0;
  if (lines->status != NQ_OK || (!lines->text && !read_chunk(lines))) return 0;
  do length += strcspn(lines->text + lines->start + length, "\r\n");
  while (lines->start + length + 1 >= lines->end && read_chunk(lines)); // CR may yet get its LF
  char *end = lines->text + lines->start + length;
  if (lines->status != NQ_OK || lines->start + length == lines->end) return length;
  if (!*end) refuse_text(lines, lines->count + 1, "a zero byte; a board file is plain text");
  length += end[0] == '\r' && end[1] == '\n' ? 2 : 1;
  *end = 0;
  return length;
}

// ---- Comments ----

// A "%*" with no "*%" below it is an ordinary comment, as a banner of stars is. The text may move.
static bool has_closer(Lines *lines, size_t offset) {
  while (!lines->lacks_closer) {
    size_t length = lines->end - lines->start;
    if (memmem(lines->text + lines->start + offset, length - offset, "*%", 2)) return true;
    if (length > offset) offset = length - 1;
    lines->lacks_closer = !read_chunk(lines);
  }
  return false;
}

static bool opens_block(Lines *lines, size_t offset) {
  const char *at = lines->text + lines->start + offset;
  if (!is_among(at[0], "%/") || at[1] != '*') return false;
  if (lines->depth) return at[0] == '%' && lines->closer[1] == '%'; // only ASP's nest
  if (legend_symbol(&lines->options->legend, at + 1).length) return false;
  if (*at == '/' && offset && is_letter(at[-1])) return false; // a path
  lines->closer = *at == '/' ? "*/" : "*%";
  lines->opened_at = lines->count;
  return *at == '/' || has_closer(lines, offset + 2);
}

// Of a directive of clingo's that changes no fact; otherwise 0. The others are refused.
static size_t directive_bytes(Lines *lines, const char *sign) {
  const char *rest =
      past_word(sign + 1, "show program include const external defined project minimize "
                          "maximize heuristic edge theory end");
  const char *stop = rest && sign[1] >= 'a' ? strchr(rest, '.') : NULL;
  while (stop && stop[1] == '.') stop = strchr(stop + 2, '.');
  if (!stop) return 0;
  const char *base = past_word(sign + 1, "program") ? past_word(past(rest, SPACES), "base") : NULL;
  if (past_word(sign + 1, "show") || (base && past(base, SPACES) == stop))
    return (size_t)(stop + 1 - sign);
  return refuse_text(lines, lines->count,
                     "%.*s may change the facts; write them out, as 'clingo --text' does",
                     (int)(rest - sign), sign);
}

// Blanks out block comments and directives. Returns where the line's last comment starts.
static size_t blank_comments(Lines *lines) {
  const Legend *legend = &lines->options->legend;
  bool quotes_close = true;
  for (size_t offset = 0, length;; offset += length) {
    char *at = lines->text + lines->start + offset;
    if (!lines->depth && (length = strcspn(at, COMMENT_SIGNS QUOTES "/"))) continue;
    if (!*at) return offset;
    bool is_square = legend_symbol(legend, at).length;
    bool opens = !is_square && opens_block(lines, offset);
    at = lines->text + lines->start + offset;
    if (opens || lines->depth) {
      bool closes = !opens && strncmp(at, lines->closer, 2) == 0;
      lines->depth += opens - closes;
      memset(at, ' ', length = opens || closes ? 2 : 1);
    } else if (is_among(*at, QUOTES) && quotes_close && !(offset && is_in_name(at[-1]))) {
      quotes_close = (length = string_bytes(at));
    } else if (is_square || !is_among(*at, COMMENT_SIGNS)) {
      length = 1;
    } else if (*at == '#' && (length = directive_bytes(lines, at))) {
      memset(at, ' ', length);
    } else {
      return offset;
    }
  }
}

// Grids use '#' for a blocked square often enough that a refusal should say what became of it.
static void note_comment(Lines *lines, const char *comment, bool follows_text) {
  if (!*comment || (!follows_text && !comment[1])) return;
  if (!*past(comment + 1, FILLER "#%|.-_QqXx01") && (follows_text || *past(comment, FILLER "#%$")))
    lines->square_sign = *comment, lines->square_sign_line = lines->count;
}

// ---- Lines ----

// Steps past a character, or past a byte of one that has no plainer spelling.
static char plain_character(const char **at) {
  static const struct {
    char plain, written[4];
  } spellings[] = {{' ', "\f"},     {' ', "\x1a"},   {' ', "\u00a0"}, {' ', "\u200b"},
                   {' ', "\ufe0e"}, {' ', "\ufe0f"}, {'-', "\u2212"}, {'-', "\u2013"},
                   {'|', "│"},      {'|', "┃"},      {'|', "║"},      {'|', "┆"}};
  const char *first = (*at)++;
  if (*first >= ' ' && *first <= '~') return *first;
  for (size_t index = 0; index < sizeof spellings / sizeof *spellings; index++) {
    const char *written = spellings[index].written;
    if (*written != *first || strncmp(first, written, strlen(written)) != 0) continue;
    *at = first + strlen(written);
    return spellings[index].plain;
  }
  if (first[0] != '\xe2' || !is_among(first[1], "\x94\x95") || !first[2]) return *first;
  *at = first + 3; // the rest of Unicode's box drawing, U+2500 to U+257F
  return '+';
}

// Null if it is blank. A line of tabs is not, as it may be a row of a sheet.
static Line *new_line(Lines *lines, const char *text, const char *comment, size_t above) {
  const char *spaces = *comment ? SPACES : " ";
  if (text == comment || past(text, spaces) == comment) return NULL;
  Line *line = malloc(sizeof *line + strlen(text) + 2);
  if (!line) return lines_out_of_memory(lines), NULL;
  *line = (Line){.number = lines->count, .follows_blank = lines->count > above + 1};
  char *to = line->text;
  while (text < comment) *to++ = plain_character(&text);
  *to++ = 0;
  line->comment = memcpy(to, comment, strlen(comment) + 1);
  if (*past(line->text, spaces)) return line;
  free(line);
  return NULL;
}

Line *lines_next(Lines *lines) {
  for (size_t above = lines->count, bytes; (bytes = cut_line(lines)) && lines->status == NQ_OK;) {
    lines->count++;
    size_t mark = byte_order_mark_length(lines->text + lines->start, bytes);
    lines->start += mark;
    size_t length = blank_comments(lines);
    const char *text = lines->text + lines->start;
    note_comment(lines, text + length, length > 0);
    Line *line = new_line(lines, text, text + length, above);
    lines->start += bytes - mark;
    if (bytes > CHUNK_BYTES) make_room(lines);
    if (line) return line;
  }
  if (lines->depth)
    refuse_text(lines, lines->opened_at, "a comment opens, and no '%s' closes it", lines->closer);
  return NULL;
}

void lines_free(Lines *lines) {
  if (lines->is_utf16) iconv_close(lines->decoder);
  free(lines->text);
}
