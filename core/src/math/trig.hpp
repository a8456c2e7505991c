#pragma once

#include <throng/vec2.hpp>

#include <cstdint>
#include <initializer_list>
#include <numbers>

// Trigonometry in plain adds and multiplies. The C library's results vary with the processor, so
// they must not reach a model's state. Angles are in turns, which reduce to a quadrant exactly.

namespace throng {

/// The unit vector (cos, sin) at an angle.
Vec2 direction_at(double turns);

/// The same to nine places, and several times as fast, for within a few turns of 0.
inline Vec2 rough_direction_at(double turns) {
    const auto whole = static_cast<std::int32_t>(turns + (turns < 0 ? -0.5 : 0.5));
    // Taylor's series at a quarter of the angle, which is then doubled twice.
    const double angle = (turns - whole) * (std::numbers::pi / 2);
    const double square = angle * angle;
    Vec2 way{1, 1};
    for (const int power : {10, 8, 6, 4, 2})
        way = {1 - way.x * square * (1.0 / (power * (power - 1))),
               1 - way.y * square * (1.0 / (power * (power + 1)))};
    way.y *= angle;
    for (int doubling = 0; doubling < 2; ++doubling)
        way = {way.x * way.x - way.y * way.y, 2 * way.x * way.y};
    return way;
}

/// The angle of a vector, from -1/2 to 1/2; 0 for the zero vector.
double turns_of(Vec2 direction);

/// The same from 0 up to 1.
inline double positive_turns_of(Vec2 direction) {
    const double turns = turns_of(direction);
    return turns < 0 ? turns + 1 : turns;
}

/// From one vector round to another, anticlockwise, from -1/2 to 1/2.
inline double turns_between(Vec2 from, Vec2 to) {
    return turns_of({dot(from, to), cross(from, to)});
}

/// Their product as complex numbers: `vector` turned by the angle of `by`, and scaled by its
/// length.
constexpr Vec2 rotated(Vec2 vector, Vec2 by) {
    return {vector.x * by.x - vector.y * by.y, vector.x * by.y + vector.y * by.x};
}

/// A quarter turn anticlockwise.
constexpr Vec2 left_of(Vec2 vector) {
    return {-vector.y, vector.x};
}

}  // namespace throng
