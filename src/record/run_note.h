// A run lasts from when a writer opens a record until it ends. Its `start` and `end` lines tell who
// ran it, and how far it had come when each was written.
#ifndef NQ_RECORD_RUN_NOTE_H
#define NQ_RECORD_RUN_NOTE_H

#include <time.h>

#include "record/line.h"

typedef uint64_t RunId;
#define UNKNOWN_RUN ((RunId)0)

enum { RECORD_HOST_SIZE = 65 };

// A field that the lines lack is zero.
typedef struct {
  RunId id;
  char host[RECORD_HOST_SIZE], version[RECORD_NAME_SIZE], kernel[RECORD_NAME_SIZE];
  Shard shard;
  bool is_signed, is_audit;
  uint64_t signature; // of the plan, as the run had it
  uint64_t seed;      // of an audit's sample

  time_t time; // of the latest line, which the next four are as of
  uint64_t units;
  double seconds, core_seconds;
  bool ended;
  int threads;

  bool is_quiet; // as in version 1.0: it wrote no line between its start and its end

  // A reader works these out.
  time_t active;   // It last showed life then.
  bool is_suspect; // suspicion.h has the rules.
} RunNote;

// A run repeats its `start` line once a second at first, and in the end once a minute.
#define LONGEST_NOTE_SECONDS 60.0
double seconds_to_next_note(double seconds_run);

typedef struct {
  char text[32];
} TimeStamp;

// In UTC, as "2026-12-25T05:45:16Z".
TimeStamp time_stamp(time_t time);

// Of this process, as of now, with a new identifier. False if the system gave no random bytes.
bool run_note_begin(RunNote *run);

void run_note_format_start(RecordLine *line, const Header *header, const RunNote *run);
void run_note_format_end(RecordLine *line, const Header *header, const RunNote *run);
void run_note_format_repair(RecordLine *line, const Header *header, const RunNote *run);

RunNote run_note_parse_start(const char *body);
// Adds an `end` line, unless it is another run's.
void run_note_parse_end(RunNote *run, const char *body);

#endif
