// This tells the user which runs are suspect, how many units that costs, and which commands mend
// it. A run is suspect if it gave a value that was withdrawn; suspicion.h has the exact rules.
#ifndef NQ_RECORD_SUSPECTS_H
#define NQ_RECORD_SUSPECTS_H

#include "record/records.h"

// A suspect is a run, or else the lines of no known run in one file.
typedef struct {
  // This claim shows why. For a run it is a doubted one, and if possible one that was withdrawn.
  Claim cause;
  uint64_t units;   // The suspect has a value for this many units.
  uint64_t missing; // This many of those have no value that is believed.
} Suspect;

typedef LIST_OF(Suspect) Suspects;

// Lists the suspects, and counts their units within the shard. The caller frees `suspects->at`.
nq_status find_suspects(const Records *records, Shard shard, Suspects *suspects);

typedef struct {
  char text[MESSAGE_BYTES / 2];
} Sentence;

// Says why it is suspect, as in "run 5c0e1a9b7d3f2468 on node7 is suspect, since its value for unit
// 3 was withdrawn".
Sentence suspect_charge(const Records *records, const Suspect *suspect);
// Returns the command that counts the suspect's units again, or an empty text if it is an audit.
Sentence resume_command(const Records *records, const Suspect *suspect);
// Returns the command for an audit that can clear these suspects.
Sentence clearing_command(const Records *records, Suspects suspects);
// Returns the command for a second audit of one unit, on the files that have it.
Sentence recheck_command(const Records *records, uint64_t unit, bool with_last_file);

// Adds a note for each suspect, with the reason, its number of units and the way to go on.
void note_suspects(const Records *records, Suspects suspects);
// Keeps only the suspects that leave some unit without a value.
void keep_costly_suspects(Suspects *suspects);
// Finds the suspects that leave some unit of any shard without a value, and notes them.
nq_status note_costly_suspects(const Records *records);

#endif
