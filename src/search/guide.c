// In a mean-field model, the chance of a queen on a safe square is a product of one factor for each
// of its four lines. The factors are fitted by scaling them in turn, as Sinkhorn does, until each
// row and column holds one queen, and each diagonal's factor is its chance of staying empty. On an
// open board that is the finite form of the limit shape in Simkin's "The number of n-queens
// configurations" (2021).
//
// A line's `room` is its chance of being empty after some turns. Holding it then leaves a share
// factor / room of the completions, so a square's weight is that product over its three lines.
#include "search/guide.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "run/ordered.h"

enum { MOST_FITS = 200, FEWEST_ROWS_AFTER_A_STAGE = 5 };

#define FITTED 1e-3 // the largest relative change in a factor
#define LEAST_ROOM 1e-3
#define WIDEST_ODDS 8 // between the largest weight and a typical one

typedef struct {
  int key, place;
} RankedRow;

typedef struct {
  Guide *guide;
  const Subboard *subboard;
  bool has_factors;
  double *room, *loss; // by line
  double *odds;        // by column
  RankedRow *ranked;
} Fit;

static void lay_out_fit(Fit *fit, Arena *arena) {
  int n = fit->subboard->n;
  fit->room = arena_take(arena, (size_t)line_count(n), sizeof(double));
  fit->loss = arena_take(arena, (size_t)line_count(n), sizeof(double));
  fit->odds = arena_take(arena, (size_t)n, sizeof(double));
  fit->ranked = arena_take(arena, (size_t)n, sizeof(RankedRow));
}

static uint8_t *weights_of(const Guide *guide, int turn) {
  return guide->weights + (size_t)turn * (size_t)guide->width;
}

static int safe_squares(const Subboard *subboard, int place) {
  int squares = 0;
  for (int i = 0; i < subboard->count; i++)
    squares += subboard_is_safe(subboard, subboard->rows[place], subboard->columns[i]);
  return squares;
}

// Its safe squares get the weight 1 for now.
static void give_turn(Guide *guide, int turn, int place) {
  const Subboard *subboard = guide->subboard;
  guide->order[turn] = place;
  int row = guide->rows[turn] = subboard->rows[place];
  for (int i = 0; i < subboard->count; i++)
    weights_of(guide, turn)[subboard->columns[i]] =
        subboard_is_safe(subboard, row, subboard->columns[i]);
}

static int by_key(const void *left, const void *right) {
  const RankedRow *a = left, *b = right;
  return a->key != b->key ? a->key - b->key : a->place - b->place;
}

// In any order, rows with under half the usual choice go first, as they would seldom have a square
// left later.
static void order_rows(const Fit *fit) {
  int count = fit->subboard->count, all = 0;
  RowOrder order = fit->guide->row_order;
  for (int place = 0; place < count; place++) {
    fit->ranked[place] = (RankedRow){safe_squares(fit->subboard, place), place};
    all += fit->ranked[place].key;
  }
  for (RankedRow *row = fit->ranked; row < fit->ranked + count; row++)
    if (order != ORDER_FEWEST_SQUARES && 2 * count * row->key >= all)
      row->key = count + (order == ORDER_DOWN ? row->place : count - row->place);
  qsort(fit->ranked, (size_t)count, sizeof *fit->ranked, by_key);
  for (int turn = 0; turn < count; turn++) give_turn(fit->guide, turn, fit->ranked[turn].place);
}

// Puts in `odds` each square's weight times its lines' values, and returns their sum.
static double weigh_squares(const Fit *fit, int turn, const double *by_line) {
  SquareLines first = lines_through(fit->subboard->n, fit->guide->rows[turn], 0);
  const uint8_t *weights = weights_of(fit->guide, turn);
  double sum = 0;
  for (int column = 0; column < fit->subboard->n; column++)
    sum += fit->odds[column] = weights[column] * by_line[column] * by_line[first.rising + column] *
                               by_line[first.falling + column];
  return sum;
}

