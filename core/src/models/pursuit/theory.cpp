#include "models/pursuit/theory.hpp"

#include "math/exponential.hpp"
#include "math/trig.hpp"

#include <algorithm>
#include <cmath>

namespace throng::pursuit {
namespace {

/// Bouguer's chase. With k the speed ratio, phi the angle between the quarry's course and the line
/// of sight, and w = ln(tan(phi0 / 2) / tan(phi / 2)), both gap and time are sums of exponentials:
///   gap = gap0 * (cos²(phi0 / 2) e^(-(1/k - 1) w) + sin²(phi0 / 2) e^(-(1/k + 1) w))
///   d time = gap / quarry's speed * d w
struct StraightQuarry {
    const Chase& chase;
    double ahead = (1 + chase.first_cosine) / 2;
    double slow_rate = 1 / chase.speed_ratio - 1;

    double gap(double w) const {
        return chase.first_gap * (ahead * exponential(-slow_rate * w) +
                                  (1 - ahead) * exponential(-(slow_rate + 2) * w));
    }
    double elapsed(double w) const {
        const auto integral = [w](double rate) {
            return std::abs(rate) < 1e-9 ? w : (1 - exponential(-rate * w)) / rate;
        };
        return chase.first_gap / (chase.speed_ratio * chase.speed) *
               (ahead * integral(slow_rate) + (1 - ahead) * integral(slow_rate + 2));
    }
};

double speed_of(const Pursuit& pursuit, std::size_t id) {
    return pursuit.runner(id).speed.value_or(pursuit.parameters().speed);
}

bool chases_freely(const Pursuit& pursuit, std::size_t id) {
    const Runner& runner = pursuit.runner(id);
    return runner.target && runner.max_turn.value_or(pursuit.parameters().max_turn) == 0 &&
           speed_of(pursuit, id) > 0 && !pursuit.progress(id).caught &&
           pursuit.progress(id).gap > 0;
}

/// If following targets from `first` leads back to it round a regular polygon or star, everyone on
/// the way has the same closing speed, which this gives them.
void close_ring(const Pursuit& pursuit, std::size_t first, std::vector<bool>& visited,
                std::vector<std::optional<double>>& closing_speeds) {
    std::vector<std::size_t> ring;
    std::size_t id = first;
    for (; !visited[id] && chases_freely(pursuit, id);
         id = pursuit.runner(id).target.value_or(id)) {
        visited[id] = true;
        ring.push_back(id);
    }
    ring.erase(ring.begin(), std::ranges::find(ring, id));
    if (ring.empty()) return;

    const auto side = [&](std::size_t index) {
        return pursuit.runner(ring[(index + 1) % ring.size()]).position -
               pursuit.runner(ring[index % ring.size()]).position;
    };
    const Vec2 corner{dot(unit(side(0)), unit(side(1))), cross(unit(side(0)), unit(side(1)))};
    constexpr double tolerance = 1e-6;
    for (std::size_t index = 0; index < ring.size(); ++index) {
        const bool regular =
            length(rotated(side(index), corner) - side(index + 1)) <= tolerance * length(side(0));
        if (!regular || speed_of(pursuit, ring[index]) != speed_of(pursuit, ring[0])) return;
    }
    for (const std::size_t member : ring)
        closing_speeds[member] = speed_of(pursuit, member) * (1 - corner.x);
}

}  // namespace

std::optional<double> Chase::catch_seconds() const {
    if (closing_speed) return from_seconds + first_gap / *closing_speed;
    if (speed_ratio >= 1) return std::nullopt;
    return from_seconds +
           first_gap * (1 + speed_ratio * first_cosine) / (speed * (1 - speed_ratio * speed_ratio));
}

double Chase::gap_at(double seconds) const {
    const double elapsed = seconds - from_seconds;
    if (closing_speed) return std::max(0.0, first_gap - *closing_speed * elapsed);
    if (seconds >= catch_seconds().value_or(seconds + 1)) return 0;
    const StraightQuarry curve{*this};
    double low = 0;
    double high = 1e-6;
    while (curve.elapsed(high) < elapsed && high < 1e15) high *= 4;
    for (int halving = 0; halving < 40; ++halving) {
        const double middle = (low + high) / 2;
        (curve.elapsed(middle) < elapsed ? low : high) = middle;
    }
    return curve.gap(low);
}

std::vector<std::optional<Chase>> foresee(const Pursuit& pursuit, double now) {
    const std::size_t count = pursuit.next_id();
    std::vector<bool> visited(count);
    std::vector<std::optional<double>> closing_speeds(count);
    const bool in_step = pursuit.parameters().update == PursuitParameters::Update::Simultaneous;
    for (std::size_t id = 0; id < count && in_step; ++id) {
        if (pursuit.contains(id)) close_ring(pursuit, id, visited, closing_speeds);
    }

    std::vector<std::optional<Chase>> chases(count);
    for (std::size_t id = 0; id < count; ++id) {
        if (!pursuit.contains(id) || !chases_freely(pursuit, id)) continue;
        const std::size_t target = pursuit.runner(id).target.value_or(id);
        const bool runs_straight =
            !pursuit.runner(target).target || pursuit.progress(target).caught;
        if (!closing_speeds[id] && !runs_straight) continue;

        const Vec2 sight = pursuit.runner(target).position - pursuit.runner(id).position;
        const Vec2 course = pursuit.progress(target).velocity;
        const double speed = speed_of(pursuit, id);
        // Equal speeds must give exactly 1, whatever the rounding in the course.
        const double ratio = course == Vec2{} ? 0 : speed_of(pursuit, target) / speed;
        const bool head_on = length(unit(course) + unit(sight)) < 1e-9;
        if (!closing_speeds[id] && (ratio == 0 || head_on))
            closing_speeds[id] = speed * (1 + ratio);
        chases[id] =
            Chase{now,   pursuit.progress(id).distance, speed, length(sight), closing_speeds[id],
                  ratio, dot(unit(course), unit(sight))};
    }
    return chases;
}

}  // namespace throng::pursuit
