#include "engine/split/pool.h"

#include <string.h>
#include <sys/param.h>

#include "engine/split/plan/cost.h"

enum {
  // A pool or a part with fewer placements is not worth sharing. Each part also narrows every
  // stream from the start, which a smaller one would not repay.
  SHARED_PLACEMENTS = 1 << 20,
  MOST_PARTS = 256,
};

// ---- Listing ----

// The row sets are appended in order. A thread lists straight into the pool if its turn has come,
// as it always has when nobody helps. Otherwise it lists aside, and then waits to copy that in.
typedef struct {
  const PoolRequest *request;
  PlacementRoom *room;
  size_t each; // A piece of the loop has this many row sets.
  // Pieces are numbered as they begin. The loop's own numbers would have a gap where a helper had
  // no memory to start with, and the turn would never get past it.
  atomic_size_t begun;
  pthread_mutex_t lock; // It guards `turn`. The thread whose turn it is may change the rest.
  pthread_cond_t next_turn;
  size_t turn;
  size_t length, row_sets;
  atomic_bool is_closed; // The pool is full, or a piece has failed.
} Filling;

static bool has_turn(Filling *filling, size_t piece, bool waits) {
  pthread_mutex_lock(&filling->lock);
  while (waits && filling->turn != piece) pthread_cond_wait(&filling->next_turn, &filling->lock);
  bool has_come = filling->turn == piece;
  pthread_mutex_unlock(&filling->lock);
  return has_come;
}

static void end_turn(Filling *filling) {
  pthread_mutex_lock(&filling->lock);
  filling->turn++;
  pthread_cond_broadcast(&filling->next_turn);
  pthread_mutex_unlock(&filling->lock);
}

// Lists the row sets from `*next` up to `end`, or until the listing is full, and moves `*next` on.
static bool list_row_sets(Workspace *work, const PoolRequest *request, size_t *next, size_t end,
                          Listing *listing) {
  listing->tag_step = (uint32_t)request->slot_cells;
  listing->first_tag = (uint32_t)(*next * request->sets[COLUMNS].count * request->slot_cells);
  for (; *next < end && listing->length < request->full && !is_stopping(work); ++*next) {
    Quarter quarter = quarter_of(work->board, request->colour, request->row_parity,
                                 request->sets[ROWS].sets[*next]);
    if (!lister_list(&work->lister, work->counter->kernel->ops, &quarter, listing)) return false;
  }
  return true;
}

static bool append(Filling *filling, Placements from, size_t count) {
  if (!room_reserve(filling->room, filling->length + count + BLOCK_SIZE, filling->length))
    return false;
  Placements to = filling->room->placements;
  memcpy(to.sums + filling->length, from.sums, count * sizeof *to.sums);
  memcpy(to.diffs + filling->length, from.diffs, count * sizeof *to.diffs);
  memcpy(to.labels + filling->length, from.labels, count * sizeof *to.labels);
  return true;
}

// Every piece must take its turn, even one that has failed, or the later ones would wait for ever.
static bool list_piece(Workspace *work, Filling *filling, size_t piece, bool fine) {
  const PoolRequest *request = filling->request;
  size_t next = piece * filling->each, end = MIN(next + filling->each, request->sets[ROWS].count);
  bool is_direct = has_turn(filling, piece, false);
  Listing listing = {INTO_POOL, .room = is_direct ? filling->room : &work->stream,
                     .length = is_direct ? filling->length : 0};
  fine = fine && (filling->is_closed || list_row_sets(work, request, &next, end, &listing));
  has_turn(filling, piece, true);
  if (fine && !filling->is_closed) {
    fine = is_direct || !listing.length || append(filling, work->stream.placements, listing.length);
    filling->length = is_direct ? listing.length : filling->length + listing.length;
    filling->row_sets = next;
  }
  if (!fine || next < end || filling->length >= request->full) filling->is_closed = true;
  end_turn(filling);
  return fine;
}

