#include "search/population.h"

#include <math.h>
#include <string.h>

#include "base/arena.h"
#include "run/tasks.h"
#include "search/endgame.h"

// Members take each turn in small groups, whose work the CPU can overlap and its cache can hold.
enum { GROUP = 4, LANES = GUIDE_BLOCK / 2 };

#define LARGE_PRODUCT 1e200 // past which a product moves into its logarithm

// A block of columns' bytes, two to a lane.
typedef uint16_t Block __attribute__((vector_size(GUIDE_BLOCK)));

// Its weight is `gain * exp(log_weight)`: one over the chance of its choices since it was last
// compared, and over the promise that it had then. A dead member's gain is 0.
typedef struct {
  double gain, log_weight;
  uint8_t is_free[]; // 0xff or 0 for each line. After these comes the column of each turn
} Member;

typedef struct {
  const Guide *guide;
  Dice dice;
  const atomic_bool *stop;
  int count;
  size_t columns_at, member_bytes;
  char *members; // and then a copy of the one that is chosen
  double *weights;
  int *copies;
  Block *sums;
  uint64_t *on_line;
} Population;

static void lay_out(Population *population, Arena *arena) {
  const Guide *guide = population->guide;
  size_t lines = (size_t)line_count(guide->subboard->n), count = (size_t)population->count;
  Arena member = {0};
  arena_take(&member, 1, sizeof(Member) + lines + GUIDE_BLOCK); // a row's last block overhangs
  population->columns_at = member.used;
  arena_take(&member, (size_t)guide->subboard->count, sizeof(uint16_t));
  population->member_bytes = member.used;
  population->on_line = arena_take(arena, lines, sizeof(uint64_t));
  population->sums = arena_take(arena, (size_t)guide->width / GUIDE_BLOCK + 1, sizeof(Block));
  population->members = arena_take(arena, count + 1, member.used);
  population->weights = arena_take(arena, count, sizeof(double));
  population->copies = arena_take(arena, count, sizeof(int));
}

int population_size(const Guide *guide) {
  enum { FEWEST_MEMBERS = 16, MOST_MEMBERS = 192 };
  return (int)fmin(fmax(guide->subboard->n, FEWEST_MEMBERS), MOST_MEMBERS) / GROUP * GROUP;
}

size_t population_scratch_bytes(const Guide *guide, int members) {
  Arena arena = {0};
  lay_out(&(Population){.guide = guide, .count = members}, &arena);
  return arena.used;
}

static Member *member_at(const Population *population, int index) {
  return (Member *)(population->members + (size_t)index * population->member_bytes);
}

static uint16_t *columns_of(const Population *population, Member *member) {
  return (uint16_t *)((char *)member + population->columns_at);
}

static void copy_member(const Population *population, int to, int from) {
  memcpy(member_at(population, to), member_at(population, from), population->member_bytes);
}

static Block block_at(const uint8_t *bytes) {
  Block block;
  memcpy(&block, bytes, sizeof block);
  return block;
}

// The weights of the squares that a member has left in a turn's row, summed in each lane. `before`
// gets the sums that far for each block, if it is not null.
static inline Block weigh_row(const Guide *guide, const Member *member, int turn, Block *before) {
  const uint8_t *weights = guide->weights + turn * guide->width, *is_free = member->is_free;
  Lines first = lines_through(guide->subboard->n, guide->rows[turn], 0);
  Block sum = {0};
  for (int at = 0, width = guide->width; at < width; at += GUIDE_BLOCK) {
    Block safe = block_at(weights + at) & block_at(is_free + at) &
                 block_at(is_free + first.rising + at) & block_at(is_free + first.falling + at);
    if (before) *before++ = sum;
    sum += (safe & 0xff) + (safe >> 8);
  }
  return sum;
}

