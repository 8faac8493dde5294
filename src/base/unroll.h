// UNROLLED_BY(count) before a loop asks the compiler to unroll it so many times.
#ifndef NQ_BASE_UNROLL_H
#define NQ_BASE_UNROLL_H

#define PRAGMA(text) _Pragma(#text)

#ifdef __clang__ // It knows gcc's spelling only from version 13.
#define UNROLLED_BY(count) PRAGMA(unroll count)
#else
#define UNROLLED_BY(count) PRAGMA(GCC unroll count)
#endif

#endif
