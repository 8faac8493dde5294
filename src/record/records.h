// This takes the records of one count together, with the plan that they follow. Resuming, merging,
// auditing and repairing all start from here.
#ifndef NQ_RECORD_RECORDS_H
#define NQ_RECORD_RECORDS_H

#include "record/file.h"
#include "record/suspicion.h"

typedef struct {
  const char *const *at;
  size_t count;
} Paths;

typedef struct {
  Context *context;
  LIST_OF(char *) paths; // An entry's `file` is an index into these.
  unsigned last_read;
  // If this is set, a file that is no record, or is of another problem or plan than most, is left
  // out with a note.
  bool passes_over;
  size_t passed_over;
  Ledger ledger;
  Plan plan;
  uint128 *sums; // In a count by square, this has the square sums of all the units added up so far.
} Records;

// A folder among the paths stands for its *.rec. `own`, unless it is null, is the record that will
// be written, and comes last. The records must be released even after a failure.
nq_status records_init(Records *records, Context *context, Paths paths, const char *own);
void records_release(Records *records);

static inline unsigned last_file(const Records *records) {
  return (unsigned)records->paths.count - 1;
}

// Reads the first `count` files into the ledger, and settles it. A blank file adds nothing.
nq_status records_read(Records *records, size_t count, RecordAccess access);
// Reads one more file, or one that has grown. The caller then settles the ledger.
nq_status records_read_file(Records *records, unsigned file);
// Sets up the plan that the header names, and checks that it is the one that every run followed.
nq_status records_find_plan(Records *records);
// Checks only that every run had this plan's signature. Call it again after reading another file.
nq_status records_check_signatures(Records *records);
nq_status records_check_problem(const Records *records, const Problem *problem, CountKind kind);
// Returns NQ_ERROR_CHECK if a line is damaged, if its square sums do not add up, or if two lines
// disagree. If there are several faults, the last becomes the failure's message and the others
// become notes.
nq_status records_check_sound(const Records *records);
// Adds a note for each damaged line. With `advises`, each also says how to mend it.
void records_note_damage(const Records *records, bool advises);

// Zeroes `sums`, if the records are of a count by square.
nq_status records_clear_sums(Records *records);
// Adds up the recorded units of a shard into `coverage`, and their square sums into `sums`.
nq_status records_cover(Records *records, Shard shard, Coverage *coverage);
// Works out the total. The coverage must have every unit of the plan.
nq_status records_total(const Records *records, const Coverage *coverage, uint128 *total);
// Works out the counts by square, from the total and `sums`. The caller frees them.
nq_status records_squares(const Records *records, uint128 total, uint128 **squares);

typedef struct {
  char text[PATH_MAX];
} ShellWord;

// Returns a file's path for a command that the user may paste into a shell. Others may have named
// the file, so each character that a shell could act on gets a backslash.
ShellWord shell_path(const Records *records, unsigned file);

typedef struct {
  char text[RECORD_HOST_SIZE + 32];
} Author;

// Returns who wrote an entry, as in " (run 5c0e1a9b7d3f2468 on node7)". It is empty if that is
// unknown.
Author author_of(const Records *records, const Entry *entry);

#endif
