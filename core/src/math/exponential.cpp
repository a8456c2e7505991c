#include "math/exponential.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numbers>

namespace throng {
namespace {

/// The highest power's coefficient comes first.
double polynomial(double x, std::initializer_list<double> coefficients) {
    double sum = 0;
    for (const double coefficient : coefficients) sum = sum * x + coefficient;
    return sum;
}

}  // namespace

double exponential(double power) {
    power = std::clamp(power, -700.0, 700.0);
    const double doublings = std::round(power / std::numbers::ln2);
    const double rest = power - doublings * std::numbers::ln2;
    double series = 1;
    for (int term = 12; term > 0; --term) series = 1 + series * (rest / term);
    return std::ldexp(series, static_cast<int>(doublings));
}

double logarithm(double number) {
    int doublings = 0;
    const double mantissa = std::frexp(number, &doublings) * std::numbers::sqrt2;
    // ln m = 2 artanh((m - 1) / (m + 1)), whose series is short for m near 1.
    const double ratio = (mantissa - 1) / (mantissa + 1);
    double series = 0;
    for (int power = 19; power > 0; power -= 2) series = 1.0 / power + ratio * ratio * series;
    return 2 * ratio * series + (doublings - 0.5) * std::numbers::ln2;
}

// The coefficients are those of Peter Acklam's rational approximation.
double normal_quantile(double probability) {
    const double tail = std::min(probability, 1 - probability);
    if (tail >= 0.02425) {
        const double offset = probability - 0.5;
        const double square = offset * offset;
        return offset *
               polynomial(square,
                          {-3.969683028665376e+01, 2.209460984245205e+02, -2.759285104469687e+02,
                           1.383577518672690e+02, -3.066479806614716e+01, 2.506628277459239e+00}) /
               polynomial(square,
                          {-5.447609879822406e+01, 1.615858368580409e+02, -1.556989798598866e+02,
                           6.680131188771972e+01, -1.328068155288572e+01, 1});
    }
    const double depth = std::sqrt(-2 * logarithm(tail));
    const double lower =
        polynomial(depth, {-7.784894002430293e-03, -3.223964580411365e-01, -2.400758277161838e+00,
                           -2.549732539343734e+00, 4.374664141464968e+00, 2.938163982698783e+00}) /
        polynomial(depth, {7.784695709041462e-03, 3.224671290700398e-01, 2.445134137142996e+00,
                           3.754408661907416e+00, 1});
    return probability < 0.5 ? lower : -lower;
}

}  // namespace throng
