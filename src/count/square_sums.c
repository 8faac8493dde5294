#include "count/square_sums.h"

#include "board/symmetry.h"

enum { NO_SUM = -1 };

static int images_in_a_sum(const Problem *problem) {
  return problem_is_constrained(problem) ? 1 : SYMMETRIES;
}

// An open board's sums are in the order of the squares with row <= column < half.
static int open_place(int n, int row, int column) {
  int half = (n + 1) / 2;
  if (row >= half) row = n - 1 - row;
  if (column >= half) column = n - 1 - column;
  int low = row < column ? row : column, high = row + column - low;
  return low * half - low * (low + 1) / 2 + high;
}

typedef struct {
  int16_t of[PROBLEM_MAX_SIZE * PROBLEM_MAX_SIZE]; // each square's sum, or NO_SUM
  size_t count;
} Places;

static void find_places(const Problem *problem, Places *places) {
  int n = problem->n, count = 0;
  bool is_open = !problem_is_constrained(problem);
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++) {
      int place = is_open                                ? open_place(n, row, column)
                  : problem_allows(problem, row, column) ? count
                                                         : NO_SUM;
      places->of[row * n + column] = (int16_t)place;
      if (place >= count) count = place + 1;
    }
  places->count = (size_t)count;
}

size_t square_sum_count(const Problem *problem) {
  Places places;
  find_places(problem, &places);
  return places.count;
}

void square_sums_of(const Problem *problem, const uint128 *squares, uint128 *sums) {
  Places places;
  find_places(problem, &places);
  int n = problem->n, images = images_in_a_sum(problem);
  for (int square = 0; square < n * n; square++) {
    if (places.of[square] == NO_SUM) continue;
    uint128 sum = 0;
    for (int symmetry = 0; symmetry < images; symmetry++)
      sum += squares[image_of_square(n, square, symmetry)];
    sums[places.of[square]] = sum;
  }
}

static uint128 sum_at(const Places *places, const uint128 *sums, int square) {
  return places->of[square] == NO_SUM ? 0 : sums[places->of[square]];
}

bool square_sums_fit(const Problem *problem, const uint128 *sums, uint128 value) {
  Places places;
  find_places(problem, &places);
  if (__builtin_mul_overflow(value, images_in_a_sum(problem), &value)) return false;
  for (int line = 0, n = problem->n; line < n; line++) {
    uint128 row = 0, column = 0;
    for (int i = 0; i < n; i++)
      if (!wide_add(&row, sum_at(&places, sums, line * n + i)) ||
          !wide_add(&column, sum_at(&places, sums, i * n + line)))
        return false;
    if (row != value || column != value) return false;
  }
  return true;
}

bool square_sums_add(uint128 *to, const uint128 *sums, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!wide_add(&to[i], sums[i])) return false;
  return true;
}

nq_status plan_squares(const Plan *plan, const uint128 *sums, uint128 total, uint128 *squares) {
  const Problem *problem = &plan->problem;
  Places places = {0};
  find_places(problem, &places);
  unsigned divisor = plan->rules->divisor * (unsigned)images_in_a_sum(problem);
  for (int square = 0; square < problem->n * problem->n; square++) {
    if (sum_at(&places, sums, square) % divisor) return NQ_ERROR_CHECK;
    squares[square] = sum_at(&places, sums, square) / divisor;
  }
  return square_sums_fit(problem, sums, total * plan->rules->divisor) ? NQ_OK : NQ_ERROR_CHECK;
}
