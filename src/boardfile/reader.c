// Turns a stream into lines of plain text without comments, and moves the cursor along them.
#include "boardfile/reader.h"

#include <errno.h>
#include <stdarg.h>

#include "base/byte_order_mark.h"

#define refuse_newest(reader, ...) refuse_at(reader, (reader)->line_count, __VA_ARGS__)

bool reader_fail(Reader *reader, nq_status status, size_t line, const char *format, ...) {
  if (!reader_is_ok(reader)) return false;
  reader->status = status;
  reader->failure = (BoardFileReport){.line = line, .error = errno};
  va_list values;
  va_start(values, format);
  vsnprintf(reader->failure.message, sizeof reader->failure.message, format, values);
  va_end(values);
  return false;
}

bool reader_goes_on(Reader *reader, size_t steps) {
  if (!progress_poll(reader->options->progress, steps)) reader->status = NQ_STOPPED;
  return reader_is_ok(reader);
}

// Notepad and PowerShell write UTF-16, always with a byte-order mark. A character that the end of
// a chunk cuts in two is left for the next chunk.
static bool read_chunk(Reader *reader) {
  char *in = reader->bytes, *out = reader->decoded;
  size_t *left = &reader->bytes_left, room = sizeof reader->decoded;
  if (feof(reader->stream) || !reader_goes_on(reader, CHUNK_BYTES)) return false;
  *left += fread(in + *left, 1, CHUNK_BYTES - *left, reader->stream);
  if (ferror(reader->stream)) return reader_fail(reader, NQ_ERROR_FILE, 0, "%s", strerror(errno));
  if ((reader->board_bytes += *left) > MAX_BOARD_BYTES) return refuse_at(reader, 0, TOO_LARGE);
  if (!reader->decoded_end && (starts_with(in, "\xff\xfe") || starts_with(in, "\xfe\xff"))) {
    iconv_t decoder = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)decoder == -1) return refuse_at(reader, 0, "UTF-16 text; save it as UTF-8");
    reader->utf16 = decoder;
  }
  if (!reader->utf16) out = mempcpy(out, in, *left), *left = 0;
  bool is_whole = !*left || iconv(reader->utf16, &in, left, &out, &room) != (size_t)-1;
  if (!is_whole && (errno != EINVAL || feof(reader->stream)))
    return refuse_at(reader, 0, "unreadable UTF-16 text; save it as UTF-8");
  memmove(reader->bytes, in, *left);
  reader->decoded_at = 0;
  return (reader->decoded_end = (size_t)(out - reader->decoded));
}

static bool has_more(Reader *reader) {
  return reader->decoded_at < reader->decoded_end || read_chunk(reader);
}

// The text up to the next LF, CR or CRLF, for the caller to free.
static char *read_to_line_end(Reader *reader) {
  LIST_OF(char) text = {0};
  char byte = 0;
  while (has_more(reader)) {
    if ((byte = reader->decoded[reader->decoded_at++]) == '\n' || byte == '\r') break;
    if (!byte) refuse_newest(reader, "a zero byte; a board file is plain text");
    if (!LIST_ADD(&text, byte) && !out_of_memory(reader)) break;
  }
  if (byte == '\r' && has_more(reader))
    reader->decoded_at += reader->decoded[reader->decoded_at] == '\n';
  if (!LIST_ADD(&text, 0)) out_of_memory(reader);
  return text.at;
}

// Replaces unusual spaces, dashes and box drawing by their ASCII likenesses.
static void make_plain(char *to) {
  // Each entry is the plain character, followed by the one that it replaces.
  static const char *const spellings[] = {" \f",     " \x1a",   " \u00a0", " \u200b", " \ufe0e",
                                          " \ufe0f", "-\u2212", "-\u2013", "|│",      "|┃",
                                          "|║",      "|┆",      NULL};
  for (const char *at = to + byte_order_mark_length(to, strnlen(to, 3)); (*to = *at++); to++) {
    if (*to >= ' ' && *to <= '~') continue;
    const char *const *spelling = spellings;
    while (*spelling && !starts_with(at - 1, *spelling + 1)) spelling++;
    if (*spelling)
      *to = **spelling, at += strlen(*spelling) - 2;
    else if (*to == '\xe2' && is_among(at[0], "\x94\x95") && at[1]) // This is U+2500 to U+257F.
      *to = '+', at += 2;
  }
}

// Only ASP's comments nest. Neither the banner "%*****" nor the path "runs/*" opens one.
static bool opens_comment(Reader *reader, const char *text, const char *at) {
  if (!is_among(at[0], "%/") || at[1] != '*') return false;
  if (reader->comment_depth) return at[0] == '%' && reader->closer[1] == '%';
  if (legend_symbol(reader->legend, at).length || legend_symbol(reader->legend, at + 1).length)
    return false;
  reader->closer = *at == '/' ? "*/" : "*%";
  reader->comment_line = reader->line_count;
  return *at == '/' ? at == text || !is_letter(at[-1]) : at[2] != '*' || strstr(at + 2, "*%");
}

