// libgomp prints and exits when it cannot create a thread or allocate, which a library must not.
// So the runner finds out first whether the threads will fit.
#ifndef NQ_MACHINE_HEADROOM_H
#define NQ_MACHINE_HEADROOM_H

#include <stdbool.h>
#include <stddef.h>

// The address space that so many workers take for their stacks, and that malloc() sets aside for
// them.
size_t stacks_bytes(int threads);
size_t arenas_bytes(int threads);
// For a program, not a library: under ulimit -v, has all threads share one of malloc()'s arenas.
void share_one_arena(void);

// In an optimised build, every job runs in 40.
enum { LEAST_STACK_KIB = 48 };
// Whether OpenMP gives that much to the threads that it starts.
bool thread_stacks_suffice(void);

// Starts and ends so many threads at once, of which the calling one is the first.
bool threads_fit(int threads);
// Ends the threads of the caller's last parallel region. If they were still on their way out when
// the next run began, it would map a second set of stacks.
void await_openmp_threads(void);

// Address space held back while workers allocate, because ending their threads needs some too.
// Null if there is none.
void *headroom_reserve(void);
void headroom_release(void *reserve);

#endif
