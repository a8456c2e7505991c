#include "math/trig.hpp"

#include "math/angle.hpp"

#include <cmath>

namespace throng {
namespace {

/// Taylor's series, nested. Nine terms reach double precision within an eighth of a turn.
Vec2 direction_near_zero(double radians) {
    const double square = radians * radians;
    double cosine = 1;
    double sine = 1;
    for (int power = 18; power > 0; power -= 2) {
        cosine = 1 - cosine * square / (power * (power - 1));
        sine = 1 - sine * square / (power * (power + 1));
    }
    return {cosine, sine * radians};
}

/// For slopes from 0 to 1. Halving the angle twice leaves a series that ends in twelve terms.
double arctangent(double slope) {
    for (int halving = 0; halving < 2; ++halving) slope /= 1 + std::sqrt(1 + slope * slope);
    double series = 0;
    for (int power = 23; power > 0; power -= 2) series = 1.0 / power - slope * slope * series;
    return 4 * slope * series;
}

}  // namespace

Vec2 direction_at(double turns) {
    const double quarters = std::round(4 * turns);
    const Vec2 near = direction_near_zero((turns - quarters / 4) * full_turn);
    switch (static_cast<int>(quarters - 4 * std::floor(quarters / 4))) {
        case 0: return near;
        case 1: return {-near.y, near.x};
        case 2: return -near;
        default: return {near.y, -near.x};
    }
}

double turns_of(Vec2 direction) {
    const double across = std::abs(direction.x);
    const double up = std::abs(direction.y);
    if (across == 0 && up == 0) return 0;
    double turns = up <= across ? arctangent(up / across) / full_turn
                                : 0.25 - arctangent(across / up) / full_turn;
    if (direction.x < 0) turns = 0.5 - turns;
    return direction.y < 0 ? -turns : turns;
}

}  // namespace throng
