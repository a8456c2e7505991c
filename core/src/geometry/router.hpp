#pragma once

#include "geometry/turn_graph.hpp"

#include <memory>
#include <mutex>
#include <variant>

namespace throng {

/// One who comes within this many radii of an exit has reached it, so that an exit may lie along a
/// wall.
inline constexpr double exit_reach = 1.25;

/// Shortest ways round walls for discs of one radius, by A* over a TurnGraph. Any number of threads
/// may use it at once.
class Router {
public:
    /// The walls and the exits must outlive it.
    Router(const Walls& walls, std::span<const Figure> exits, double radius);

    struct NearestExit {};
    /// A point, or a place in the list of exits.
    using Destination = std::variant<Vec2, std::size_t, NearestExit>;

    struct Way {
        std::vector<std::uint32_t> turns;
        Vec2 end;
        /// Which one, if it leads to an exit.
        std::size_t exit = 0;
        double length = 0;
    };
    /// The first and last legs are for `own_radius`, which may be a little under the router's.
    std::optional<Way> find(Vec2 from, const Destination& to, double own_radius) const;

    /// The nearest place within reach of the exit that can be walked to in a straight line.
    std::optional<Vec2> doorstep(Vec2 from, std::size_t exit, double own_radius) const;

    using Turn = TurnGraph::Turn;
    const Turn& turn(std::uint32_t index) const { return graph().turns()[index]; }

private:
    class Search;

    /// For each exit, what `doorstep` gives from one turn.
    struct DoorstepsInSight {
        std::once_flag found;
        std::vector<std::optional<Vec2>> places;
    };

    /// It is built when it is first asked for.
    const TurnGraph& graph() const;

    std::optional<Vec2> doorstep_seen_from(std::uint32_t from, std::size_t exit) const;
    std::vector<Vec2> doorsteps_of(const Figure& exit) const;

    const Walls& walls_;
    std::span<const Figure> exits_;
    double radius_;
    /// For each exit, places all round it, for when the way to its nearest point is barred.
    std::vector<std::vector<Vec2>> doorsteps_;
    mutable std::once_flag built_;
    mutable std::unique_ptr<const TurnGraph> graph_;
    /// For each turn.
    mutable std::vector<DoorstepsInSight> in_sight_;
};

/// Whether a disc has reached an exit, and not through a wall.
bool has_reached(const Figure& exit, Vec2 centre, double radius, const Walls& walls);

}  // namespace throng
