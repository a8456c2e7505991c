#include "models/flock/observation.hpp"
#include "models/flock/parameters.hpp"
#include "text/numbers.hpp"

#include <algorithm>
#include <numbers>

namespace throng::flock {
namespace {

using Found = std::optional<Finding>;

/// Fewer than this are no flock, and their averages mean little.
constexpr std::uint32_t fewest = 10;
/// The defaults make a healthy flock, and cures keep to their proportions.
constexpr FlockParameters healthy;
constexpr double room_in_sight = healthy.separation_radius / healthy.perception_radius;

Found finding(std::string reason, const FlockParameters& cure, bool needs_restart = false) {
    return Finding{std::move(reason), parameter_table().values_of(cure), needs_restart};
}

/// To two figures or a whole number, as someone would type it.
double tidy(double value) {
    return as_rounded(value, 2);
}

double count_of(const Examination& flock) {
    return flock.engine.boids().size();
}

/// Whether its neighbours are worth counting, and can be counted in good time.
bool can_survey(const Examination& flock) {
    return count_of(flock) >= fewest && !excessive_checks(flock.engine);
}

/// The radius within which boids spread evenly over the arena would have this many neighbours.
double radius_for(double neighbours, const Examination& flock) {
    const FlockParameters& parameters = flock.engine.parameters();
    return std::sqrt(neighbours * parameters.width * parameters.height /
                     (std::numbers::pi * count_of(flock)));
}

Found one_mass(Examination& flock) {
    FlockParameters cure = flock.engine.parameters();
    const double sight = cure.perception_radius;
    if (!can_survey(flock) || cure.boundary == Boundary::Open ||
        sight < std::max(cure.width, cure.height) / 3)
        return {};
    if (mean_neighbours(flock) < 0.9 * (count_of(flock) - 1)) return {};
    cure.perception_radius = tidy(std::min(sight / 2, radius_for(2, flock)));
    cure.separation_radius =
        std::min(cure.separation_radius, tidy(room_in_sight * cure.perception_radius));
    return finding("With a radius of " + rounded(sight) +
                       " every boid sees nearly every other. They all heed the same crowd, so they "
                       "move as one rigid piece.",
                   cure);
}

Found dense(Examination& flock) {
    FlockParameters cure = flock.engine.parameters();
    if (count_of(flock) < 5000) return {};
    const double checks =
        static_cast<double>(flock.engine.sorted().grid.adjacent_pairs()) / count_of(flock);
    const double growth = reach(cure) / radius_for(8, flock);
    if (checks < 500 || growth < 2) return {};
    cure.width = tidy(cure.width * growth);
    cure.height = tidy(cure.height * growth);
    return finding("Each boid checks about " + rounded(checks, 2) +
                       " others in every step. The grid saves work only while its cells hold few.",
                   cure, true);
}

Found jitter(Examination& flock) {
    // In top speeds a second: more than this reverses a boid within a fifth of a second.
    constexpr double sharpest = 10;
    FlockParameters cure = flock.engine.parameters();
    const double weights = cure.separation_weight + cure.alignment_weight + cure.cohesion_weight;
    const double force = cure.max_force * (cure.cap_total_force ? 1 : weights);
    if (!can_survey(flock) || cure.max_speed < resting_speed || force < sharpest * cure.max_speed)
        return {};

    Engine next = flock.engine;
    if (!next.step(flock.stop)) return {};
    const Boids& before = flock.engine.boids();
    const std::vector<std::uint32_t> places_after = next.boids().places_by_id();
    double change = 0;
    for (std::uint32_t place = 0; place < before.size(); ++place)
        change += length(next.boids().velocities[places_after[before.ids[place]]] -
                         before.velocities[place]);
    if (change / (count_of(flock) * cure.time_step) < sharpest / 2 * cure.max_speed) return {};

    const std::string cause =
        cure.cap_total_force ? "The force" : "With no cap on the total, the force";
    cure.cap_total_force = true;
    cure.max_force =
        std::min(cure.max_force, tidy(cure.max_speed * healthy.max_force / healthy.max_speed));
    return finding(cause + " can reverse a boid in " + rounded(2 * cure.max_speed / force, 2) +
                       " s. Each overshoots what its rules ask for, and is jerked back.",
                   cure);
}

Found blob(Examination& flock) {
    FlockParameters cure = flock.engine.parameters();
    if (!can_survey(flock) || cure.cohesion_weight == 0 || touching(flock) < 0.6) return {};
    const double room = tidy(room_in_sight * cure.perception_radius);
    if (nearest_distance(flock) > std::max(cure.separation_radius, room) / 3) return {};

    const double firm =
        tidy(cure.cohesion_weight * healthy.separation_weight / healthy.cohesion_weight);
    const std::string cause = cure.separation_weight < firm
                                  ? "Separation, at " + rounded(cure.separation_weight) +
                                        ", cannot hold off a cohesion of " +
                                        rounded(cure.cohesion_weight)
                                  : "Separation acts too late or too feebly to hold off cohesion";
    cure.separation_weight = std::max(cure.separation_weight, firm);
    cure.separation_push = healthy.separation_push;
    if (cure.separation_radius < room / 2) cure.separation_radius = room;
    return finding(cause + ", so the boids pile onto one another.", cure);
}

Found gas(Examination& flock) {
    FlockParameters cure = flock.engine.parameters();
    const double room = cure.separation_radius;
    if (!can_survey(flock) || cure.separation_weight == 0 || room < 0.8 * cure.perception_radius)
        return {};
    if (mean_neighbours(flock) > 2.5 || mean_speed(flock) > cure.max_speed / 2) return {};
    const std::string reason = "The separation radius, " + rounded(room) +
                               ", leaves no ring in which a boid is seen and not too close. "
                               "Neighbours are pushed out of sight, and each push is a brake.";
    cure.perception_radius = std::max(cure.perception_radius, tidy(radius_for(2, flock)));
    cure.separation_radius = tidy(room_in_sight * cure.perception_radius);
    return finding(reason, cure);
}

Found clumps(Examination& flock) {
    FlockParameters cure = flock.engine.parameters();
    const double sight = cure.perception_radius;
    if (!can_survey(flock) || sight > 0.7 * radius_for(2, flock)) return {};
    const auto sizes = flock.census.group_sizes();
    if (sizes.empty() || sizes.front() > count_of(flock) / 2 ||
        count_of(flock) > 10 * static_cast<double>(sizes.size()))
        return {};
    cure.perception_radius =
        tidy(std::max(radius_for(2, flock), cure.separation_radius / room_in_sight));
    return finding("Boids that see only " + rounded(sight) +
                       " away lose each other at every turn, and the pieces seldom meet again.",
                   cure);
}

Found leaving(Examination& flock) {
    FlockParameters cure = flock.engine.parameters();
    if (cure.boundary != Boundary::TurnBack || count_of(flock) == 0) return {};
    const Rect arena = Rect{{}, arena_size(cure)}.grown(0.01 * std::min(cure.width, cure.height));
    const Rect bounds = flock.engine.boids().bounds();
    if (arena.contains(bounds.low) && arena.contains(bounds.high)) return {};

    const auto stopping_distance = [&] {
        const double weight =
            cure.cap_total_force ? std::min(1.0, cure.boundary_weight) : cure.boundary_weight;
        return cure.max_speed * cure.max_speed / (2 * weight * cure.max_force);
    };
    if (!(stopping_distance() > cure.margin)) return {};
    const std::string need =
        std::isfinite(stopping_distance())
            ? "A boid at top speed needs " + rounded(stopping_distance(), 2) + " to stop"
            : "Nothing stops a boid";
    const std::string reason = need + ", and the margin is only " + rounded(cure.margin) + ".";
    // Over twice the least, because the other rules take their share of the force.
    constexpr double to_spare = 2.3;
    cure.boundary_weight = std::max(cure.boundary_weight, healthy.boundary_weight);
    const double widest = std::min(cure.width, cure.height) / 4;
    if (to_spare * stopping_distance() > widest)
        cure.max_force = tidy(to_spare * cure.max_speed * cure.max_speed / (2 * widest));
    cure.margin = std::max(cure.margin, tidy(to_spare * stopping_distance()));
    return finding(reason, cure);
}

Found seam(Examination& flock) {
    FlockParameters cure = flock.engine.parameters();
    if (!can_survey(flock) || cure.boundary != Boundary::Wrap) return {};
    cure.boundary = Boundary::Torus;
    Engine seeing = flock.engine;
    seeing.set_parameters(cure);
    Census across(seeing.sorted(), seeing.conditions(), flock.stop);
    if (across.group_sizes().size() >= flock.census.group_sizes().size()) return {};
    return finding(
        "A boid that wraps round cannot see those it left at the other edge, so the flock is cut "
        "in two each time that it crosses.",
        cure);
}

}  // namespace

const AilmentTable<Examination>& ailment_table() {
    // clang-format off
    static const AilmentTable<Examination> table{
        {one_mass, {
            .key = "one_mass", .label = "One rigid mass",
            .help = "The perception radius covers the arena, and everyone is everyone's neighbour."}},
        {dense, {
            .key = "dense", .label = "Too dense to be fast", .patience = 0,
            .help = "Thousands of boids each check hundreds of others, in too small an arena."}},
        {jitter, {
            .key = "jitter", .label = "Jitter", .patience = 2,
            .help = "The force is so high, or uncapped, that boids shake or turn on a coin."}},
        {blob, {
            .key = "blob", .label = "Fused into a blob", .memory = 2,
            .help = "Most boids touch, because separation cannot hold off cohesion."}},
        {gas, {
            .key = "gas", .label = "A slow gas",
            .help = "Boids push their neighbours out of sight, and crawl."}},
        {clumps, {
            .key = "clumps", .label = "Broken into clumps", .patience = 6,
            .help = "Boids see too little of the arena to keep more than a few together."}},
        {leaving, {
            .key = "leaving", .label = "Leaving the arena", .patience = 0, .memory = 15,
            .help = "A boid is outside, and the margin is less than the stopping distance."}},
        {seam, {
            .key = "seam", .label = "Tearing at the seam", .patience = 2, .memory = 15,
            .help = "Positions wrap and sight does not, and a group is cut by the edge."}},
    };
    // clang-format on
    return table;
}

}  // namespace throng::flock
