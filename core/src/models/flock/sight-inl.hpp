// Who sees whom. The step and the measurements both ask here, so they cannot disagree.

#if defined(THRONG_FLOCK_SIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_FLOCK_SIGHT_INL
#undef THRONG_FLOCK_SIGHT_INL
#else
#define THRONG_FLOCK_SIGHT_INL
#endif

#include "math/trig.hpp"
#include "models/flock/parameters.hpp"
#include "models/flock/sorted_boids.hpp"
#include "space/traversal-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

using Trait = double (flock::Conditions::*)(std::uint32_t) const;

/// A trait of the boids from `first` on, which is `usual` for all of them unless they vary.
HWY_INLINE Floats trait_of(const flock::Boids& boids, std::uint32_t first,
                           const flock::Conditions& conditions, Trait trait, double usual) {
    if (conditions.parameters.variation == 0) return all(usual);
    std::array<float, lanes> values{};
    for (std::uint32_t lane = 0; lane < std::min(lanes, boids.size() - first); ++lane) {
        values[lane] = static_cast<float>((conditions.*trait)(boids.ids[first + lane]));
    }
    return load(values.data());
}

inline float squared_in_floats(double radius) {
    return static_cast<float>(radius) * static_cast<float>(radius);
}

/// What all boids' sight has in common.
struct SightRules {
    const flock::Boids& boids;
    const flock::Conditions& conditions;
    Topology topology = flock::sight_topology(conditions.parameters);
    float room_squared = squared_in_floats(conditions.parameters.separation_radius);
    /// For the sieve, which sees no residues.
    float close_squared = squared_in_floats(
        std::max<double>(conditions.parameters.separation_radius, flock::same_spot) +
        boids.rounding);
    float reach_squared = squared_in_floats(flock::reach(conditions.parameters) + boids.rounding);
    bool has_blind_spot = conditions.parameters.view_angle < 360;
    /// Of the angle from straight ahead to the edge of the view.
    double edge_cosine =
        has_blind_spot ? direction_at(conditions.parameters.view_angle / 720).x : -1;
};

/// One other boid, as each lane sees it.
struct Sighting {
    Vectors offset;
    Floats distance_squared;
    /// The same, but struck out where the other is in the blind spot.
    Floats seen_squared;
    Mask on_same_spot;

    /// One on the same spot is never in the blind spot.
    HWY_INLINE Floats noticed_squared() const {
        return hn::IfThenElse(on_same_spot, distance_squared, seen_squared);
    }
};

/// The eyes of a block of boids. Most blocks have no seam, residues or blind spot to allow for;
/// they take `Hindered = false`, which leaves those tests out of the inner loop.
template <bool Hindered>
class Perception {
public:
    HWY_INLINE Perception(const SightRules& sight, const Block& block)
        : positions_(sight.boids, block, sight.topology),
          velocity_(load(sight.boids.velocities, block.members.begin)),
          range_squared_(trait_of(sight.boids, block.members.begin, sight.conditions,
                                  &flock::Conditions::perception_radius,
                                  sight.conditions.parameters.perception_radius)),
          edge_(all(sight.edge_cosine * std::abs(sight.edge_cosine)) * dot(velocity_, velocity_)),
          has_blind_spot_(sight.has_blind_spot) {
        range_squared_ = range_squared_ * range_squared_;
    }

    HWY_INLINE Sighting look_at(std::size_t other) const {
        const Vectors offset = positions_.offset_to(other);
        const Floats squared = dot(offset, offset);
        const Mask on_same_spot = squared < all(flock::same_spot * flock::same_spot);
        Floats seen_squared = squared;
        if (Hindered && has_blind_spot_) {
            // cos(angle) >= cos(edge), with both sides squared and their signs kept. A boid at
            // rest has 0 on both sides, and sees all round.
            const Floats ahead = dot(offset, velocity_);
            seen_squared = struck_out(ahead * hn::Abs(ahead) < edge_ * squared, seen_squared);
        }
        return {offset, squared, seen_squared, on_same_spot};
    }

    HWY_INLINE Mask in_range(Floats distance_squared) const {
        return distance_squared <= range_squared_;
    }

    /// The squared distances that are in range, but not on the same spot.
    HWY_INLINE Interval range_beyond_spot() const {
        return {all(flock::same_spot * flock::same_spot), range_squared_};
    }

    /// The lanes that have the sighted boid as a neighbour, or are that boid.
    HWY_INLINE Mask perceive(const Sighting& sighting) const {
        return in_range(sighting.noticed_squared());
    }

private:
    BlockPositions<Hindered> positions_;
    Vectors velocity_;
    Floats range_squared_;
    Floats edge_;
    bool has_blind_spot_;
};

HWY_INLINE bool is_hindered(const SightRules& sight, const Block& block) {
    return sight.has_blind_spot || needs_care(sight.boids, block, sight.topology);
}

}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
