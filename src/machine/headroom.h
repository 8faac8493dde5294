// OpenMP's runtimes print a message and exit when they cannot create a thread or allocate, which a
// library must not do. So before threads are started, this finds out whether they will fit.
#ifndef NQ_MACHINE_HEADROOM_H
#define NQ_MACHINE_HEADROOM_H

#include <stdbool.h>
#include <stddef.h>

// So many workers take this much address space for their stacks.
size_t stacks_bytes(int threads);
// glibc's malloc() reserves this much address space for their arenas.
size_t arenas_bytes(int threads);
// Under ulimit -v, this has all threads share one arena. It is a global setting, so only a program
// may call it.
void share_one_arena(void);

// An optimised build needs 40 KiB of stack, and 48 leaves a margin.
enum { LEAST_STACK_KIB = 48 };
// Returns whether OpenMP gives that much to the threads that it starts.
bool thread_stacks_suffice(void);

// Returns whether OpenMP can add so many threads to a team. Where some limit is near, it finds out
// by starting and ending them.
bool threads_fit(int more);

// Holds back some address space while the workers allocate, because ending their threads needs some
// too. It returns null if there is none.
void *headroom_reserve(void);
void headroom_release(void *reserve);

#endif