static nq_status list_pieces(void *data, Workspace *work, Pieces *pieces) {
  Filling *filling = data;
  bool fine = lister_choose_sets(&work->lister, work->board, filling->request->sets[COLUMNS]);
  for (size_t unused; next_piece(pieces, &unused);)
    fine = list_piece(work, filling, filling->begun++, fine);
  return fine ? NQ_OK : NQ_ERROR_MEMORY;
}

nq_status fill_pool(Workspace *work, const PoolRequest *request, Pool *pool, size_t *row_sets) {
  double per_row_set = (double)request->sets[COLUMNS].count *
                       placements_per_set(work->board, set_size(request->sets[ROWS].sets[0]));
  Filling filling = {request, &work->pool,
                     .each = (size_t)((double)SHARED_PLACEMENTS / (per_row_set + 1)) + 1,
                     .lock = PTHREAD_MUTEX_INITIALIZER, .next_turn = PTHREAD_COND_INITIALIZER};
  nq_status status = split_loop(work, INNER_LOOP, howmany(request->sets[ROWS].count, filling.each),
                                list_pieces, &filling);
  pool->placements = work->pool.placements;
  pool->count = filling.length;
  *row_sets = filling.row_sets;
  return status;
}

// ---- Sorting ----

// A large pool is divided in rounds. In each, every large part gives up a new part, which goes just
// before it in the list, so that the list runs from the back of the pool to the front.
typedef struct {
  Pool *pool;
  PoolPart *parts;
  size_t count;
} Parts;

static nq_status divide_parts(void *data, Workspace *work, Pieces *pieces) {
  const Parts *all = data;
  for (size_t i; !is_stopping(work) && next_piece(pieces, &i);) {
    PoolPart *part = &all->parts[2 * i + 1];
    if (part->to - part->from > 2 * MAX(SHARED_PLACEMENTS, all->pool->count / MOST_PARTS * 2))
      all->parts[2 * i] = work->counter->kernel->ops->divide_pool(all->pool, part);
  }
  return NQ_OK;
}

static nq_status divide_once_more(Workspace *work, Parts *all) {
  for (size_t i = all->count; i--;) {
    all->parts[2 * i + 1] = all->parts[i];
    all->parts[2 * i] = (PoolPart){0};
  }
  nq_status status = split_loop(work, INNER_LOOP, all->count, divide_parts, all);
  size_t kept = 0;
  for (size_t i = 0; i < 2 * all->count; i++)
    if (all->parts[i].from < all->parts[i].to) all->parts[kept++] = all->parts[i];
  all->count = kept;
  return status;
}

static nq_status sort_parts(void *data, Workspace *work, Pieces *pieces) {
  const Parts *all = data;
  for (size_t i; next_piece(pieces, &i);) {
    // Each part writes where it has room for the most clusters that it could need.
    PoolPart *part = &all->parts[i];
    part->clusters =
        all->pool->clusters + most_clusters((all->pool->count - part->to) / BLOCK_SIZE);
    work->counter->kernel->ops->prepare_pool(all->pool, part, work->counter->stop);
  }
  return NQ_OK;
}

nq_status prepare_pool(Workspace *work, Pool *pool) {
  size_t clusters = most_clusters(howmany(pool->count, BLOCK_SIZE));
  pool->clusters = buffer_reserve(&work->clusters, clusters * sizeof(Cluster), 0);
  Parts all = {pool, buffer_reserve(&work->pool_parts, 2 * MOST_PARTS * sizeof(PoolPart), 0), 1};
  if (!pool->clusters || !all.parts) return NQ_ERROR_MEMORY;
  all.parts[0] = pad_pool(pool);
  nq_status status = NQ_OK;
  for (size_t before = 0; status == NQ_OK && all.count > before && all.count <= MOST_PARTS;) {
    before = all.count;
    status = divide_once_more(work, &all);
  }
  if (status == NQ_OK) status = split_loop(work, INNER_LOOP, all.count, sort_parts, &all);
  pool->cluster_count = 0;
  for (const PoolPart *part = all.parts; status == NQ_OK && part < all.parts + all.count; part++) {
    memmove(pool->clusters + pool->cluster_count, part->clusters,
            part->cluster_count * sizeof(Cluster));
    pool->cluster_count += part->cluster_count;
  }
  return status;
}
