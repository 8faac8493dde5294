// What the ranks say to each other. Rank 0 leads: it reads the command line, keeps the record and
// sends an Order for each job. Every other rank follows: it sends Reports, gets a Grant in answer
// to each, and ends the job with a last Report that has none. All ranks run the same build, so
// messages are plain bytes; an MPI error ends the whole run, as MPI does by default.
#ifndef NQ_CLI_MPI_WIRE_H
#define NQ_CLI_MPI_WIRE_H

#include "record/line.h"

enum {
  LEADER = 0,
  ANY_RANK = -1,
  MAX_HELD = 2 * NQ_MAX_THREADS // units that a follower has been granted and has not yet reported
};

// How often a busy rank looks for messages.
#define RANK_TICK_SECONDS 0.005

typedef struct {
  char version[RECORD_NAME_SIZE];
  bool dismissed; // there are no more jobs
  Header plan;
  char kernel[RECORD_NAME_SIZE]; // empty: the fastest on each machine
  int threads;
  nq_bind bind;
  uint64_t signature; // of the plan, as rank 0 has it
  size_t memory;      // as requested, for each machine
} Order;

typedef struct {
  bool last;
  nq_status status; // these three, in the last report
  int threads;
  Budget budget;
  uint32_t wanted, count;
  UnitResult results[MAX_HELD];
} Report;

typedef struct {
  bool stop, exhausted;
  uint32_t count;
  uint64_t units[MAX_HELD];
} Grant;

// Only the part of a Report or a Grant that is in use is sent.
void send_order(const Order *order, int rank);
// Its results' square sums, `sum_count` of each and all in a row, go in a message of their own.
void send_report(const Report *report, const uint128 *sums, size_t sum_count);
void send_grant(const Grant *grant, int rank);

// These wait asleep, because MPI's own waits spin on a CPU that a worker needs.
void await_order(Order *order);
void await_grant(Grant *grant);
// Does not wait. Gives the sender, or ANY_RANK if no report has come.
int poll_report(Report *report);
// Those of a report that has come. The caller frees them. Null if there are none.
uint128 *await_sums(Report *report, int rank, size_t sum_count);
void sleep_briefly(void);

#endif
