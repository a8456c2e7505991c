#include "steering/path.hpp"

#include "math/segment.hpp"
#include "steering/steering.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace throng::steering {
namespace {

/// A path, by distance along it. A closed one goes round and round.
class Course {
public:
    Course(std::span<const Vec2> points, bool closed) : points_(points), closed_(closed) {
        for (std::size_t index = 0; index < legs(); ++index) length_ += leg(index).length();
    }

    double length() const { return length_; }
    double within_a_lap(double along) const {
        return closed_ && length_ > 0 ? std::fmod(along, length_) : along;
    }

    Vec2 point_at(double along) const {
        along = within_a_lap(along);
        for (std::size_t index = 0; index < legs(); ++index) {
            if (along < leg(index).length())
                return points_[index] + unit(leg(index).along()) * along;
            along -= leg(index).length();
        }
        return leg(legs() - 1).to;
    }

    /// How far along the nearest point within a stretch is. A later leg must be nearer than an
    /// earlier one by `margin`.
    double nearest_to(Vec2 point, Range stretch, double margin) const {
        double best = stretch.low;
        double least = std::numeric_limits<double>::infinity();
        double start = 0;
        for (std::size_t index = 0; index < legs() * (closed_ ? 2 : 1); ++index) {
            const Segment piece = leg(index % legs());
            const double from = std::exchange(start, start + piece.length());
            if (start < stretch.low || from > stretch.high) continue;
            const double along =
                std::clamp(from + dot(point - piece.from, unit(piece.along())),
                           std::max(from, stretch.low), std::min(start, stretch.high));
            const double distance =
                throng::length(piece.from + unit(piece.along()) * (along - from) - point);
            if (distance >= least - margin) continue;
            least = distance;
            best = along;
        }
        return within_a_lap(best);
    }

private:
    std::size_t legs() const { return closed_ ? points_.size() : points_.size() - 1; }
    Segment leg(std::size_t index) const {
        return {points_[index], points_[(index + 1) % points_.size()]};
    }

    std::span<const Vec2> points_;
    bool closed_;
    double length_ = 0;
};

}  // namespace

double slowing_distance(const VehicleParameters& parameters, const Corridor& corridor) {
    const double braking =
        std::max(parameters.max_speed / parameters.max_force, 4 * parameters.response_time);
    // The constant comes first, and so is the answer for one with no speed and no force.
    return std::min(distances.high, std::max(corridor.look_ahead, parameters.max_speed * braking));
}

PathFix fix_on_path(const Vehicle& vehicle, std::span<const Vec2> path, const Corridor& corridor,
                    std::optional<double> progress) {
    const Course course(path, corridor.closed);
    const double speed = length(vehicle.velocity());
    // One at rest may face any way, so it looks at where it stands.
    PathFix fix{.ahead = vehicle.position() +
                         vehicle.heading() * (speed < resting_speed ? 0 : corridor.look_ahead)};
    const double leeway = std::min(
        2 * (corridor.look_ahead + corridor.radius + speed * vehicle.parameters().time_step),
        course.length() / 2);
    fix.progress = progress ? course.nearest_to(fix.ahead, {*progress, *progress + leeway}, 0)
                            : course.nearest_to(fix.ahead, {0, course.length()}, corridor.radius);
    fix.nearest = course.point_at(fix.progress);
    fix.aim = course.point_at(fix.progress + corridor.look_ahead);
    fix.astray = length(fix.nearest - fix.ahead) > corridor.radius;
    fix.is_ending = !corridor.closed && fix.progress + corridor.look_ahead >= course.length();
    return fix;
}

}  // namespace throng::steering
