#include "measure/clumping.hpp"

#include "math/moments.hpp"
#include "space/disjoint_sets.hpp"
#include "space/kd_tree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <ranges>

namespace throng::measure {
namespace {

/// Squares so small that all in one are linked, so that a dense clump costs no more than its count.
class LinkedCells {
public:
    LinkedCells(const Configuration& agents, double link) : agents_(agents), link_(link) {
        const double widest = link / std::numbers::sqrt2;
        Vec2 side{widest, widest};
        if (const auto period = agents.topology.period) {
            round_ = Key{std::ceil(period->y / widest), std::ceil(period->x / widest)};
            side = {period->x / round_->second, period->y / round_->first};
        }
        std::vector<std::pair<Key, std::uint32_t>> keyed;
        for (std::uint32_t index = 0; index < agents.size(); ++index) {
            const Vec2 place = agents.positions[index];
            keyed.emplace_back(
                at_home({std::floor(place.y / side.y), std::floor(place.x / side.x)}), index);
        }
        std::ranges::sort(keyed);
        for (const auto& [key, index] : keyed) {
            const Vec2 place = sorted_.emplace_back(agents.positions[index]);
            if (cells_.empty() || cells_.back().key != key)
                cells_.push_back({key, Rect::at(place), sorted_.size() - 1});
            cells_.back().bounds = cells_.back().bounds.including(place);
            ++cells_.back().count;
        }
    }

    std::vector<std::uint32_t> cluster_sizes() const {
        std::vector<std::uint32_t> names(cells_.size());
        DisjointSets clusters(names);
        for (const auto& [rows, columns] : ahead) {
            // The cells that are sought come in order too, but for a jump at a torus's edges.
            auto found = cells_.begin();
            for (std::uint32_t own = 0; own < cells_.size(); ++own) {
                const Key key =
                    at_home({cells_[own].key.first + rows, cells_[own].key.second + columns});
                found = find_from(found, key);
                if (found == cells_.end() || found->key != key) continue;
                const auto other = static_cast<std::uint32_t>(found - cells_.begin());
                if (clusters.find(own) != clusters.find(other) && are_linked(cells_[own], *found))
                    clusters.join(own, other);
            }
        }
        clusters.flatten();
        std::vector<std::uint32_t> sizes(cells_.size());
        for (std::size_t cell = 0; cell < cells_.size(); ++cell)
            sizes[names[cell]] += cells_[cell].count;
        std::erase(sizes, 0);
        return sizes;
    }

private:
    /// A row and a column.
    using Key = std::pair<double, double>;
    struct Cell {
        Key key;
        Rect bounds;
        std::size_t first = 0;
        std::uint32_t count = 0;
    };
    using Place = std::vector<Cell>::const_iterator;

    /// Half of the cells that may hold a link, the nearest first.
    static constexpr std::array<Key, 12> ahead{{{0, 1},
                                                {1, 0},
                                                {1, 1},
                                                {1, -1},
                                                {0, 2},
                                                {2, 0},
                                                {1, 2},
                                                {1, -2},
                                                {2, 1},
                                                {2, -1},
                                                {2, 2},
                                                {2, -2}}};

    Key at_home(Key key) const {
        const auto wrapped = [](double place, double count) {
            return place - count * std::floor(place / count);
        };
        return round_ ? Key{wrapped(key.first, round_->first), wrapped(key.second, round_->second)}
                      : key;
    }

    /// The first that is not before a key.
    Place find_from(Place guess, Key key) const {
        constexpr std::ptrdiff_t near = 8;
        const auto limit = guess + std::min(near, cells_.end() - guess);
        const bool is_near = limit != cells_.end() && guess->key <= key && key <= limit->key;
        return std::ranges::lower_bound(is_near ? guess : cells_.begin(),
                                        is_near ? limit : cells_.end(), key, {}, &Cell::key);
    }

