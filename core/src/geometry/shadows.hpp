#pragma once

#include <throng/vec2.hpp>

#include <array>
#include <vector>

namespace throng {

/// A range of directions, as bearings. A bearing rises with the angle, from 0 to 4 in a turn, and
/// needs no trigonometry.
struct Arc {
    double from = 0;
    double to = 4;
};

/// The unit vector.
Vec2 direction_of_bearing(double bearing);

/// Anticlockwise from one offset to another, which is half a turn at most. It is the same arc
/// twice, unless it passes the bearing of 0.
std::array<Arc, 2> arcs_between(Vec2 first, Vec2 last);

/// The directions in which nothing more can be seen.
class Shadows {
public:
    void add(Arc arc);
    bool cover(Arc arc) const;
    /// The directions that are left, ascending.
    std::vector<Arc> gaps() const;

private:
    /// Ascending and apart.
    std::vector<Arc> arcs_;
};

}  // namespace throng
