#include "search/moments.h"

#include <math.h>

void moments_add(Moments *moments, double log_estimate) {
  moments->count++;
  if (log_estimate == -INFINITY) return;
  if (moments->sum == 0) moments->log_largest = log_estimate;
  if (log_estimate > moments->log_largest) {
    double shrink = exp(moments->log_largest - log_estimate);
    moments->sum *= shrink;
    moments->sum_of_squares *= shrink * shrink;
    moments->log_largest = log_estimate;
  }
  double estimate = exp(log_estimate - moments->log_largest);
  moments->sum += estimate;
  moments->sum_of_squares += estimate * estimate;
}

double moments_log_mean(const Moments *moments) {
  return moments->log_largest + log(moments->sum / (double)moments->count);
}

double moments_scatter(const Moments *moments) {
  if (moments->sum == 0) return 1;
  double count = (double)moments->count;
  double excess = count * moments->sum_of_squares / (moments->sum * moments->sum) - 1;
  return sqrt(fmax(excess, 0) * count / (count - 1));
}

// A short run that missed the upper tail has both a low mean and a low scatter. To first order in
// 1 / count, the Edgeworth expansion of Student's statistic widens a symmetric interval of z = 2
// errors by (skewness^2 (z^4 + 2 z^2 - 3) / 18 + (z^2 + 1) / 4) / count, less a term in the
// kurtosis, which is left out on the safe side. A short run cannot measure the skewness. But an
// estimate is a product of many factors, and so nearly log-normal, whose skewness is about three
// times its scatter.
double moments_error(const Moments *moments) {
  double count = (double)moments->count, scatter = moments_scatter(moments), skewness = 3 * scatter;
  return scatter / sqrt(count) * (1 + (skewness * skewness * 21 / 18 + 5.0 / 4) / count);
}
