/* libnqueens: counts and solutions of the N-Queens puzzle.
 *
 * Rows and columns count from 0. The library never prints or exits and keeps no global settings,
 * so any function may be called from several threads at once on different objects.
 *
 * Every call that may take long has one shape:
 *
 *     nq_status nq_verb(n, options, what is particular to it, where its result goes)
 *
 * `options` may be null for the defaults. Its `progress` can stop the call within a second, and its
 * `message` gets the cause of a failure. There is a result only after NQ_OK. */
#ifndef NQUEENS_H
#define NQUEENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define NQ_VERSION "3.0.0"

#if defined(__GNUC__)
#define NQ_API __attribute__((visibility("default")))
#else
#define NQ_API
#endif

/* ---- Status ---- */

typedef enum nq_status {
  NQ_OK = 0,
  NQ_STOPPED = 1,        /* a callback asked to stop */
  NQ_ERROR_ARGUMENT = 2, /* a null pointer, an unknown name or a value out of range */
  NQ_ERROR_SIZE = 3,     /* the board size is outside the call's or the engine's range */
  NQ_ERROR_KERNEL = 4,   /* this CPU cannot run the kernel */
  NQ_ERROR_MEMORY = 5,
  NQ_ERROR_SYSTEM = 6,   /* threads could not be started or pinned */
  NQ_ERROR_CHECK = 7,    /* a result failed a check, or records are damaged or disagree */
  NQ_ERROR_MOVE = 8,     /* the square is taken or attacked, or has no queen to remove */
  NQ_ERROR_FILE = 9,     /* a file cannot be opened, read or written; errno says why */
  NQ_ERROR_CONTENT = 10, /* a file does not hold what the call needs */
  NQ_INCOMPLETE = 11,    /* the records lack some units, so there is no total yet */
  NQ_NO_SOLUTION = 12    /* it is proved that the board has none */
} nq_status;

/* A short sentence, never null. */
NQ_API const char *nq_status_message(nq_status status);
/* NQ_VERSION of the library that is linked. */
NQ_API const char *nq_version(void);

/* ---- Options ---- */

typedef struct nq_square {
  int row, column;
} nq_square;

typedef enum nq_bind { NQ_BIND_NONE = 0, NQ_BIND_CORES = 1, NQ_BIND_THREADS = 2 } nq_bind;

enum { NQ_MAX_THREADS = 4096, NQ_MESSAGE_SIZE = 1024, NQ_NAME_SIZE = 32 };

/* Callbacks run on the calling thread, and return false to stop. They must not throw or jump.
 * Progress is told about twenty times a second, rising from 0 to 1 and never falling. */
typedef bool nq_progress_fn(double fraction, void *context);

/* What really ran, as `nq-count --json` has it. */
typedef struct nq_report {
  /* Empty unless the call counts exactly. The kernel is "none" for an engine that uses none. */
  char engine[NQ_NAME_SIZE], kernel[NQ_NAME_SIZE];
  int threads; /* the most at any one time */
  double seconds;
} nq_report;

struct nq_square_counts;

/* Start from nq_default_options(). */
typedef struct nq_options {
  nq_report *report; /* if not null, filled in after NQ_OK; by nq_merge, from the records' runs */
  int threads; /* 0: OMP_NUM_THREADS, else the CPUs that affinity and the cgroup quota allow */
  nq_bind bind;
  const char *engine; /* null, "auto", "split", "backtrack", "reference" or "constrained" */
  const char *kernel; /* null, "auto", "portable", "avx2", "avx512", "avx512_vbmi2" or "neon" */
  const nq_square *placed; /* queens that must stand */
  size_t placed_count;
  const nq_square *blocked; /* squares that must stay empty */
  size_t blocked_count;
  nq_progress_fn *progress;
  void *progress_context;
  /* The most bytes to use. 0: three quarters of what the machine, the cgroup and ulimit allow. Too
   * little is NQ_ERROR_MEMORY before any counting; with `threads` 0, fewer threads are tried first.
   */
  size_t memory;
  /* NQ_MESSAGE_SIZE bytes, if not null, for a line that says why the call failed. After NQ_OK it is
   * empty, or is a note for the user, such as what else a board file may have meant. */
  char *message;
  uint64_t seed;           /* the same one gives the same draws, on any number of threads */
  const char *plan;        /* null, "auto", or a name such as "split-1" */
  const char *const *skip; /* records whose units a count into another record leaves out */
  size_t skip_count;
  /* If not null, a count into a record is by square, and so is what nq_estimate estimates. Any
   * call on records that gives a total also fills this in. */
  struct nq_square_counts *by_square;
} nq_options;

