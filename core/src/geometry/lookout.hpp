#pragma once

#include "geometry/walls.hpp"

namespace throng {

/// Narrows a list of places down to those that may be in sight. It looks outwards and stops in the
/// walls' shadows, so its work follows what can be seen, and not the size of the plan.
class Lookout {
public:
    /// The walls must outlive it.
    Lookout(const Walls& walls, std::vector<Vec2> places);

    /// Indices, ascending, of every place with no wall between it and the eye, and of some others.
    std::vector<std::uint32_t> candidates_from(Vec2 eye) const;

private:
    class Scan;

    const Walls& walls_;
    std::vector<Vec2> places_;
    BoxIndex index_;
    /// It holds every place, and is cut in four until its parts are no wider than `pitch_`.
    Rect square_;
    double pitch_ = 0;
};

}  // namespace throng
