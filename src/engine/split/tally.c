#include "engine/split/tally.h"

#include <stdlib.h>
#include <string.h>

#include "engine/split/seeds.h"
#include "engine/split/stream.h"
#include "kernel/ops.h"

// Starts as zeros whenever it grows. Null when out of memory.
static void *reserve(Buffer *buffer, size_t bytes) {
  if (bytes > buffer->bytes) {
    free(buffer->memory);
    bytes = round_up(bytes + bytes / 4, 64);
    buffer->memory = aligned_alloc(64, bytes);
    buffer->bytes = buffer->memory ? bytes : 0;
    if (buffer->memory) memset(buffer->memory, 0, bytes);
  }
  return buffer->memory;
}

// ---- Sliced ----

enum { BLOCK_SIZES = 3 }; // kernels with different blocks cannot share seeds

static size_t slots_per_side(const OpenBoard *board) {
  return (size_t)BLOCK_SIZES << (board->n + 1) / 2;
}

static size_t first_slot(const OpenBoard *board, int team, int column_parity) {
  return (size_t)(2 * team + column_parity) * slots_per_side(board);
}

size_t store_slots(const OpenBoard *board) { return 4 * slots_per_side(board); }

void forget_quarters(Tallier *tallier, int team, int column_parity) {
  store_clear(tallier->store, first_slot(tallier->board, team, column_parity),
              slots_per_side(tallier->board));
}

// The plan's even rows decide which column sets count, so they make the seeds of both teams. That
// way a quarter's seeds are the same in every pattern that has it.
static int seed_parity(const Team *team) { return team->index; }

static const Seeds *seeds_of(Tallier *tallier, const Team *team, const Quarter *quarter) {
  int parity = seed_parity(team);
  size_t block_seeds = tallier->kernel->ops->block_seeds;
  // On an odd board the sets that count depend on where the rows lie, not just on their shape.
  size_t key =
      tallier->board->scheme == EVEN_BOARD ? quarter->shape : set_of_lines(team->rows[parity], 0);
  size_t slot = first_slot(tallier->board, team->index, parity) + key * BLOCK_SIZES +
                (size_t)__builtin_ctzll(block_seeds) % BLOCK_SIZES;
  const Seeds *stored = store_get(tallier->store, slot);
  if (stored) return stored;
  Columns columns = team->columns[parity];
  columns.count = team->used[parity];
  if (!find_placements(quarter, columns, &tallier->found)) return NULL;
  Seeds *seeds = seeds_new(quarter, &tallier->found, columns.count, block_seeds);
  return seeds ? store_put(tallier->store, slot, seeds) : NULL;
}

static const StoredStream *stream_of(Tallier *tallier, const Team *team, const Quarter *quarter) {
  int parity = !seed_parity(team);
  size_t slot = first_slot(tallier->board, team->index, parity) + quarter->shape;
  const StoredStream *stored = store_get(tallier->store, slot);
  if (stored) return stored;
  if (!find_placements(quarter, team->columns[parity], &tallier->found)) return NULL;
  StoredStream *stream = stream_new(quarter, &tallier->found, team->columns[parity].count);
  return stream ? store_put(tallier->store, slot, stream) : NULL;
}

static SlicedTally sliced_geometry(const Quarter *of_seeds, const Quarter *of_stream) {
  SlicedRow offset = {of_stream->origin.sum - of_seeds->origin.sum,
                      of_stream->origin.diff - of_seeds->origin.diff};
  SlicedTally tally = {.row_count = of_stream->row_count,
                       .width = of_stream->width,
                       .signature_shift = {-offset.sum, -offset.diff}};
  for (int i = 0; i < tally.row_count; i++)
    tally.rows[i] = (SlicedRow){(int)of_stream->rows[i].sum_shift + offset.sum,
                                (int)of_stream->rows[i].diff_shift + offset.diff};
  return tally;
}

extern int tune[8];
static nq_status tally_sliced(Tallier *tallier, const Team *team, const Quarter quarters[2],
                              Table *table) {
  int parity = seed_parity(team);
  SlicedTally tally = sliced_geometry(&quarters[parity], &quarters[!parity]);
  const StoredStream *stream = stream_of(tallier, team, &quarters[!parity]);
  tally.seeds = seeds_of(tallier, team, &quarters[parity]);
  if (!stream || !tally.seeds) return NQ_ERROR_MEMORY;
  tally.stream = stream_prefix(stream, team->used[!parity]);
  tally.count_bits = 2 * (quarters[0].row_count + quarters[1].row_count) > tallier->board->n + tune[0] ? 2 : 4;
  tally.cells = table->cells;
  tally.seed_stride = parity ? table->stride : 1;
  tally.stream_stride = parity ? 1 : table->stride;
  tally.stop = tallier->stop;
  table->empty = !tally.seeds->cluster_count;

  const KernelOps *ops = tallier->kernel->ops;
  void *scratch = reserve(&tallier->scratch, ops->sliced_scratch_bytes(&tally));
  if (!scratch) return NQ_ERROR_MEMORY;
  ops->sliced_tally(&tally, scratch);
  return NQ_OK;
}