// Places a queen on one of the row's safe squares, with odds by their weights. A draw finds first
// its lane, then its block, then its half of the lane.
static void take_turn(Population *population, Member *member, int turn) {
  const Guide *guide = population->guide;
  const uint8_t *weights = guide->weights + turn * guide->width;
  Lines first = lines_through(guide->subboard->n, guide->rows[turn], 0);
  uint8_t *is_free = member->is_free;
  uint8_t *rising = is_free + first.rising, *falling = is_free + first.falling;
  int blocks = guide->width / GUIDE_BLOCK;
  Block *before = population->sums, sum = weigh_row(guide, member, turn, before);
  unsigned before_lane[LANES], total = 0;
  for (int lane = 0; lane < LANES; lane++) before_lane[lane] = total, total += sum[lane];
  if (!total) {
    member->gain = 0;
    return;
  }

  unsigned draw = (unsigned)dice_below(&population->dice, total);
  int lane = 0, block = 0;
  for (int next = 1; next < LANES; next++) lane += before_lane[next] <= draw;
  draw -= before_lane[lane];
  for (int span = blocks; span > 1; span -= span / 2)
    block += (before[block + span / 2][lane] <= draw) * (span / 2);
  draw -= before[block][lane];
  int column = block * GUIDE_BLOCK + 2 * lane;
  column +=
      draw >= (unsigned)(weights[column] & is_free[column] & rising[column] & falling[column]);

  is_free[column] = rising[column] = falling[column] = 0;
  columns_of(population, member)[turn] = (uint16_t)column;
  member->gain *= (double)total / weights[column];
  if (member->gain > LARGE_PRODUCT) member->log_weight += log(member->gain), member->gain = 1;
}

static void advance_group(Population *population, int first, int stage) {
  const int *stage_end = population->guide->stage_end;
  for (int turn = stage ? stage_end[stage - 1] : 0; turn < stage_end[stage]; turn++)
    for (int index = first; index < first + GROUP; index++) {
      Member *member = member_at(population, index);
      if (member->gain > 0) take_turn(population, member, turn);
    }
}

// The logarithm of the product of the weights that the later rows have left. The lines' own promise
// cannot see how they cross, and without this a large board's estimate scatters three times as
// much.
static double look_ahead(const Guide *guide, const Member *member, int from_turn) {
  double log_product = 0, product = 1;
  for (int turn = from_turn; turn < guide->subboard->count; turn++) {
    Block sum = weigh_row(guide, member, turn, NULL);
    unsigned total = 0;
    for (int lane = 0; lane < LANES; lane++) total += sum[lane];
    product *= total;
    if (product > LARGE_PRODUCT) log_product += log(product), product = 1;
  }
  return log_product + log(product);
}

static double promise_of(const Population *population, Member *member, int stage) {
  const Guide *guide = population->guide;
  int n = guide->subboard->n;
  const float *promise = guide->promise + stage * line_count(n);
  const uint16_t *columns = columns_of(population, member);
  double sum = look_ahead(guide, member, guide->stage_end[stage]);
  for (int turn = 0; turn < guide->stage_end[stage]; turn++) {
    Lines lines = lines_through(n, guide->rows[turn], columns[turn]);
    sum += promise[lines.column] + promise[lines.rising] + promise[lines.falling];
  }
  return sum;
}

// Systematic resampling: each member gets copies in proportion to its weight, to within one. The
// extra copies take the places of the members that get none.
static void resample(Population *population, double total) {
  int count = population->count, given = 0, *copies = population->copies, last_alive = 0;
  double reached = dice_fraction(&population->dice);
  for (int index = 0; index < count; index++) {
    reached += population->weights[index] * (count / total);
    copies[index] = (int)fmin(reached, count) - given;
    given += copies[index];
    if (population->weights[index] > 0) last_alive = index;
  }
  copies[last_alive] += count - given; // at most a rounding error
  for (int index = 0, vacant = 0; index < count; index++)
    for (int copy = 1; copy < copies[index]; copy++) {
      while (copies[vacant]) vacant++;
      copy_member(population, vacant++, index);
    }
}

