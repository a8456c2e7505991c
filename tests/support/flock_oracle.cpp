#include "support/flock_oracle.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace throng::test {
namespace {

Vec2 limit(Vec2 vector, double most) {
    return length(vector) > most ? unit(vector) * most : vector;
}

double away_from_edge(double place, double size, double margin) {
    if (place >= margin && place <= size - margin) return 0;
    return place <= size / 2 ? 1 : -1;
}

double wrapped(double place, double size) {
    return std::fmod(std::fmod(place, size) + size, size);
}

}  // namespace

Vec2 FlockOracle::offset(Vec2 from, Vec2 to) const {
    if (parameters.boundary != Boundary::Torus) return to - from;
    return {std::remainder(to.x - from.x, parameters.width),
            std::remainder(to.y - from.y, parameters.height)};
}

bool FlockOracle::in_view(std::size_t self, std::size_t other) const {
    if (parameters.view_angle == 360 || boids[self].velocity == Vec2{}) return true;
    const Vec2 toward = offset(boids[self].position, boids[other].position);
    const double angle =
        std::atan2(cross(boids[self].velocity, toward), dot(boids[self].velocity, toward));
    return std::abs(angle) * 180 / std::numbers::pi <= parameters.view_angle / 2;
}

bool FlockOracle::is_neighbour(std::size_t self, std::size_t other) const {
    const double radius =
        perception_radii.empty() ? parameters.perception_radius : perception_radii[self];
    return self != other && length(offset(boids[self].position, boids[other].position)) <= radius &&
           in_view(self, other);
}

double FlockOracle::top_speed(std::size_t self) const {
    return top_speeds.empty() ? parameters.max_speed : top_speeds[self];
}

Vec2 FlockOracle::force_on(std::size_t self) const {
    const FlockParameters& p = parameters;
    const auto [position, velocity, own_id] = boids[self];
    Vec2 offsets;
    Vec2 velocities;
    Vec2 push;
    for (std::size_t other = 0; other < boids.size(); ++other) {
        const Vec2 toward = offset(position, boids[other].position);
        const double distance = length(toward);
        if (is_neighbour(self, other)) {
            offsets += toward;
            velocities += boids[other].velocity;
        }
        if (distance >= 0.01 && distance <= p.separation_radius && in_view(self, other)) {
            push -= toward / (p.separation_falloff ? distance * distance : distance);
        }
    }

    const double speed = top_speed(self);
    Vec2 total;
    const auto add_rule = [&](double weight, Vec2 desired) {
        if (desired != Vec2{})
            total +=
                weight * limit((desired - boids[self].velocity) / p.response_time, p.max_force);
    };
    add_rule(p.cohesion_weight, unit(offsets) * speed);
    add_rule(p.alignment_weight, unit(velocities) * speed);
    add_rule(p.separation_weight, p.separation_push == SeparationPush::Raw
                                      ? limit(push * p.crowd_scale, speed)
                                      : unit(push) * speed);
    if (p.boundary == Boundary::TurnBack) {
        const Vec2 inward{away_from_edge(position.x, p.width, p.margin),
                          away_from_edge(position.y, p.height, p.margin)};
        add_rule(p.boundary_weight, limit(inward * speed, speed));
    }
    if (pointer) {
        add_rule(std::abs(p.pointer_weight),
                 unit(offset(position, *pointer)) * std::copysign(speed, p.pointer_weight));
    }
    return p.cap_total_force ? limit(total, p.max_force) : total;
}

void FlockOracle::step() {
    std::vector<Boid> next = boids;
    for (std::size_t self = 0; self < boids.size(); ++self) {
        Vec2& position = next[self].position;
        Vec2& velocity = next[self].velocity;
        velocity = limit(velocity + force_on(self) * parameters.time_step, top_speed(self));
        position += velocity * parameters.time_step;
        if (parameters.boundary == Boundary::Wrap || parameters.boundary == Boundary::Torus) {
            position = {wrapped(position.x, parameters.width),
                        wrapped(position.y, parameters.height)};
        }
    }
    boids = next;
}

std::size_t FlockOracle::neighbour_count(std::size_t self) const {
    std::size_t count = 0;
    for (std::size_t other = 0; other < boids.size(); ++other)
        count += is_neighbour(self, other) ? 1 : 0;
    return count;
}

double FlockOracle::nearest_distance(std::size_t self) const {
    double nearest = std::numeric_limits<double>::infinity();
    for (std::size_t other = 0; other < boids.size(); ++other) {
        if (other != self)
            nearest =
                std::min(nearest, length(offset(boids[self].position, boids[other].position)));
    }
    return nearest;
}

std::vector<std::size_t> FlockOracle::group_sizes() const {
    std::vector<std::size_t> sizes;
    std::vector<bool> reached(boids.size());
    for (std::size_t first = 0; first < boids.size(); ++first) {
        if (reached[first]) continue;
        reached[first] = true;
        std::vector<std::size_t> group{first};
        for (std::size_t next = 0; next < group.size(); ++next) {
            for (std::size_t other = 0; other < boids.size(); ++other) {
                if (reached[other] ||
                    !(is_neighbour(group[next], other) || is_neighbour(other, group[next])))
                    continue;
                reached[other] = true;
                group.push_back(other);
            }
        }
        sizes.push_back(group.size());
    }
    std::ranges::sort(sizes, std::greater());
    return sizes;
}

}  // namespace throng::test
