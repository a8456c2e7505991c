#include "drawing/trails.hpp"

#include <algorithm>
#include <utility>

namespace throng {
namespace {

/// Ten seconds, at the usual time step.
constexpr std::size_t most_records = 300;
/// Trails that would need more segments first skip records, this many at most, and then shorten.
constexpr Step coarsest_skip = 4;

constexpr float head_opacity = 0.55F;

}  // namespace

Trails::Trails(Clock clock, std::size_t agents)
    : clock_(clock),
      capacity_(std::min(most_records,
                         most_segments / std::max<std::size_t>(agents, 1) * coarsest_skip)) {}

void Trails::observe(Step step, const Simulation& simulation) {
    now_ = step;
    if (capacity_ == 0 || step % stride != 0) return;
    Record record;
    if (records_.size() == capacity_) {
        record = std::move(records_.back());
        records_.pop_back();
    }
    record.step = step;
    record.positions.resize(simulation.agent_count());
    simulation.locate(record.positions);
    records_.push_front(std::move(record));
}

Lines Trails::fading(std::span<const Glyph> heads, double seconds, Topology topology) const {
    Lines lines{.width = 1.6F};
    const Step length = std::min(clock_.steps_in(seconds), span());
    if (length == 0) return lines;

    // Records are chosen by their own step, not by age, so that a trail's corners stay put.
    Step spacing = stride;
    while (spacing < stride * coarsest_skip &&
           heads.size() * static_cast<std::size_t>(length / spacing) > most_segments) {
        spacing *= 2;
    }
    const auto opacity_at = [&](Step age) {
        const float left = std::max(0.0F, 1 - static_cast<float>(age) / static_cast<float>(length));
        return head_opacity * left * left;
    };

    const Record* newer = nullptr;
    for (const Record& older : records_) {
        if (older.step % spacing != 0 || older.step == now_) continue;
        const Step newer_age = newer != nullptr ? now_ - newer->step : 0;
        if (newer_age >= length) break;
        const std::size_t agents = std::min(heads.size(), older.positions.size());
        for (std::size_t id = 0; id < agents; ++id) {
            const Vec2 from = newer != nullptr ? newer->positions[id] : heads[id].position.point();
            const Vec2 to = older.positions[id];
            const bool crosses_seam = topology.offset(from, to) != to - from;
            if (crosses_seam) continue;
            lines.items.push_back({Spot::at(from), Spot::at(to), opacity_at(newer_age),
                                   opacity_at(now_ - older.step), heads[id].tone});
        }
        newer = &older;
    }
    return lines;
}

}  // namespace throng
