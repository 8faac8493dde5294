// A stress test loads the machine as a campaign does, with units of a large board in the memory
// that a count would take. It needs no stored answers: each unit is counted twice, on different
// CPUs, and the values must agree. docs/internals/measuring.md gives the reasons for its rules.
#ifndef NQ_COUNT_STRESS_STRESS_H
#define NQ_COUNT_STRESS_STRESS_H

#include "count/findings.h"
#include "count/stress/cpus.h"

// It is filled in as far as the test came, whatever the status.
typedef struct {
  int n; // 0 if the test never started
  const char *plan;
  int threads;
  double seconds;    // so far
  Findings findings; // each unit that is checked has two results
  TestedCpus cpus;   // the caller releases them
} Stress;

static inline uint64_t units_checked(const Stress *stress) { return stress->findings.checked / 2; }

typedef struct {
  double seconds;
  // Both are optional. The first is called once the board is chosen, and the second after each
  // interval of seconds_between_updates().
  void (*begin)(void *data, const Stress *stress);
  void (*follow)(void *data, const Stress *stress);
  void *data;
} Stressing;

// The context gives a number of threads, and pins each to a CPU. NQ_ERROR_CHECK if two counts
// differ, and NQ_INCOMPLETE if the time runs out before a unit has been checked on every CPU.
nq_status run_stress(Context *context, Stressing stressing, Stress *stress);

#endif
