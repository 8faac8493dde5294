// Every rank but 0: counts the units that the leader grants.
#ifndef NQ_CLI_MPI_FOLLOWER_H
#define NQ_CLI_MPI_FOLLOWER_H

// Returns once dismissed.
void follow_orders(void);

#endif
