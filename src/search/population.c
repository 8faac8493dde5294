#include "search/population.h"

#include <math.h>
#include <string.h>

#include "base/arena.h"
#include "run/ordered.h"
#include "search/endgame.h"

// Particles take each turn in small groups, whose work the CPU can overlap and its cache can hold.
enum { GROUP = 8, LANES = GUIDE_BLOCK / 2 };
enum { FEWEST_PARTICLES = 16, MOST_PARTICLES = 384, MOST_ENDGAME_ROWS = 15 }; // by default
enum { LEAST_LAST_STAGE = 3, LATE_ROWS = 50 };

#define LARGE_PRODUCT 1e200 // past which a product moves into its logarithm

// A block of columns' bytes, two to a lane.
typedef uint16_t Block __attribute__((vector_size(GUIDE_BLOCK)));

// Its weight is `product * exp(log_weight)`: one over the chance of its choices since it was last
// resampled, and over the look-ahead that it had then. A dead particle's product is 0.
typedef struct {
  double product, log_weight;
  uint8_t is_free[]; // 0xff or 0 for each line. After these comes the column of each turn
} Particle;

typedef struct {
  const Guide *guide;
  Generator generator;
  const atomic_bool *stop;
  int count, most; // of particles: in this stage, and in the late ones
  int turn;        // at which the stage begins
  size_t columns_at, particle_bytes;
  char *particles; // and then a copy of the one that is chosen
  double *weights;
  int *copies;
  Block *sums;
  SquareSet *on_line;
  int64_t endgame_steps, late_endgames;
} Population;

static void lay_out(Population *population, Arena *arena) {
  const Guide *guide = population->guide;
  size_t lines = (size_t)line_count(guide->subboard->n), count = (size_t)population->most;
  Arena particle = {0};
  arena_take(&particle, 1, sizeof(Particle) + lines + GUIDE_BLOCK); // a row's last block overhangs
  population->columns_at = particle.used;
  arena_take(&particle, (size_t)guide->subboard->count, sizeof(uint16_t));
  population->particle_bytes = particle.used;
  population->on_line = arena_take(arena, lines, sizeof(SquareSet));
  population->sums = arena_take(arena, (size_t)guide->width / GUIDE_BLOCK + 1, sizeof(Block));
  population->particles = arena_take(arena, count + 1, particle.used);
  population->weights = arena_take(arena, count, sizeof(double));
  population->copies = arena_take(arena, count, sizeof(int));
}

// Each row more in the endgame triples its time, and takes a tenth off the variance. The turns
// before it take longer on a larger board, which so can afford more rows.
Filter default_filter(const Guide *guide) {
  int n = guide->subboard->n, rows = (int)fmin(1.5 + 1.6 * log2(n), MOST_ENDGAME_ROWS);
  return (Filter){guide, (int)fmin(fmax(n, FEWEST_PARTICLES), MOST_PARTICLES) / GROUP * GROUP,
                  rows < guide->subboard->count / 2 ? rows : guide->subboard->count / 2};
}

size_t population_scratch_bytes(const Filter *filter) {
  Arena arena = {0};
  lay_out(&(Population){.guide = filter->guide, .most = filter->particles}, &arena);
  return arena.used;
}

static Particle *particle_at(const Population *population, int index) {
  return (Particle *)(population->particles + (size_t)index * population->particle_bytes);
}

static uint16_t *columns_of(const Population *population, Particle *particle) {
  return (uint16_t *)((char *)particle + population->columns_at);
}

static void copy_particle(const Population *population, int to, int from) {
  memcpy(particle_at(population, to), particle_at(population, from), population->particle_bytes);
}

static Block block_at(const uint8_t *bytes) {
  Block block;
  memcpy(&block, bytes, sizeof block);
  return block;
}

// The weights of the squares that a particle has left in a turn's row, summed in each lane.
// `before` gets the sums that far for each block, if it is not null.
static inline Block weigh_row(const Guide *guide, const Particle *particle, int turn,
                              Block *before) {
  const uint8_t *weights = guide->weights + turn * guide->width, *is_free = particle->is_free;
  SquareLines first = lines_through(guide->subboard->n, guide->rows[turn], 0);
  Block sum = {0};
  for (int at = 0, width = guide->width; at < width; at += GUIDE_BLOCK) {
    Block safe = block_at(weights + at) & block_at(is_free + at) &
                 block_at(is_free + first.rising + at) & block_at(is_free + first.falling + at);
    if (before) *before++ = sum;
    sum += (safe & 0xff) + (safe >> 8);
  }
  return sum;
}

static unsigned add_lanes(Block sum) {
  unsigned total = 0;
  for (int lane = 0; lane < LANES; lane++) total += sum[lane];
  return total;
}

