// What the OpenMP runtime does with threads, where the standard gives no way to ask. The runtime
// need not be the compiler's own: some conda environments run a gcc build on LLVM's.
#ifndef NQ_MACHINE_OPENMP_H
#define NQ_MACHINE_OPENMP_H

#include <stddef.h>

// This is the stack of a thread that pthread_create() starts with no attributes.
size_t default_stack_bytes(void);
// This is the stack of each thread that the runtime starts.
size_t openmp_stack_bytes(void);
// The runtime has kept this many threads from earlier calls, and uses them before it starts more.
int openmp_idle_threads(void);
// Ends the threads of the caller's last parallel region, if the runtime would not keep them anyway.
// Were they still on their way out when the next call began, it would map a second set of stacks.
void openmp_end_threads(void);

#endif
