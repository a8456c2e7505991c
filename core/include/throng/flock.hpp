#pragma once

#include <throng/vec2.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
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

    double pointer_weight = 0;  ///< Negative flees the pointer.
    double variation = 0;       ///< The fraction by which top speed and sight differ among boids.
    double start_speed = 1;     ///< Times top speed. Read only when the flock is made.
    double time_step = 1.0 / 60;
};

struct Boid {
    Vec2 position;
    Vec2 velocity;  ///< Units a second.
};

/// Reynolds's boids. The same parameters, seed and calls give the same bits on any processor and
/// any number of threads. A copy is independent, and goes on exactly as the original would.
///
/// A value that is not finite, or is beyond its limits, throws std::invalid_argument and changes
/// nothing.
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

    /// The point that `pointer_weight` acts on, if there is one.
    void set_pointer(std::optional<Vec2> pointer);

    /// Takes effect from the next step.
    void set_parameters(const FlockParameters& parameters);
    const FlockParameters& parameters() const;

    std::size_t size() const;
    /// Every boid, in order of id.
    std::vector<Boid> boids() const;

private:
    class Engine;
    std::unique_ptr<Engine> engine_;
};

}  // namespace throng