// The length of a directive of clingo's that changes no fact, or 0. The others are refused.
static size_t directive_bytes(Reader *reader, const char *sign) {
  const char *rest = past_word(sign + 1, "show program include const external defined project "
                                         "minimize maximize heuristic edge theory end");
  const char *stop = rest && sign[1] >= 'a' ? strchr(rest, '.') : NULL;
  while (stop && stop[1] == '.') stop = strchr(stop + 2, '.');
  if (!stop) return 0;
  bool is_base = starts_with(sign, "#program") && starts_with(past(rest, SPACES), "base.");
  if (is_base || starts_with(sign, "#show")) return (size_t)(stop + 1 - sign);
  return refuse_newest(reader, "%.*s may change the facts; write them out, as 'clingo --text' does",
                       (int)(rest - sign), sign);
}

// Blanks out block comments and directives. Returns where the line's last comment starts.
static char *blank_comments(Reader *reader, char *text) {
  bool quotes_close = true;
  char *at = text;
  for (size_t length; *(at += reader->comment_depth ? 0 : strcspn(at, COMMENT_SIGNS QUOTES "/"));
       at += length) {
    bool opens = opens_comment(reader, text, at);
    if (opens || reader->comment_depth) {
      bool closes = !opens && starts_with(at, reader->closer);
      reader->comment_depth = reader->comment_depth + opens - closes;
      memset(at, ' ', length = opens || closes ? 2 : 1);
    } else if (is_among(*at, QUOTES) && quotes_close && !(at > text && is_in_name(at[-1]))) {
      quotes_close = (length = string_bytes(at));
    } else if (legend_symbol(reader->legend, at).length || !is_among(*at, COMMENT_SIGNS)) {
      length = 1;
    } else if (*at == '#' && (length = directive_bytes(reader, at))) {
      memset(at, ' ', length);
    } else {
      break;
    }
  }
  return at;
}

// A comment sign must not hide the rest of a row, as in "..#.", "0 1 # 0" or a sheet's "#REF!,3".
static void check_comment(Reader *reader, const char *text, const char *sign) {
  if (*sign == '%' && sign > text && sign[-1] == '*' && reader->closer)
    refuse_newest(reader, "'*%%' closes no comment; open one with '%%*' and a space");
  const char *error = *sign == '#' ? past_word(sign + 1, "ref value name num div/0") : NULL;
  if (starts_with(sign, "#N/A") || (error && is_among(*error, "!?")))
    refuse_newest(reader, "a spreadsheet's error stands in place of a cell");
  bool is_row = !*past(text, FILLER "#%$|.-_QqXx") || !*past(text, FILLER "#%$|Qx01");
  if (*sign && past(text, SPACES) < sign && is_row)
    refuse_newest(reader, "'%c' starts a comment; if it is a square, add %s '%c=blocked'", *sign,
                  LEGEND(reader), *sign);
}

// Null at the end, and after a failure. A line of tabs is not blank, as it may be a row of a sheet.
static TextLine *read_line(Reader *reader) {
  for (size_t above = reader->line_count; reader_is_ok(reader) && has_more(reader);) {
    TextLine line = {.number = ++reader->line_count}, *kept = NULL;
    line.text = read_to_line_end(reader);
    if (reader_is_ok(reader)) {
      make_plain(line.text);
      char *sign = blank_comments(reader, line.text);
      check_comment(reader, line.text, sign);
      line.follows_blank = line.number > above + 1;
      line.comment_sign = *sign;
      *sign = 0;
      if (*past(line.text, line.comment_sign ? SPACES : " ") && !(kept = malloc(sizeof line)))
        out_of_memory(reader);
    }
    if (kept) return memcpy(kept, &line, sizeof line);
    free(line.text);
  }
  if (reader->comment_depth)
    refuse_at(reader, reader->comment_line, "a comment opens and never closes");
  return NULL;
}

TextLine *reader_line_below(Reader *reader, TextLine *line) {
  if (!line->next) line->next = read_line(reader);
  return line->next;
}

void reader_next_line(Reader *reader) {
  TextLine *done = reader->line;
  reader->line = done ? reader_line_below(reader, done) : read_line(reader);
  reader->at = reader->line ? reader->line->text : "";
  if (done) free(done->text);
  free(done);
}

char reader_peek(Reader *reader) {
  while (!*(reader->at = past(reader->at, SPACES)) && reader->line) reader_next_line(reader);
  return *reader->at;
}

bool reader_take(Reader *reader, const char *text) {
  if (!reader_peek(reader) || !starts_with(reader->at, text)) return false;
  reader->at += strlen(text);
  return true;
}

bool refuse_unexpected(Reader *reader, const char *expected) {
  const char *at = past(reader->at, SPACES);
  if (!*at) return refuse(reader, "expected %s, found nothing more", expected);
  return refuse(reader, "expected %s, found '%.*s'", expected, shown_bytes(at, SPACES), at);
}