    bool are_linked(const Cell& a, const Cell& b) const {
        const auto is_within = [&](Vec2 offset) { return dot(offset, offset) <= link_ * link_; };
        const auto members = [&](const Cell& cell) {
            return std::span(sorted_).subspan(cell.first, cell.count);
        };
        return std::ranges::any_of(members(a), [&](Vec2 own) {
            const Vec2 apart = agents_.topology.offset(own, b.bounds.centre());
            const Vec2 half = b.bounds.size() * 0.500001;
            return is_within({std::max(0.0, std::abs(apart.x) - half.x),
                              std::max(0.0, std::abs(apart.y) - half.y)}) &&
                   std::ranges::any_of(members(b), [&](Vec2 other) {
                       return is_within(agents_.topology.offset(own, other));
                   });
        });
    }

    const Configuration& agents_;
    double link_;
    /// On a torus, how many rows and columns there are.
    std::optional<Key> round_;
    std::vector<Vec2> sorted_;
    std::vector<Cell> cells_;
};

}  // namespace

void NumberFluctuations::add(const Configuration& agents) {
    constexpr std::size_t fewest_halvings = 2;
    if (agents.size() >> fewest_halvings == 0) return;
    const Rect box = agents.box();
    if (box.size() == Vec2()) return;
    const auto halvings = static_cast<std::size_t>(std::bit_width(agents.size())) - 1;
    std::vector<double Vec2::*> axes;
    for (Vec2 size = box.size(); axes.size() < halvings; size.*axes.back() /= 2)
        axes.push_back(size.x >= size.y ? &Vec2::x : &Vec2::y);

    // A box's number has a bit for each halving, so that two halves are side by side.
    std::vector<double> counts(std::size_t{1} << halvings);
    for (const Vec2 position : agents.positions) {
        Vec2 rest = position - box.low;
        Vec2 size = box.size();
        std::size_t number = 0;
        for (const auto axis : axes) {
            const bool is_upper = rest.*axis >= (size.*axis /= 2);
            rest.*axis -= is_upper ? size.*axis : 0;
            number = 2 * number + (is_upper ? 1 : 0);
        }
        ++counts[number];
    }
    levels_.resize(std::max(levels_.size(), halvings + 1));
    for (std::size_t level = halvings; level >= fewest_halvings; --level) {
        Moments moments;
        for (const double count : counts) moments.add(count);
        ++levels_[level].samples;
        levels_[level].means += agents.size() / static_cast<double>(counts.size());
        levels_[level].variances += moments.standard_deviation() * moments.standard_deviation();
        for (std::size_t pair = 0; 2 * pair < counts.size(); ++pair)
            counts[pair] = counts[2 * pair] + counts[2 * pair + 1];
        counts.resize(counts.size() / 2);
    }
}

std::vector<Vec2> NumberFluctuations::curve() const {
    std::vector<Vec2> points;
    for (const auto [samples, means, variances] : levels_ | std::views::reverse) {
        if (samples > 0) points.push_back({means / samples, std::sqrt(variances / samples)});
    }
    std::ranges::stable_sort(points, {}, &Vec2::x);
    return points;
}

std::vector<std::uint32_t> cluster_sizes(const Configuration& agents, double link) {
    return LinkedCells(agents, link).cluster_sizes();
}

std::vector<float> nearest_distances(const Configuration& agents) {
    std::vector<StoredPoint> points(agents.size());
    for (std::uint32_t index = 0; index < agents.size(); ++index)
        points[index] = {agents.positions[index], index};
    // No one size of cell would suit both a dense clump and those who are spread round it.
    const KdTree tree(std::move(points));
    std::vector<float> distances(agents.size(), std::numeric_limits<float>::infinity());
    std::vector<Neighbour> found;
    for (const auto& [position, index] : tree.points()) {
        found.clear();
        tree.add_nearest({position, 1, index, agents.topology}, found);
        if (!found.empty())
            distances[index] = static_cast<float>(std::sqrt(found.front().distance_squared));
    }
    return distances;
}

void ClusterSizes::add(const Configuration& agents, double link) {
    for (const std::uint32_t size : cluster_sizes(agents, link)) ++counts_[size];
    ++samples_;
}

std::vector<Vec2> ClusterSizes::curve() const {
    std::vector<Vec2> points;
    points.reserve(counts_.size());
    for (const auto& [size, count] : counts_)
        points.push_back({static_cast<double>(size), count / samples_});
    return points;
}

}  // namespace throng::measure
