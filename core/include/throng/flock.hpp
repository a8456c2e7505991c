#pragma once

#include <throng/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string_view>
#include <vector>

namespace throng {

/// What happens at the edge of the arena.
enum class Boundary : std::uint8_t {
    TurnBack,  ///< Boids within the margin steer back in.
    Wrap,      ///< Positions wrap round; sight does not.
    Torus,     ///< Positions and sight both wrap round.
    Open,      ///< There is no edge.
};

enum class SeparationPush : std::uint8_t {
    Normalised,  ///< Any crowding at all asks for full speed away.
    Raw,         ///< The push grows with the crowding.
};

enum class PredatorTarget : std::uint8_t {
    First,  ///< The boid with the lowest id.
    Nearest,
};

/// Lengths are in any one unit, and times in seconds. `throng-cli describe flock` gives the limits
/// and the meaning of each. Fields may be added anywhere, so set them by name.
struct FlockParameters {
    int count = 60;  ///< Read only when the flock is made.
    double separation_weight = 1.5;
    double alignment_weight = 1.0;
    double cohesion_weight = 0.8;

    double perception_radius = 90;
    double separation_radius = 36;
    double view_angle = 360;  ///< Degrees, centred on the heading.

    double max_speed = 220;
    double max_force = 700;  ///< An acceleration: every boid's mass is 1.
    double response_time = 0.1;
    bool cap_total_force = true;

    bool separation_falloff = true;
    SeparationPush separation_push = SeparationPush::Normalised;
    double crowd_scale = 4000;

    Boundary boundary = Boundary::TurnBack;
    double width = 1152;  ///< The arena runs from (0, 0) to (width, height).
    double height = 648;
    double boundary_weight = 3;
    double margin = 80;
    double avoid_weight = 6;
    double avoid_distance = 100;  ///< How far ahead a boid looks for obstacles.

    double pointer_weight = 0;  ///< Negative flees the pointer.
    int leaders = 0;            ///< Boids with ids below this wander, and neither align nor cohere.
    int predators = 0;
    double predator_speed = 192;
    double predator_force = 360;
    double predator_wander = 0;  ///< A weight, beside 1 for the pursuit.
    PredatorTarget predator_target = PredatorTarget::First;
    double flee_weight = 0;
    double flee_radius = 120;
    double field_weight = 0;
    double field_scale = 0.003;  ///< The current's eddies are about 1 / this across.

    double variation = 0;    ///< The fraction by which top speed and sight differ among boids.
    double start_speed = 1;  ///< Times top speed. Read only when the flock is made.
    double time_step = 1.0 / 60;
};

struct Boid {
    Vec2 position{};
    Vec2 velocity{};     ///< Units a second.
    std::size_t id = 0;  ///< The flock gives it, and ignores any that is passed in.
};

/// Reynolds's boids. The same parameters, seed and calls give the same bits on any processor and
/// any number of threads. A copy is independent, and goes on exactly as the original would.
///
/// A value that is not finite or is beyond its limits, or an id that is not a boid's, throws
/// std::invalid_argument and changes nothing.
class Flock {
public:
    /// `parameters.count` boids, placed at random.
    explicit Flock(const FlockParameters& parameters = {}, std::uint64_t seed = 1);
    /// The given boids, with ids from 0 in this order.
    Flock(const FlockParameters& parameters, std::span<const Boid> boids, std::uint64_t seed = 1);

    Flock(const Flock& other);
    Flock(Flock&& other) noexcept;
    Flock& operator=(const Flock& other);
    Flock& operator=(Flock&& other) noexcept;
    ~Flock();

    /// Moves every boid on by `time_step`. Returns false, with nothing changed, if asked to stop.
    bool step(const std::stop_token& stop = {});

    /// Sends every boid away from the flock's centre at its top speed.
    void scatter();

    /// Returns the lowest id that is free, which is the boid's until it is removed.
    std::size_t add(const Boid& boid);
    /// Takes time in proportion to the size of the flock.
    void remove(std::size_t id);
    /// An acceleration of the program's own, for the next step only. It comes on top of
    /// `max_force`, but `max_speed` still holds. Several on one boid add up.
    void add_force(std::size_t id, Vec2 force);

    /// The point that `pointer_weight` acts on, if there is one.
    void set_pointer(std::optional<Vec2> pointer);

    /// Polygons and lines in WKT, which boids steer round. They replace any that there were.
    void set_obstacles(std::string_view wkt);
    /// Takes effect from the next step.
    void set_parameters(const FlockParameters& parameters);
    const FlockParameters& parameters() const;

    std::size_t size() const;
    /// Every boid, in order of id.
    std::vector<Boid> boids() const;
    std::vector<Boid> predators() const;

private:
    class Engine;
    std::unique_ptr<Engine> engine_;
};

}  // namespace throng
