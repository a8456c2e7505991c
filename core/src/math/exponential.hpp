#pragma once

// Like math/trig.hpp, these are in plain arithmetic, and so are the same on every processor.

namespace throng {

double exponential(double power);

/// Of a number above 0.
double logarithm(double number);

/// The value that a standard normal variable falls below with this probability, which lies strictly
/// between 0 and 1. It is right to about one part in a billion.
double normal_quantile(double probability);

}  // namespace throng
