// This process's place among the ranks.
#ifndef NQ_CLI_MPI_WORLD_H
#define NQ_CLI_MPI_WORLD_H

#include "count/job.h"

typedef struct {
  int rank, ranks;
  CpuPeers peers;
  int neighbours; // the other ranks on this machine
  int idle_cpus;  // of this machine: those that the launcher's pinning leaves without a rank
} World;

// Starts MPI. Every rank calls it, once.
void world_join(void);
const World *world(void);
void world_leave(void);
// Has the program call that when it exits.
void world_leave_at_exit(void);

#endif
