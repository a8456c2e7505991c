#pragma once

#include <throng/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace throng {

/// Metres and seconds. `throng-cli describe crowd` gives the limits of each. Fields may be added
/// anywhere in these structs, so set them by name.
struct CrowdParameters {
    double radius = 0.2;  ///< Read when a walker with none of its own is added.
    double max_speed = 1.4;
    double time_horizon = 1;  ///< Longer gives way sooner, and leaves less freedom in a crowd.
    double obstacle_time_horizon = 0.5;  ///< The same for walls.
    double perception_radius = 3;  ///< Between centres. Walkers also see whoever they would touch.
    int max_neighbours = 10;       ///< More is safer in a crush, and slower.
    double jitter = 0.05;          ///< A random nudge, times top speed, which breaks stand-offs.
    bool routing = true;           ///< Whether walkers find a way round walls, or head straight on.
    double time_step = 1.0 / 60;
};

/// Each text is WKT, and may hold several shapes.
struct FloorPlan {
    // NOLINTBEGIN(readability-redundant-member-init): or -Wextra warns whoever leaves one out.
    std::string walkable{};   ///< Polygons, whose holes are solid. Empty for the whole plane.
    std::string obstacles{};  ///< Polygons and lines.
    std::string exits{};      ///< Polygons and lines.
    // NOLINTEND(readability-redundant-member-init)
};

/// With neither a goal nor a preferred velocity, it leaves by the nearest exit, or else stays.
struct Walker {
    Vec2 position{};
    Vec2 velocity{};
    std::optional<Vec2> goal = std::nullopt;
    std::optional<Vec2> preferred_velocity = std::nullopt;
    std::optional<double> radius = std::nullopt;
    std::optional<double> max_speed = std::nullopt;
    int group = 0;  ///< A label from 0 to 999.

    // The crowd fills these in, and ignores any that are passed to it.
    std::size_t id = 0;
    bool jammed = false;    ///< In the last step, no velocity was safe.
    bool stranded = false;  ///< It has no way to where it is going.
};

/// Walkers who avoid each other by ORCA, and never enter a wall. The same parameters, seed and
/// calls give the same bits on any processor and any number of threads. A copy is independent.
///
/// A value that is not finite or is beyond its limits, a flawed plan, a place in a wall, or an id
/// that is not a walker's throws std::invalid_argument and changes nothing.
class Crowd {
public:
    /// It starts with nobody in it.
    explicit Crowd(const CrowdParameters& parameters = {}, const FloorPlan& plan = {},
                   std::uint64_t seed = 1);
    Crowd(const Crowd& other);
    Crowd(Crowd&& other) noexcept;
    Crowd& operator=(const Crowd& other);
    Crowd& operator=(Crowd&& other) noexcept;
    ~Crowd();

    /// Moves everyone on by `time_step`. Returns false, with nothing changed, if asked to stop.
    bool step(const std::stop_token& stop = {});

    /// Gives a walker's preferred velocity for one step, or nothing to leave it to its goal.
    using Navigator = std::function<std::optional<Vec2>(const Walker&)>;
    /// Calls `navigator` once for each walker, on this thread, before anyone moves. It sees them
    /// as they were at the call, and may edit the crowd: those whom it adds step without its
    /// advice.
    bool step(const Navigator& navigator, const std::stop_token& stop = {});

    /// Returns its id. Ids count from 0, and are not reused.
    std::size_t add(const Walker& walker);
    // These two take time in proportion to the size of the crowd.
    void remove(std::size_t id);
    void set_goal(std::size_t id, Vec2 goal);

    void set_parameters(const CrowdParameters& parameters);
    const CrowdParameters& parameters() const;

    std::size_t size() const;
    /// Those who have not left by an exit, in order of id.
    std::vector<Walker> walkers() const;

private:
    class Engine;
    std::unique_ptr<Engine> engine_;
};

}  // namespace throng
