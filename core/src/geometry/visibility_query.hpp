#pragma once

#include "geometry/shadows.hpp"
#include "geometry/walls.hpp"

namespace throng {

/// Narrows a list of places down to those that a disc may be able to walk straight to. It looks
/// outwards and stops in the walls' shadows, so its work follows what can be seen, and not the size
/// of the plan. Between rows of pillars that is still a long way, so it can stop at a horizon too.
class VisibilityQuery {
public:
    /// The walls must outlive it. An index may have no place.
    VisibilityQuery(const Walls& walls, std::span<const std::optional<Vec2>> places);
    void set_place(std::uint32_t index, std::optional<Vec2> place);
    /// Ascending.
    std::vector<std::uint32_t> places_within(Rect box) const { return index_.meeting(box); }

    struct Eye {
        Vec2 position;
        /// Of the disc.
        double radius = 0;
    };
    /// Some directions from an eye, from this distance outwards.
    struct Wedge {
        Arc arc;
        double distance = 0;
    };
    struct View {
        /// Ascending indices of every place up to the horizon that can be reached, and some others.
        std::vector<std::uint32_t> places;
        /// Where any that are further off must be.
        std::vector<Wedge> beyond;
    };

    /// With no horizon.
    std::vector<std::uint32_t> look_all_round(Eye eye) const;
    /// Up to a near horizon, and leaving out what is in the blind wedges.
    View look_nearby(Eye eye, std::span<const Wedge> blind) const;
    /// Carries on from an earlier view's horizon to a further one.
    View look_into(Eye eye, Wedge wedge) const;

private:
    class Scan;

    void fit_square();

    const Walls& walls_;
    std::vector<Vec2> places_;
    /// Of those that there are.
    BoxIndex index_;
    /// It holds every place, and is cut in four until its parts are no wider than `pitch_`.
    Rect square_;
    double pitch_ = 0;
};

}  // namespace throng
