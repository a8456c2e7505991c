#pragma once

#include "geometry/lookout.hpp"

#include <memory>
#include <mutex>
#include <variant>

namespace throng {

/// One who comes within this many radii of an exit has reached it, so that an exit may lie along a
/// wall.
inline constexpr double exit_reach = 1.25;

/// Shortest ways round walls for discs of one radius: A* over the lines of sight between points
/// just outside the corners. Those lines are found when first needed, so a far part of a plan costs
/// nothing. Any number of threads may use it at once.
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

    struct Turn {
        Vec2 position;
        /// What it goes round.
        Vec2 corner;
    };
    const Turn& turn(std::uint32_t index) const { return graph().turns[index]; }

private:
    class Search;

    /// What can be walked to from one turn.
    struct Outlook {
        std::once_flag found_turns;
        std::vector<std::uint32_t> turns;
        std::once_flag found_doorsteps;
        /// For each exit.
        std::vector<std::optional<Vec2>> doorsteps;
    };
    struct Graph {
        std::vector<Turn> turns;
        std::vector<Outlook> outlooks;
        std::unique_ptr<Lookout> lookout;
    };

    const Graph& graph() const;

    std::span<const std::uint32_t> turns_seen_from(std::uint32_t turn) const;
    std::optional<Vec2> doorstep_seen_from(std::uint32_t turn, std::size_t exit) const;
    /// Whether the line from a point to a turn passes its corner by, as a shortest way's must.
    bool is_tangent(Vec2 from, const Turn& turn) const;
    std::vector<Vec2> doorsteps_of(const Figure& exit) const;

    const Walls& walls_;
    std::span<const Figure> exits_;
    double radius_;
    /// For each exit, places all round it, for when the way to its nearest point is barred.
    std::vector<std::vector<Vec2>> doorsteps_;
    mutable std::once_flag built_;
    mutable Graph graph_;
};

/// Whether a disc has reached an exit, and not through a wall.
bool has_reached(const Figure& exit, Vec2 centre, double radius, const Walls& walls);

}  // namespace throng