// Adds to each line the chance that this turn's queen is on it, if a square's odds are its weight
// times its lines' `values`. A `sign` of -1 subtracts it.
static void add_chances(const Fit *fit, int turn, const double *values, int sign, double *by_line) {
  double sum = weigh_squares(fit, turn, values), scale = sum > 0 ? sign / sum : 0;
  SquareLines first = lines_through(fit->subboard->n, fit->guide->rows[turn], 0);
  int starts[] = {first.column, first.rising, first.falling};
  for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
    for (int column = 0; column < fit->subboard->n; column++)
      by_line[starts[i] + column] += scale * fit->odds[column];
}

// On a board with no solution the factors would run off to 0 and to infinity.
static double bounded(double factor) { return fmin(fmax(factor, 1e-30), 1e30); }

// Scales the rows, and then the lines from `first` up to `end`. Returns the largest change.
static double scale_lines(const Fit *fit, int first, int end) {
  int n = fit->subboard->n;
  double *held = memset(fit->room, 0, (size_t)line_count(n) * sizeof(double)), change = 0;
  for (int turn = 0; turn < fit->subboard->count; turn++)
    add_chances(fit, turn, fit->guide->factor, 1, held);
  for (int line = first; line < end; line++) {
    if (held[line] == 0) continue;
    double sum = line < n ? held[line] : held[line] + fit->guide->factor[line];
    fit->guide->factor[line] = bounded(fit->guide->factor[line] / sum);
    change = fmax(change, fabs(sum - 1));
  }
  return change;
}

static void fit_factors(const Fit *fit, const atomic_bool *stop) {
  int n = fit->subboard->n;
  for (int line = 0; line < line_count(n); line++) fit->guide->factor[line] = 1;
  double change = 1;
  for (int fits = 0; fits < MOST_FITS && change > FITTED && !is_stopped(stop); fits++)
    change = scale_lines(fit, 0, n) + scale_lines(fit, n, 3 * n) + scale_lines(fit, 3 * n, 5 * n);
}

static double share_left(const Fit *fit, int line) {
  return fit->guide->factor[line] / fmax(fit->room[line], LEAST_ROOM);
}

// The weights of a block's columns are added in 16 bits, two columns to a sum.
static int largest_weight(const Guide *guide) {
  int fitting = UINT16_MAX / (2 * guide->width / GUIDE_BLOCK);
  return fitting < UINT8_MAX ? fitting : UINT8_MAX;
}

static void set_weights(const Fit *fit, int turn) {
  int n = fit->subboard->n, safe = 0, top = largest_weight(fit->guide);
  uint8_t *weights = weights_of(fit->guide, turn);
  double most = 0, log_sum = 0;
  for (int column = 0; column < n; column++) {
    if (!weights[column]) continue;
    SquareLines lines = lines_through(n, fit->guide->rows[turn], column);
    double odds = fit->odds[column] = share_left(fit, lines.column) *
                                      share_left(fit, lines.rising) *
                                      share_left(fit, lines.falling);
    most = fmax(most, odds);
    log_sum += log(odds);
    safe++;
  }
  if (!safe) return;
  most = fmin(most, WIDEST_ODDS * exp(log_sum / safe));
  for (int column = 0; column < n; column++)
    if (weights[column]) weights[column] = (uint8_t)ceil(top * fmin(fit->odds[column] / most, 1));
}

static void set_weights_and_look_ahead(const Fit *fit) {
  Guide *guide = fit->guide;
  int lines = line_count(fit->subboard->n);
  for (int line = 0; line < lines; line++) fit->room[line] = 1;
  for (int turn = 0, stage = 0; turn < fit->subboard->count; turn++) {
    add_chances(fit, turn, fit->guide->factor, -1, fit->room);
    set_weights(fit, turn);
    if (stage == guide->stages || turn + 1 != guide->stage_end[stage]) continue;
    for (int line = 0; line < lines; line++)
      guide->look_ahead[stage * lines + line] = (float)log(share_left(fit, line));
    stage++;
  }
}

