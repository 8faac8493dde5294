// The mean and the scatter of estimates that are too large for a double, and so come as natural
// logarithms. An estimate of 0 comes as -INFINITY.
#ifndef NQ_SEARCH_MOMENTS_H
#define NQ_SEARCH_MOMENTS_H

#include <stdint.h>

// Starts zeroed. The sums are in units of the largest estimate so far.
typedef struct {
  uint64_t count;
  double log_largest, sum, sum_of_squares;
} Moments;

void moments_add(Moments *moments, double log_estimate);
double moments_log_mean(const Moments *moments);
// The standard deviation of one estimate, as a share of the mean. It is 1 if all were 0.
double moments_scatter(const Moments *moments);
// The error of the mean, as a share of it, such that the true mean is within twice that 19 times in
// 20. With many estimates it is the standard error. It needs two, and one that is not 0.
double moments_error(const Moments *moments);

#endif