// ---- Frontier ----

typedef struct {
  Frontier frontier;
  uint16_t cell_of[1 << HALF_MAX]; // 0, a cell that nobody reads, for a set that does not count
  uint32_t cells[1 + (1 << HALF_MAX)];
} FrontierScratch;

// Extends the placements that were found, a batch at a time.
static uint64_t extend_seeds(const Tallier *tallier, Frontier *frontier) {
  enum { BATCH = 4096 };
  Taken seeds[BATCH];
  uint64_t leaves = 0;
  if (!frontier->row_count)
    return frontier->tally.cells[frontier->tally.cell_of[0]] = (uint32_t)tallier->found.count;
  for (size_t next = 0; next < tallier->found.count;) {
    size_t count = 0;
    for (; count < BATCH && next < tallier->found.count; count++, next++)
      seeds[count] = (Taken){0, tallier->found.items[next].sums, tallier->found.items[next].diffs};
    leaves += tallier->kernel->ops->tally(frontier, seeds, count);
  }
  return leaves;
}

static nq_status tally_columns(Tallier *tallier, const Team *team, const Quarter *of_seeds,
                               FrontierScratch *scratch, Table *table) {
  table->empty = true;
  for (size_t even = 0; even < team->used[0] && !atomic_load(tallier->stop); even++) {
    Columns one_set = {team->columns[0].sets + even, 1, team->columns[0].flip};
    if (!find_placements(of_seeds, one_set, &tallier->found)) return NQ_ERROR_MEMORY;
    uint64_t leaves = extend_seeds(tallier, &scratch->frontier);
    if (!leaves) continue;
    table->empty = false;
    for (size_t odd = 0; odd < team->used[1]; odd++) {
      table->cells[odd * table->stride + even] = scratch->cells[1 + odd];
      scratch->cells[1 + odd] = 0;
    }
    if (leaves > UINT32_MAX) return NQ_ERROR_CHECK; // a cell may have wrapped
  }
  return NQ_OK;
}

static nq_status tally_by_frontier(Tallier *tallier, const Team *team, const Quarter quarters[2],
                                   Table *table) {
  FrontierScratch *scratch = reserve(&tallier->frontier, sizeof *scratch);
  if (!scratch) return NQ_ERROR_MEMORY;
  Quarter of_seeds = quarter_on_board(quarters[0]), rest = quarter_on_board(quarters[1]);
  Frontier *frontier = &scratch->frontier;
  memcpy(frontier->rows, rest.rows, sizeof rest.rows);
  frontier->row_count = rest.row_count;
  frontier->stop = tallier->stop;
  frontier->tally.cell_of = scratch->cell_of;
  frontier->tally.cells = scratch->cells;

  Columns odd = team->columns[1];
  for (size_t i = 0; i < team->used[1]; i++)
    scratch->cell_of[odd.sets[i] ^ odd.flip] = (uint16_t)(1 + i);
  nq_status status = tally_columns(tallier, team, &of_seeds, scratch, table);
  for (size_t i = 0; i < team->used[1]; i++) scratch->cell_of[odd.sets[i] ^ odd.flip] = 0;
  return status;
}

// ---- Either ----

bool suits_slicing(const Team *team) {
  int rows = set_size(team->rows[!seed_parity(team)]);
  return rows >= SLICED_MIN_ROWS && rows <= SLICED_MAX_ROWS - tune[1];
}

nq_status tally_team(Tallier *tallier, const Team *team, Table *table) {
  table->stride = round_up(team->used[0], TABLE_ALIGN);
  size_t bytes = round_up(team->used[1], TABLE_ALIGN) * table->stride * sizeof(uint32_t);
  table->cells = reserve(&tallier->tables[team->index], bytes);
  if (!table->cells) return NQ_ERROR_MEMORY;
  memset(table->cells, 0, bytes);
  Quarter quarters[2] = {quarter_of(tallier->board, team->rows[0], 0),
                         quarter_of(tallier->board, team->rows[1], 1)};
  return (suits_slicing(team) ? tally_sliced : tally_by_frontier)(tallier, team, quarters, table);
}

void tallier_release(Tallier *tallier) {
  free(tallier->found.items);
  free(tallier->tables[0].memory);
  free(tallier->tables[1].memory);
  free(tallier->scratch.memory);
  free(tallier->frontier.memory);
}