static inline nq_options nq_default_options(void) {
  nq_options options;
  memset(&options, 0, sizeof options);
  return options;
}

/* The same for other languages, which cannot call an inline function. `size` is that of the
 * caller's struct, and NQ_ERROR_ARGUMENT if it is not this library's. */
NQ_API nq_status nq_options_init(nq_options *options, size_t size);

/* ---- Counts ---- */

/* The number high * 2^64 + low. */
typedef struct nq_uint128 {
  uint64_t high, low;
} nq_uint128;

enum { NQ_DECIMAL_SIZE = 40 };

/* Writes the decimal form into `text`, which holds NQ_DECIMAL_SIZE bytes, and returns `text`. */
NQ_API char *nq_decimal(nq_uint128 count, char *text);

/* Unless it says otherwise, a call takes n from 1 to NQ_MAX_SIZE, or to NQ_MAX_CONSTRAINED_SIZE
 * with placed or blocked squares. */
enum { NQ_MAX_SIZE = 32, NQ_MAX_CONSTRAINED_SIZE = 64 };
enum { NQ_MAX_SAMPLE_SIZE = 2000, NQ_MAX_SOLVE_SIZE = 10000000 };

/* n goes on to NQ_MAX_SOLVE_SIZE, if at most 64 rows lack a placed queen. */
NQ_API nq_status nq_count(int n, const nq_options *options, nq_uint128 *count);
/* Solutions up to rotation and reflection. Placed or blocked squares are NQ_ERROR_ARGUMENT. */
NQ_API nq_status nq_count_unique(int n, const nq_options *options, nq_uint128 *count);
/* counts[row * n + column] is how many solutions have a queen on that square. */
NQ_API nq_status nq_count_by_square(int n, const nq_options *options, nq_uint128 *counts);

typedef enum nq_sequence {
  NQ_SEQUENCE_TOTAL = 0,       /* OEIS A000170 */
  NQ_SEQUENCE_UNIQUE = 1,      /* A002562: up to rotation and reflection */
  NQ_SEQUENCE_HALF_TURN = 2,   /* A032522: the solutions that a half turn leaves as they are */
  NQ_SEQUENCE_QUARTER_TURN = 3 /* A033148: the same for a quarter turn */
} nq_sequence;

/* The solutions that a rotation leaves as they are: `sequence` is NQ_SEQUENCE_HALF_TURN or
 * NQ_SEQUENCE_QUARTER_TURN. Any squares, engine or plan in the options are NQ_ERROR_ARGUMENT. */
NQ_API nq_status nq_count_symmetric(int n, const nq_options *options, nq_sequence sequence,
                                    nq_uint128 *count);

typedef struct nq_approximation {
  double log10;          /* of an unbiased estimate of the count; -INFINITY if that is 0 */
  double relative_error; /* the standard error, as a fraction of the estimate */
  uint64_t rounds;
} nq_approximation;

/* About how many solutions there are, for n to NQ_MAX_SAMPLE_SIZE. It works for `seconds` or for
 * `rounds`, whichever ends first. 0 is no limit, and both 0 are ten seconds. */
NQ_API nq_status nq_approximate(int n, const nq_options *options, double seconds, uint64_t rounds,
                                nq_approximation *approximation);

typedef struct nq_cost {
  double seconds, core_seconds;
  double margin; /* the 95% confidence interval of both, as a fraction; INFINITY from one unit */
  int threads;   /* that `seconds` is for */
  size_t memory; /* the most bytes that the count would use */
  uint64_t units, sampled;
} nq_cost;

/* What nq_count would take here, or nq_count_by_square if the options have `by_square`. It samples
 * the units that start within `seconds`. 0 is ten seconds, or longer where units are long. */
