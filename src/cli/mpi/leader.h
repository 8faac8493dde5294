// Rank 0: counts like any other, and between ticks hands units out and takes results in.
#ifndef NQ_CLI_MPI_LEADER_H
#define NQ_CLI_MPI_LEADER_H

#include "count/job.h"

// run_job, over all the ranks. The job's source must never wait.
RunJob lead_job;
void dismiss_followers(void);

#endif
