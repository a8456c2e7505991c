#include "measure/correlations.hpp"

#include "math/mean.hpp"
#include "math/round_numbers.hpp"
#include "measure/pairs.hpp"

#include <numbers>

namespace throng::measure {
namespace {

constexpr double most_pair_bins = 64;
/// C(r) has twice this many bins of the first width, and this many of each doubled width after.
constexpr std::size_t bins_in_octave = 8;
/// With fewer, one odd pair could be taken for the end of the correlation.
constexpr double fewest_pairs_in_point = 30;

/// It falls with each octave, so that their sum is in proportion to the agents.
double pair_budget(const Configuration& agents, Effort effort, double share = 1) {
    return effort == Effort::Quick ? 3e5 : std::max(4e6, 300 * share * agents.size());
}

}  // namespace

void PairCorrelation::add(const Configuration& agents, Effort effort) {
    if (agents.size() < 2) return;
    const Vec2 box = agents.box().size();
    const double furthest = std::min(box.x, box.y) / 2;
    if (furthest <= 0) return;
    if (width_ == 0) {
        width_ = round_step_above(std::min(agents.spacing() / 20, furthest / 16));
        sums_.resize(static_cast<std::size_t>(std::min(most_pair_bins, furthest / width_)));
        samples_.resize(sums_.size());
    }
    const auto bins =
        static_cast<std::size_t>(std::min(static_cast<double>(sums_.size()), furthest / width_));
    if (bins == 0) return;
    Pairs pairs(agents);
    pairs.search(std::min(furthest, width_ * static_cast<double>(bins)),
                 pair_budget(agents, effort));
    const double count = agents.size();
    const double each = pairs.weight() * box.x * box.y / (count * (count - 1) / 2);
    pairs.for_each([&](std::uint32_t /*a*/, std::uint32_t /*b*/, Vec2 offset, double distance) {
        // A box with edges has room for only this share of such pairs (Ohser, 1983).
        const double room = agents.topology.period ? 1
                                                   : (1 - std::abs(offset.x) / box.x) *
                                                         (1 - std::abs(offset.y) / box.y);
        sums_[std::min(bins - 1, static_cast<std::size_t>(distance / width_))] += each / room;
    });
    for (double& samples : std::span(samples_).first(bins)) ++samples;
}

std::vector<Vec2> PairCorrelation::curve() const {
    std::vector<Vec2> points;
    for (std::size_t bin = 0; bin < sums_.size(); ++bin) {
        const double middle = (static_cast<double>(bin) + 0.5) * width_;
        points.push_back(
            {middle, sums_[bin] / samples_[bin] / (2 * std::numbers::pi * middle * width_)});
    }
    return points;
}

void VelocityCorrelation::add(const Configuration& agents, Effort effort) {
    if (agents.velocities.size() < 2) return;
    const Vec2 mean = mean_over(agents.velocities).value_or(Vec2());
    const double variance = mean_over(agents.velocities, [&](Vec2 each) {
                                return dot(each - mean, each - mean);
                            }).value_or(0);
    // Velocities are often floats, and less than this is their rounding.
    if (!std::isfinite(variance) || variance <= 1e-12 * dot(mean, mean)) return;
    if (width_ == 0) width_ = round_step_above(agents.spacing() / 4);
    const Vec2 box = agents.box().size();
    const double furthest =
        agents.topology.period ? std::min(box.x, box.y) / 2 : length(box) + width_;

    Pairs pairs(agents);
    double inner = 0;
    double width = width_;
    for (std::size_t octave = 0; inner < furthest; ++octave, width *= 2) {
        const double outer = std::min(furthest, 2 * bins_in_octave * width);
        bins_.resize(std::max(bins_.size(), (octave + 2) * bins_in_octave));
        const std::span<Bin> bins =
            std::span(bins_).subspan(octave * bins_in_octave, 2 * bins_in_octave);
        pairs.search(outer, pair_budget(agents, effort, width_ / width));
        const double weight = pairs.weight();
        pairs.for_each([&](std::uint32_t a, std::uint32_t b, Vec2 /*offset*/, double distance) {
            if (distance < inner) return;
            Bin& bin = bins[std::min(bins.size() - 1, static_cast<std::size_t>(distance / width))];
            ++bin.found;
            bin.pairs += weight;
            bin.distance += weight * distance;
            bin.product +=
                weight * dot(agents.velocities[a] - mean, agents.velocities[b] - mean) / variance;
        });
        inner = outer;
    }
}

std::vector<Vec2> VelocityCorrelation::curve() const {
    double all_found = 0;
    for (const Bin& bin : bins_) all_found += bin.found;
    const double enough = std::clamp(all_found / 16, 1.0, fewest_pairs_in_point);
    std::vector<Vec2> points;
    Bin merged;
    for (const Bin& bin : bins_) {
        merged = {merged.found + bin.found, merged.pairs + bin.pairs,
                  merged.distance + bin.distance, merged.product + bin.product};
        if (merged.found < enough) continue;
        points.push_back(Vec2{merged.distance, merged.product} / merged.pairs);
        merged = {};
    }
    return points;
}

std::optional<double> VelocityCorrelation::correlation_length() const {
    Vec2 before{0, 1};
    for (const Vec2 point : curve()) {
        if (point.y <= 0) return std::lerp(before.x, point.x, before.y / (before.y - point.y));
        before = point;
    }
    return std::nullopt;
}

}  // namespace throng::measure
