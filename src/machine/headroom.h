// libgomp prints and exits when it cannot create a thread or allocate, which a library must not.
// So the runner finds out first whether the threads will fit.
#ifndef NQ_MACHINE_HEADROOM_H
#define NQ_MACHINE_HEADROOM_H

#include <stdbool.h>
#include <stddef.h>

// The address space that each of OpenMP's threads takes.
size_t thread_stack_bytes(void);

// In an optimised build, every job runs in 40.
enum { LEAST_STACK_KIB = 48 };
// Whether OpenMP gives that much to the threads that it starts.
bool thread_stacks_suffice(void);

// Starts and ends so many threads at once, of which the calling one is the first.
bool threads_fit(int threads);

// Address space held back while workers allocate, because ending their threads needs some too.
// Null if there is none.
void *headroom_reserve(void);
void headroom_release(void *reserve);

#endif