// The look-ahead also counts the weights that the later rows have left. Holding a line takes some
// of those away, which the line's own share already allows for, so the usual loss is given back.
static void allow_for_later_rows(const Fit *fit, int stage) {
  const Guide *guide = fit->guide;
  int n = fit->subboard->n;
  float *look_ahead = guide->look_ahead + stage * line_count(n);
  for (int line = 0; line < line_count(n); line++) {
    fit->room[line] = fit->guide->factor[line] / exp((double)look_ahead[line]);
    fit->loss[line] = 0;
  }
  for (int turn = guide->stage_end[stage]; turn < fit->subboard->count; turn++)
    add_chances(fit, turn, fit->room, 1, fit->loss);
  for (int line = 0; line < line_count(n); line++)
    look_ahead[line] += (float)(fit->loss[line] / fit->room[line]);
}

static nq_status fit_guide(void *data, const Task *task) {
  Fit *fit = data;
  lay_out_fit(fit, &(Arena){.memory = task->scratch});
  order_rows(fit);
  if (!fit->has_factors) fit_factors(fit, task->stop);
  if (!is_stopped(task->stop)) set_weights_and_look_ahead(fit);
  for (int stage = 0; stage < fit->guide->stages && !is_stopped(task->stop); stage++)
    allow_for_later_rows(fit, stage);
  return NQ_OK;
}

static nq_status run_fit(Guide *guide, Context *context, bool has_factors) {
  Fit fit = {.guide = guide, .subboard = guide->subboard, .has_factors = has_factors};
  Arena scratch = {0};
  lay_out_fit(&fit, &scratch);
  return run_in_order(context, &(OrderedTasks){.count = 1,
                                               .scratch_bytes = scratch.used,
                                               .shared_bytes = guide->bytes,
                                               .data = &fit,
                                               .work = fit_guide});
}

// Looking ahead costs most at the start, and chance plays most part near the end. So the first
// stage fills half the rows, and the late ones a fifth of those that are left.
static void choose_stages(Guide *guide) {
  int count = guide->subboard->count;
  for (int left = count / 2; left >= FEWEST_ROWS_AFTER_A_STAGE;
       left = (int)(left * (0.8 - 0.3 * left / count)))
    guide->stage_end[guide->stages++] = count - left;
}

static void lay_out(Guide *guide, Arena *arena) {
  size_t turns = (size_t)guide->subboard->count, lines = (size_t)line_count(guide->subboard->n);
  guide->factor = arena_take(arena, lines, sizeof(double));
  guide->order = arena_take(arena, turns, sizeof(int));
  guide->rows = arena_take(arena, turns, sizeof(int));
  guide->weights = arena_take(arena, turns, (size_t)guide->width);
  guide->look_ahead = arena_take(arena, (size_t)guide->stages * lines, sizeof(float));
}

nq_status guide_init(Guide *guide, Context *context, const Subboard *subboard) {
  *guide = (Guide){.subboard = subboard,
                   .width = (subboard->n + GUIDE_BLOCK - 1) / GUIDE_BLOCK * GUIDE_BLOCK};
  choose_stages(guide);
  Arena own = {0};
  lay_out(guide, &own);
  guide->bytes = own.used;
  lay_out(guide, &(Arena){.memory = calloc(guide->bytes, 1)});
  return guide->factor ? run_fit(guide, context, false) : NQ_ERROR_MEMORY;
}

nq_status guide_reorder(Guide *guide, Context *context, RowOrder order) {
  if (order == guide->row_order) return NQ_OK;
  guide->row_order = order;
  return run_fit(guide, context, true);
}

void guide_release(Guide *guide) {
  free(guide->factor);
  *guide = (Guide){0};
}