NQ_API nq_status nq_estimate(int n, const nq_options *options, double seconds, nq_cost *cost);

typedef struct nq_published_count {
  nq_uint128 count;
  const char *standing; /* "published", or for a recent claim "two reports" or "one report" */
} nq_published_count;

/* What others have found, for n to NQ_MAX_SIZE. It is NQ_ERROR_SIZE for a larger n, and where no
 * count is published. The other calls only compare with it: a count that differs is NQ_ERROR_CHECK,
 * and `message` has both numbers. */
NQ_API nq_status nq_published(int n, nq_sequence sequence, nq_published_count *published);

/* ---- Solutions ---- */

/* columns[r] is the column of row r's queen, valid during the call. */
typedef bool nq_solution_fn(const int *columns, int n, void *context);

/* Every solution in lexicographic order, on the calling thread. */
NQ_API nq_status nq_each_solution(int n, const nq_options *options, nq_solution_fn *visit,
                                  void *context);
/* `count` independent random ones, each as likely as any other, for n to NQ_MAX_SAMPLE_SIZE.
 * NQ_ERROR_SIZE also if the solutions are too rare to draw evenly; nq_solve may still find one. */
NQ_API nq_status nq_sample(int n, const nq_options *options, uint64_t count, nq_solution_fn *visit,
                           void *context);
/* Any one, in columns[0] to columns[n - 1], for n to NQ_MAX_SOLVE_SIZE. It goes on until it has one
 * or a proof of NQ_NO_SOLUTION; `progress` can set a time limit. */
NQ_API nq_status nq_solve(int n, const nq_options *options, int *columns);

/* ---- Records ----
 *
 * A record is a file that keeps each unit of a count as it is finished. The same call again, or
 * nq-count, goes on from there. Where a call reads several, a folder stands for its *.rec. */

typedef struct nq_square_counts {
  int n; /* 0 if the records hold only a total */
  nq_uint128 counts[NQ_MAX_CONSTRAINED_SIZE * NQ_MAX_CONSTRAINED_SIZE]; /* by row * n + column */
} nq_square_counts;

/* nq_count, kept in the record at `path`, which is created if need be. */
NQ_API nq_status nq_count_recorded(int n, const nq_options *options, const char *path,
                                   nq_uint128 *count);
/* The same for one of `shards` equal parts of the count, numbered from 1. nq_merge adds them up. */
NQ_API nq_status nq_count_shard(int n, const nq_options *options, const char *path, int shard,
                                int shards);
/* Goes on with a record's own problem and shard. Once that shard is done, it is NQ_INCOMPLETE. An
 * unfinished record that does not show one shard is NQ_ERROR_CONTENT: use one of the calls above.
 */
NQ_API nq_status nq_resume(const nq_options *options, const char *path, nq_uint128 *count);
/* The total of these records, or NQ_INCOMPLETE. In both cases, an `output` that is not null is
 * written as one record of all that they hold. */
NQ_API nq_status nq_merge(const nq_options *options, const char *const *paths, size_t path_count,
                          const char *output, nq_uint128 *count);

typedef enum nq_shard_state {
  NQ_SHARD_FINISHED = 0,
  NQ_SHARD_RUNNING = 1,
  NQ_SHARD_STOPPED = 2, /* cleanly and unfinished, but not for long enough to be stalled */
  NQ_SHARD_STALLED = 3,
  NQ_SHARD_NOT_BEGUN = 4
} nq_shard_state;

enum { NQ_HOST_SIZE = 65 };

typedef struct nq_shard {
  nq_shard_state state;
  uint64_t units, done;
  double share;            /* done, by cost, from 0 to 1 */
  int64_t last_activity;   /* in seconds since 1970; 0 if no run is known */
  char host[NQ_HOST_SIZE]; /* of that run */
  uint64_t confirmed;      /* units that two runs agree on */
} nq_shard;

