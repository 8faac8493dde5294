#include "machine/openmp.h"

#include <ctype.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// These are weak references, so each is null if the runtime that is loaded lacks it. Only LLVM's
// runtime has the first three, and libgomp has had the last since gcc 9.
#define IF_PRESENT(symbol) __asm__(symbol) __attribute__((weak))
size_t llvm_stack_bytes(void) IF_PRESENT("kmp_get_stacksize_s");
int llvm_threads_in_use(void) IF_PRESENT("kmp_get_num_known_threads");
int llvm_all_threads(void *source_location) IF_PRESENT("__kmpc_global_num_threads");
int pause_openmp(int kind) IF_PRESENT("omp_pause_resource_all");

size_t default_stack_bytes(void) {
  size_t bytes = 0;
  pthread_attr_t defaults;
  if (pthread_attr_init(&defaults) != 0) return 0;
  pthread_attr_getstacksize(&defaults, &bytes);
  pthread_attr_destroy(&defaults);
  return bytes;
}

// OpenMP writes a size as a number and then B, K, M or G, where no letter means K. Any other text
// gives 0.
static size_t size_in(const char *variable) {
  static const char units[] = "bkmg";
  const char *text = getenv(variable);
  if (!text) return 0;
  char *rest, letter = 'k', excess;
  size_t size = strtoul(text, &rest, 10);
  if (sscanf(rest, " %c %c", &letter, &excess) == 2) return 0;
  const char *unit = strchr(units, tolower((unsigned char)letter));
  return unit ? size << 10 * (unit - units) : 0;
}

size_t openmp_stack_bytes(void) {
  if (llvm_stack_bytes) return llvm_stack_bytes();
  // libgomp cannot be asked, so this is the rule that it documents.
  size_t bytes = size_in("OMP_STACKSIZE");
  if (!bytes) bytes = size_in("GOMP_STACKSIZE");
  return bytes ? bytes : default_stack_bytes();
}

int openmp_idle_threads(void) {
  return llvm_all_threads && llvm_threads_in_use ? llvm_all_threads(NULL) - llvm_threads_in_use()
                                                 : 0;
}

// In libgomp, a soft pause touches only the caller's own threads.
void openmp_end_threads(void) {
  enum { OMP_PAUSE_SOFT = 1 };
  if (pause_openmp && !llvm_stack_bytes) pause_openmp(OMP_PAUSE_SOFT);
}
