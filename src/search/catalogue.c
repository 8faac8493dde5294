#include "search/catalogue.h"

#include <stdlib.h>

#include "run/ordered.h"

enum { FIRST_STEPS = 1 << 17, MOST_BYTES = 64 * MEBIBYTE };

double catalogue_capacity(const Catalogue *catalogue) {
  return (double)MOST_BYTES / ((catalogue->subboard->count + 1.0) * sizeof(int));
}

static nq_status make_cover(void *data, const Task *task) {
  Catalogue *catalogue = data;
  nq_status status = cover_init(&catalogue->cover, catalogue->subboard, task->stop);
  if (status != NQ_OK) return status;
  catalogue->branch = calloc(1, branch_bytes(&catalogue->cover));
  return catalogue->branch ? NQ_OK : NQ_ERROR_MEMORY;
}

static nq_status list_more(void *data, const Task *task) {
  Catalogue *catalogue = data;
  const Cover *cover = &catalogue->cover;
  Walk walk = walk_resume(cover, catalogue->branch, catalogue->steps, task->stop, task->scratch);
  size_t each = (size_t)cover->rows * sizeof(int);
  WalkEvent event;
  while ((event = walk_on(&walk)) == WALK_FOUND) {
    size_t kept = catalogue->count * each;
    if ((double)catalogue->count >= catalogue_capacity(catalogue)) return NQ_ERROR_SIZE;
    if (!buffer_reserve(&catalogue->fillings, kept + each + 1, kept)) return NQ_ERROR_MEMORY;
    branch_filling(catalogue->branch, cover, catalogue_filling(catalogue, catalogue->count++));
  }
  catalogue->is_whole = event == WALK_ENDED;
  return NQ_OK;
}

nq_status catalogue_extend(Catalogue *catalogue, Context *context) {
  if (catalogue->is_too_large) return NQ_OK;
  OrderedTasks one = {.count = 1, .data = catalogue, .work = make_cover};
  nq_status status = catalogue->branch ? NQ_OK : run_in_order(context, &one);
  if (status == NQ_OK) {
    catalogue->steps = catalogue->steps ? 4 * catalogue->steps : FIRST_STEPS;
    one.work = list_more;
    one.scratch_bytes = walk_scratch_bytes(&catalogue->cover);
    one.shared_bytes = catalogue->cover.bytes + catalogue->fillings.bytes;
    status = run_in_order(context, &one);
  }
  if (status != NQ_ERROR_SIZE) return status;
  catalogue_release(catalogue);
  catalogue->is_too_large = true;
  return NQ_OK;
}

void catalogue_release(Catalogue *catalogue) {
  buffer_release(&catalogue->fillings);
  cover_release(&catalogue->cover);
  free(catalogue->branch);
  *catalogue = (Catalogue){.subboard = catalogue->subboard};
}