typedef struct nq_campaign {
  int n;
  const char *plan;
  uint64_t units, done;
  uint64_t confirmed, audited; /* units that two runs agree on; those where one was an audit */
  uint64_t disputed, damaged;  /* units with two values; lines that fail their checksum */
  double share;                /* done, by cost, from 0 to 1 */
  double core_seconds, core_seconds_left; /* the second is negative if unknown */
  nq_shard *shards;
  size_t shard_count;
  uint64_t suspect;             /* units that only runs which were caught out have counted */
  uint64_t confirmed_elsewhere; /* units that runs on two hosts agree on */
} nq_campaign;

/* How the count in these records stands, finished or not, and sound or not. A shard is stalled
 * after so many seconds of silence; 0 is ten times what its units take. */
NQ_API nq_status nq_read_campaign(const nq_options *options, const char *const *paths,
                                  size_t path_count, double stalled_after, nq_campaign *campaign);
NQ_API void nq_campaign_free(nq_campaign *campaign);

/* ---- Board files ---- */

/* The squares are in the order of rows, and are ready for the options of the same names. */
typedef struct nq_position {
  int n;
  nq_square *placed;
  size_t placed_count;
  nq_square *blocked;
  size_t blocked_count;
} nq_position;

/* Reads a file of one board, in any form that the programs take. `n` is the size that it must have,
 * `legend` gives its own symbols, as "X=queen o=empty *=blocked", and `first_diagonals` is how many
 * of a CSPLib file's to take. Each may be 0. The message of NQ_ERROR_CONTENT names the line. */
NQ_API nq_status nq_read_position(int n, const nq_options *options, const char *path,
                                  const char *legend, int first_diagonals, nq_position *position);
NQ_API void nq_position_free(nq_position *position);

/* ---- The array board ----
 *
 * Moves and queries take constant time. A query about a null board, or about a line or square off
 * the board, answers false, 0 or NQ_NO_QUEEN; a move there is NQ_ERROR_ARGUMENT. A move that fails
 * changes nothing. */

typedef struct nq_board nq_board;

enum { NQ_BOARD_DEFAULT_SIZE = 8, NQ_BOARD_MAX_SIZE = 4096 };
enum { NQ_NO_QUEEN = -1, NQ_SEVERAL_QUEENS = -2 };

/* An empty board of size 1 to NQ_BOARD_MAX_SIZE, or a copy. On failure the result is null. */
NQ_API nq_status nq_board_new(int size, nq_board **board);
NQ_API nq_status nq_board_clone(const nq_board *board, nq_board **clone);
NQ_API void nq_board_free(nq_board *board);

/* NQ_ERROR_MOVE if the square is taken or attacked. */
NQ_API nq_status nq_board_place(nq_board *board, int row, int column);
/* Places a queen even under attack; NQ_ERROR_MOVE only if the square is taken. Every query stays
 * exact while queens attack each other, and removing the offenders makes the board valid again. */
NQ_API nq_status nq_board_force(nq_board *board, int row, int column);
/* NQ_ERROR_MOVE if the square is empty. */
NQ_API nq_status nq_board_remove(nq_board *board, int row, int column);

NQ_API int nq_board_size(const nq_board *board);
NQ_API int nq_board_queens(const nq_board *board);
/* No queen stands in the square's row, column or diagonals, whatever goes on elsewhere. */
NQ_API bool nq_board_can_place(const nq_board *board, int row, int column);
NQ_API bool nq_board_has_queen(const nq_board *board, int row, int column);
/* At least one. */
NQ_API bool nq_board_row_has_queen(const nq_board *board, int row);
NQ_API bool nq_board_column_has_queen(const nq_board *board, int column);
/* Where the line's queen stands; NQ_NO_QUEEN for none, NQ_SEVERAL_QUEENS for more than one. */
NQ_API int nq_board_column_of(const nq_board *board, int row);
NQ_API int nq_board_row_of(const nq_board *board, int column);
/* No two queens attack each other. */
NQ_API bool nq_board_is_valid(const nq_board *board);
/* Valid, with a queen in every row. */
NQ_API bool nq_board_is_solved(const nq_board *board);

/* Prints the board into `buffer` as a labelled grid with row 0 at the bottom. Like snprintf, it
 * writes at most `capacity` bytes, the final 0 included, and returns the length of the whole. */
NQ_API size_t nq_board_format(const nq_board *board, char *buffer, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
