// Who is suspect in a set of records, what that costs, and which commands mend it.
#ifndef NQ_RECORD_SUSPECTS_H
#define NQ_RECORD_SUSPECTS_H

#include "record/records.h"

// A suspect is a run, or else the lines of no known run in one file.
typedef struct {
  Claim cause;      // For a run this is a doubted claim, and if possible one that was withdrawn.
  uint64_t units;   // It has a value for this many units,
  uint64_t missing; // and for this many of those no value is believed.
} Suspect;

typedef LIST_OF(Suspect) Suspects;

// Only the shard's units are counted. The caller frees `at`.
nq_status find_suspects(const Records *records, Shard shard, Suspects *suspects);

typedef struct {
  char text[MESSAGE_BYTES / 2];
} Sentence;

// As "run 5c0e1a9b7d3f2468 on node7 is suspect, since its value for unit 3 was withdrawn".
Sentence suspect_charge(const Records *records, const Suspect *suspect);
// The command that counts its units again, or an empty text if it is an audit.
Sentence resume_command(const Records *records, const Suspect *suspect);
// The command for an audit that can clear these suspects.
Sentence clearing_command(const Records *records, Suspects suspects);
// The command for a second opinion on one unit, on the files that have it.
Sentence recheck_command(const Records *records, uint64_t unit, bool with_last_file);

// Notes each suspect with its charge, its units and the way to go on.
void note_suspects(const Records *records, Suspects suspects);
// Keeps those that leave some unit without a value.
void keep_costly_suspects(Suspects *suspects);
// Finds and notes those, in all the shards.
nq_status note_costly_suspects(const Records *records);

#endif