// Places a queen on one of the row's safe squares, with odds by their weights. A draw finds first
// its lane, then its block, then its half of the lane.
__attribute__((always_inline)) static inline void take_turn(Population *population,
                                                            Particle *particle, int turn) {
  const Guide *guide = population->guide;
  const uint8_t *weights = guide->weights + turn * guide->width;
  SquareLines first = lines_through(guide->subboard->n, guide->rows[turn], 0);
  uint8_t *is_free = particle->is_free;
  uint8_t *rising = is_free + first.rising, *falling = is_free + first.falling;
  int blocks = guide->width / GUIDE_BLOCK;
  Block *before = population->sums, sum = weigh_row(guide, particle, turn, before);
  unsigned total = add_lanes(sum);
  if (!total) {
    particle->product = 0;
    return;
  }

  unsigned draw = (unsigned)generate_below(&population->generator, total);
  int lane = 0, block = 0;
  unsigned reached = 0, before_lane = 0;
  for (int next = 1; next < LANES; next++) {
    reached += sum[next - 1];
    lane += reached <= draw;
    before_lane = reached <= draw ? reached : before_lane;
  }
  draw -= before_lane;
  for (int span = blocks; span > 1; span -= span / 2)
    block += (before[block + span / 2][lane] <= draw) * (span / 2);
  draw -= before[block][lane];
  int column = block * GUIDE_BLOCK + 2 * lane;
  column +=
      draw >= (unsigned)(weights[column] & is_free[column] & rising[column] & falling[column]);

  is_free[column] = rising[column] = falling[column] = 0;
  columns_of(population, particle)[turn] = (uint16_t)column;
  particle->product *= (double)total / weights[column];
  if (particle->product > LARGE_PRODUCT)
    particle->log_weight += log(particle->product), particle->product = 1;
}

static void advance_group(Population *population, int first, int end_turn) {
  for (int turn = population->turn; turn < end_turn; turn++)
    for (int index = first; index < first + GROUP; index++) {
      Particle *particle = particle_at(population, index);
      if (particle->product > 0) take_turn(population, particle, turn);
    }
}

// The logarithm of the product of the weights that the later rows have left. The lines' own terms
// cannot see how they cross, and without this a large board's estimate scatters three times as
// much.
static double weigh_later_rows(const Guide *guide, const Particle *particle, int from_turn) {
  double log_product = 0, product = 1;
  for (int turn = from_turn; turn < guide->subboard->count; turn++) {
    product *= add_lanes(weigh_row(guide, particle, turn, NULL));
    if (product > LARGE_PRODUCT) log_product += log(product), product = 1;
  }
  return log_product + log(product);
}

static double look_ahead_of(const Population *population, Particle *particle, int stage) {
  const Guide *guide = population->guide;
  int n = guide->subboard->n;
  const float *of_line = guide->look_ahead + stage * line_count(n);
  const uint16_t *columns = columns_of(population, particle);
  double sum = weigh_later_rows(guide, particle, guide->stage_end[stage]);
  for (int turn = 0; turn < guide->stage_end[stage]; turn++) {
    SquareLines lines = lines_through(n, guide->rows[turn], columns[turn]);
    sum += of_line[lines.column] + of_line[lines.rising] + of_line[lines.falling];
  }
  return sum;
}

// A turn adds variance as about the inverse square of the rows that are left, and takes the same
// time throughout. Neyman's allocation then gives the early stages of a large board fewer
// particles.
static int particles_in(const Population *population, int stage) {
  const Guide *guide = population->guide;
  int left = stage < guide->stages ? guide->subboard->count - guide->stage_end[stage] : 0;
  if (left <= LATE_ROWS) return population->most;
  return (population->most * LATE_ROWS / left + GROUP - 1) / GROUP * GROUP;
}

// Systematic resampling: each particle gets copies in proportion to its weight, to within one. The
// extra copies take the places of the particles that get none.
static void resample(Population *population, double total, int count) {
  int given = 0, *copies = population->copies, last_alive = 0;
  double reached = generate_fraction(&population->generator);
  while (population->count < count) population->weights[population->count++] = 0;
  for (int index = 0; index < count; index++) {
    reached += population->weights[index] * (count / total);
    copies[index] = (int)fmin(reached, count) - given;
    given += copies[index];
    if (population->weights[index] > 0) last_alive = index;
  }
  copies[last_alive] += count - given; // at most a rounding error
  for (int index = 0, dropped = 0; index < count; index++)
    for (int copy = 1; copy < copies[index]; copy++) {
      while (copies[dropped]) dropped++;
      copy_particle(population, dropped++, index);
    }
}