// Returns the logarithm of the members' mean weight, before they are made equal again.
static double run_stage(Population *population, int stage) {
  double *weights = population->weights, most = -INFINITY, total = 0;
  for (int first = 0; first < population->count; first += GROUP) {
    if (is_stopped(population->stop)) return -INFINITY;
    advance_group(population, first, stage);
    for (int index = first; index < first + GROUP; index++) {
      Member *member = member_at(population, index);
      double promise = member->gain > 0 ? promise_of(population, member, stage) : 0;
      weights[index] = log(member->gain) + member->log_weight + promise;
      most = fmax(most, weights[index]);
      *member = (Member){.gain = 1, .log_weight = -promise};
    }
  }
  if (most == -INFINITY) return most;
  for (int index = 0; index < population->count; index++)
    total += weights[index] = exp(weights[index] - most);
  resample(population, total);
  return most + log(total / population->count);
}

// How many ways a member can end, from `*turn`. It takes more turns first if those are too many.
static uint64_t count_endings(Population *population, Member *member, int *turn, Endgame *endgame) {
  while (member->gain > 0) {
    EndgameState state =
        endgame_init(endgame, population->guide, *turn, member->is_free, population->on_line);
    if (state != ENDGAME_TOO_LARGE) return state == ENDGAME_READY ? endgame_count(endgame) : 0;
    take_turn(population, member, (*turn)++);
  }
  return 0;
}

// The sum of the members' weights, and the turn at which the chosen one stands.
typedef struct {
  double unit, total; // `total` is in units of exp(unit)
  int turn;
} Harvest;

// Each member replaces the chosen one with the chance of its share in the total so far.
static void harvest_member(Population *population, int index, Harvest *harvest) {
  const Guide *guide = population->guide;
  Member *member = member_at(population, index);
  int turn = guide->stage_end[guide->stages - 1];
  Endgame endgame;
  uint64_t endings = count_endings(population, member, &turn, &endgame);
  if (!endings) return;
  if (member->log_weight > harvest->unit) {
    harvest->total *= exp(harvest->unit - member->log_weight);
    harvest->unit = member->log_weight;
  }
  double weight = (double)endings * member->gain * exp(member->log_weight - harvest->unit);
  harvest->total += weight;
  if (dice_fraction(&population->dice) * harvest->total >= weight) return;
  copy_member(population, population->count, index);
  harvest->turn = turn;
}

static void give_filling(Population *population, int turn, int *filling) {
  const Guide *guide = population->guide;
  Member *chosen = member_at(population, population->count);
  uint16_t *columns = columns_of(population, chosen);
  Endgame endgame;
  uint64_t endings = count_endings(population, chosen, &turn, &endgame);
  endgame_solution(&endgame, dice_below(&population->dice, endings), columns + turn);
  for (turn = 0; turn < guide->subboard->count; turn++) filling[guide->order[turn]] = columns[turn];
}

static double run_last_stage(Population *population, int *filling) {
  Harvest harvest = {.unit = -INFINITY};
  for (int first = 0; first < population->count; first += GROUP) {
    if (is_stopped(population->stop)) return -INFINITY;
    advance_group(population, first, population->guide->stages - 1);
    for (int index = first; index < first + GROUP; index++)
      harvest_member(population, index, &harvest);
  }
  if (filling && harvest.total > 0) give_filling(population, harvest.turn, filling);
  return harvest.unit + log(harvest.total / population->count);
}

static void start_empty(const Population *population) {
  const Subboard *subboard = population->guide->subboard;
  Member *first = member_at(population, 0);
  *first = (Member){.gain = 1};
  memset(first->is_free, 0xff, (size_t)line_count(subboard->n));
  for (int column = 0; column < subboard->n; column++)
    if (has_bit(subboard->taken, column)) first->is_free[column] = 0;
  for (int index = 1; index < population->count; index++) copy_member(population, index, 0);
}

double grow_population(const Guide *guide, int members, Dice *dice, const atomic_bool *stop,
                       void *scratch, int *filling) {
  Population population = {.guide = guide, .dice = *dice, .stop = stop, .count = members};
  lay_out(&population, &(Arena){.memory = scratch});
  start_empty(&population);
  double estimate = 0;
  for (int stage = 0; stage + 1 < guide->stages && estimate > -INFINITY; stage++)
    estimate += run_stage(&population, stage);
  if (estimate > -INFINITY) estimate += run_last_stage(&population, filling);
  *dice = population.dice;
  return estimate;
}
