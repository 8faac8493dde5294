// The records of one count, taken together, and the plan that they follow. Resuming, merging,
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
  LIST_OF(char *) paths; // an entry's `file` is a place in these
  unsigned last_read;
  // With this, a file is left out with a note if it is no record, or is of another count than most.
  bool passes_over;
  size_t passed_over;
  Ledger ledger;
  Plan plan;
  uint128 *sums; // the square sums of the units covered, if the records have any
} Records;

// A folder among the paths stands for its *.rec. `own`, unless it is null, is the record that will
// be written, and comes last. Whatever the status, they are to be released.
nq_status records_init(Records *records, Context *context, Paths paths, const char *own);
void records_release(Records *records);

static inline unsigned last_file(const Records *records) {
  return (unsigned)records->paths.count - 1;
}

// Reads the first `count` files into the ledger, and settles it. Blank ones add nothing.
nq_status records_read(Records *records, size_t count, RecordAccess access);
// Reads one more file, or one that has grown. The caller then settles the ledger.
nq_status records_read_file(Records *records, unsigned file);
// Sets up the plan that the header names, and checks that it is the one that every run followed.
nq_status records_find_plan(Records *records);
// The part of that which a file read afterwards needs again.
nq_status records_check_signatures(Records *records);
nq_status records_check_problem(const Records *records, const Problem *problem, CountKind kind);
// NQ_ERROR_CHECK if a line is damaged or does not add up, or two disagree. Of several faults, the
// last is the cause and the others are notes.
nq_status records_check_sound(const Records *records);
// Notes the damaged lines, and with `advises` how to mend them.
void records_note_damage(const Records *records, bool advises);

// Sets `sums` to zeros, if the records have any. Covering does that too.
nq_status records_clear_sums(Records *records);
nq_status records_cover(Records *records, Shard shard, Coverage *coverage);
// From a coverage of every unit of the plan.
nq_status records_total(const Records *records, const Coverage *coverage, uint128 *total);
// After that, for records with square sums: the counts by square, which the caller frees.
nq_status records_squares(const Records *records, uint128 total, uint128 **squares);

typedef struct {
  char text[RECORD_HOST_SIZE + 32];
} Author;

// Who wrote an entry, as " (run 5c0e1a9b7d3f2468 on node7)"; empty if that is unknown.
Author author_of(const Records *records, const Entry *entry);

#endif