// Returns the logarithm of the particles' mean weight, before they are made equal again.
static double run_stage(Population *population, int stage) {
  double *weights = population->weights, most = -INFINITY, total = 0;
  for (int first = 0; first < population->count; first += GROUP) {
    if (is_stopped(population->stop)) return -INFINITY;
    advance_group(population, first, population->guide->stage_end[stage]);
    for (int index = first; index < first + GROUP; index++) {
      Particle *particle = particle_at(population, index);
      double look_ahead = particle->product > 0 ? look_ahead_of(population, particle, stage) : 0;
      weights[index] = log(particle->product) + particle->log_weight + look_ahead;
      most = fmax(most, weights[index]);
      *particle = (Particle){.product = 1, .log_weight = -look_ahead};
    }
  }
  if (most == -INFINITY) return most;
  for (int index = 0; index < population->count; index++)
    total += weights[index] = exp(weights[index] - most);
  double log_mean = most + log(total / population->count);
  resample(population, total, particles_in(population, stage + 1));
  population->turn = population->guide->stage_end[stage];
  return log_mean;
}

// Counts the ways that a particle can end, from `*turn`. It takes more turns first if its endgame
// is too large.
static uint64_t count_endings(Population *population, Particle *particle, int *turn,
                              Endgame *endgame) {
  for (int first = *turn; particle->product > 0; take_turn(population, particle, (*turn)++)) {
    bool is_counted =
        endgame_count(endgame, population->guide, *turn, particle->is_free, population->on_line);
    population->endgame_steps += endgame->steps;
    if (is_counted) return endgame->count;
    population->late_endgames += *turn == first;
  }
  return 0;
}

// The sum of the particles' final weights, and the turn at which the chosen one stands.
typedef struct {
  double unit, total; // `total` is in units of exp(unit)
  int turn;
} WeightSum;

// Reservoir sampling: each particle replaces the chosen one with the chance of its share in the
// total so far.
static void finish_particle(Population *population, int index, int turn, WeightSum *sum) {
  Particle *particle = particle_at(population, index);
  Endgame endgame;
  uint64_t endings = count_endings(population, particle, &turn, &endgame);
  if (!endings) return;
  if (particle->log_weight > sum->unit) {
    sum->total *= exp(sum->unit - particle->log_weight);
    sum->unit = particle->log_weight;
  }
  double weight = (double)endings * particle->product * exp(particle->log_weight - sum->unit);
  sum->total += weight;
  if (generate_fraction(&population->generator) * sum->total >= weight) return;
  copy_particle(population, population->most, index);
  sum->turn = turn;
}

static void give_filling(Population *population, int turn, int *filling) {
  const Guide *guide = population->guide;
  Particle *chosen = particle_at(population, population->most);
  uint16_t *columns = columns_of(population, chosen);
  Endgame endgame;
  uint64_t endings = count_endings(population, chosen, &turn, &endgame);
  endgame_solution(&endgame, generate_below(&population->generator, endings), columns + turn);
  for (turn = 0; turn < guide->subboard->count; turn++) filling[guide->order[turn]] = columns[turn];
}

static double run_last_stage(Population *population, int end_turn, int *filling) {
  WeightSum sum = {.unit = -INFINITY};
  for (int first = 0; first < population->count; first += GROUP) {
    if (is_stopped(population->stop)) return -INFINITY;
    advance_group(population, first, end_turn);
    for (int index = first; index < first + GROUP; index++)
      finish_particle(population, index, end_turn, &sum);
  }
  if (filling && sum.total > 0) give_filling(population, sum.turn, filling);
  return sum.unit + log(sum.total / population->count);
}

static void start_empty(const Population *population) {
  const Subboard *subboard = population->guide->subboard;
  Particle *first = particle_at(population, 0);
  *first = (Particle){.product = 1};
  memset(first->is_free, 0xff, (size_t)line_count(subboard->n));
  for (int column = 0; column < subboard->n; column++)
    if (has_bit(subboard->taken, column)) first->is_free[column] = 0;
  for (int index = 1; index < population->count; index++) copy_particle(population, index, 0);
}

PopulationResult grow_population(const Filter *filter, Generator *generator,
                                 const atomic_bool *stop, void *scratch, int *filling) {
  const Guide *guide = filter->guide;
  Population population = {
      .guide = guide, .generator = *generator, .stop = stop, .most = filter->particles};
  population.count = particles_in(&population, 0);
  lay_out(&population, &(Arena){.memory = scratch});
  start_empty(&population);
  int end_turn = guide->subboard->count - filter->endgame_rows;
  double log_count = 0;
  for (int stage = 0; stage < guide->stages && log_count > -INFINITY; stage++)
    if (guide->stage_end[stage] + LEAST_LAST_STAGE <= end_turn)
      log_count += run_stage(&population, stage);
  if (log_count > -INFINITY) log_count += run_last_stage(&population, end_turn, filling);
  *generator = population.generator;
  return (PopulationResult){log_count, (double)population.endgame_steps / population.count,
                            (double)population.late_endgames / population.count};
}
