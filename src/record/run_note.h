// A run lasts from when a writer opens a record until it stops. Its `start` and `end` lines say who
// ran it, and how far it had come when each was written. While it works, it repeats its `start`
// line as a heartbeat.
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
  uint64_t signature; // This is the signature of the plan that the run followed.
  uint64_t seed;      // This is the seed of an audit's sample.

  // This is the time of its latest line. The next fields say how far it had come by then.
  time_t time;
  uint64_t units;
  double seconds, core_seconds;
  bool ended;
  int threads;

  bool is_quiet; // The run wrote no heartbeats, as was the case in version 1.0.

  // A reader works these out.
  time_t active;   // It was last known to be alive at this time.
  bool is_suspect; // The rules for this are in suspicion.h.
} RunNote;

// Heartbeats come once a second at first, and slow down to once a minute.
#define LONGEST_HEARTBEAT_SECONDS 60.0
double seconds_to_next_heartbeat(double seconds_run);

typedef struct {
  char text[32];
} TimeStamp;

// Formats a time in UTC, as in "2026-12-25T05:45:16Z".
TimeStamp time_stamp(time_t time);

// Begins the note of a run in this process, with a new identifier. It returns false if the system
// gives no random bytes.
bool run_note_begin(RunNote *run);

void run_note_format_start(RecordLine *line, const Header *header, const RunNote *run);
void run_note_format_end(RecordLine *line, const Header *header, const RunNote *run);
void run_note_format_repair(RecordLine *line, const Header *header, const RunNote *run);

RunNote run_note_parse_start(const char *body);
// Adds what an `end` line says to the note, unless the line is another run's.
void run_note_parse_end(RunNote *run, const char *body);

#endif
