// This counts the placements of a team, which is the queens of one colour, by the sliced tally. A
// placement of the team is a placement on each of its two quarters, such that the two share no
// diagonal. So one quarter's placements, for many row and column sets, go in a pool. The other
// quarter's go in streams, and the kernel counts the pairs.
#include <string.h>

#include "engine/split/slicing.h"
#include "engine/split/tally.h"

typedef struct {
  // This must come first, because callbacks cast a pointer to it back to the SlicedPatch.
  Slicing slicing;
  Team *team;
  const int *patches;
} SlicedPatch;

static void copy_to_tables(Cells *cells, const SlicedPatch *part, SetRange stream) {
  const Slicing *slicing = &part->slicing;
  SetRange pool = slicing->in_pool;
  size_t slot_cells = slicing->sizes.slot_cells;
  for (size_t pooled = 0; pooled < pool.count[ROWS]; pooled++)
    for (size_t streamed = 0; streamed < stream.count[ROWS]; streamed++) {
      size_t from = pooled * pool.count[COLUMNS] * slot_cells + streamed * stream.count[COLUMNS];
      size_t to = cell_at(part->team, part->patches,
                          (const size_t[2]){pool.first[ROWS] + pooled, pool.first[COLUMNS]},
                          (const size_t[2]){stream.first[ROWS] + streamed, stream.first[COLUMNS]});
      cells_copy((CellRows){&part->team->cells, to, slicing->streamed[COLUMNS].count},
                 (CellRows){cells, from, slot_cells}, pool.count[COLUMNS], stream.count[COLUMNS]);
    }
}

// A thread counts every stream in the same scratch cells, so that they stay in its cache, and then
// copies them to the team's tables.
static bool tally_stream(Workspace *work, Slicing *slicing, SetRange stream, SlicedTally *tally) {
  Cells *cells = tally->cells = &work->stream_cells;
  if (!cells_reset(cells, slot_count(slicing) * slicing->sizes.slot_cells)) return false;
  memset(cells_digit(cells, 0), 0, cells->count);
  work->counter->kernel->ops->sliced_tally(tally, work->kernel_scratch.memory);
  copy_to_tables(cells, (const SlicedPatch *)slicing, stream);
  return cells->status == NQ_OK;
}

static nq_status tally_pool(Workspace *work, Slicing *slicing) {
  nq_status status = prepare_pool(work, &slicing->pool);
  return status != NQ_OK ? status
                         : for_each_stream(work, slicing, &(StreamUser){.use = tally_stream});
}

nq_status tally_by_slices(Workspace *work, Team *team, const int patches[2]) {
  SlicedPatch part = {{.colour = team->colour, .pooled_rows = team->pooled[ROWS]}, team, patches};
  for (Axis axis = ROWS; axis <= COLUMNS; axis++) {
    part.slicing.pooled[axis] = pooled_sets(team, axis, patches[axis]);
    part.slicing.streamed[axis] = streamed_sets(team, axis, patches[axis]);
  }
  slicing_init(&part.slicing, work, FOR_TALLY);
  nq_status status = NQ_OK;
  for (size_t i = 0; status == NQ_OK && i < pooled_range_count(&part.slicing); i++)
    status = for_each_pool(work, &part.slicing, i, tally_pool);
  return status;
}
