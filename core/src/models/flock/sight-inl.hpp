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

/// What all boids' sight has in common.
struct Optics {
    const flock::Boids& boids;
    const flock::Conditions& conditions;
    Topology topology = flock::sight_topology(conditions.parameters);
    bool has_blind_spot = conditions.parameters.view_angle < 360;
    /// Of the angle from straight ahead to the edge of the view.
    double edge_cosine =
        has_blind_spot ? direction_at(conditions.parameters.view_angle / 720).x : -1;
};

/// One other boid, as each lane sees it.
struct Sighting {
    Vectors offset;
    Floats distance_squared;
    /// Not on the same spot.
    Mask apart;
    Mask apart_and_in_view;
};

/// The eyes of a block of boids. Most blocks have neither a seam nor a blind spot to allow for;
/// they take `Hindered = false`, which leaves both tests out of the inner loop.
template <bool Hindered>
class Eyes {
public:
    HWY_INLINE Eyes(const Optics& optics, const Block& block)
        : standpoints_(optics.boids.positions, block, optics.topology),
          velocity_(load(optics.boids.velocities, block.members.begin)),

          range_squared_(trait_of(optics.boids, block.members.begin, optics.conditions,
                                  &flock::Conditions::perception_radius,
                                  optics.conditions.parameters.perception_radius)),
          edge_(all(optics.edge_cosine * std::abs(optics.edge_cosine)) * dot(velocity_, velocity_)),

          has_blind_spot_(optics.has_blind_spot) {
        range_squared_ = range_squared_ * range_squared_;
    }

    HWY_INLINE Sighting look_at(std::size_t other) const {
        const Vectors offset = standpoints_.offset_to(other);
        const Floats distance_squared = dot(offset, offset);
        const Mask apart = distance_squared >= all(flock::same_spot * flock::same_spot);
        Mask in_view = apart;
        if (Hindered && has_blind_spot_) {
            // cos(angle) >= cos(edge), with both sides squared and their signs kept. A boid at
            // rest has 0 on both sides, and sees all round.
            const Floats ahead = dot(offset, velocity_);
            in_view = hn::And(apart, ahead * hn::Abs(ahead) >= edge_ * distance_squared);
        }
        return {offset, distance_squared, apart, in_view};
    }

    HWY_INLINE Mask in_range(const Sighting& sighting) const {
        return sighting.distance_squared <= range_squared_;
    }

    /// The lanes that have the sighted boid as a neighbour, or are that boid.
    HWY_INLINE Mask perceive(const Sighting& sighting) const {
        return hn::And(in_range(sighting),
                       hn::Or(sighting.apart_and_in_view, hn::Not(sighting.apart)));
    }

private:
    Standpoints<Hindered> standpoints_;
    Vectors velocity_;
    Floats range_squared_;
    Floats edge_;

    bool has_blind_spot_;
};

HWY_INLINE bool is_hindered(const Optics& optics, const Block& block) {
    return optics.has_blind_spot || (optics.topology.period && block.at_seam);
}

}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
