#include "models/flock/census.hpp"

#include "models/flock/parameters.hpp"
#include "models/flock/survey.hpp"
#include "space/nearest.hpp"

#include <algorithm>

namespace throng::flock {

std::span<const float> Census::neighbour_counts() {
    if (counts_.empty()) {
        counts_.resize(sorted_.boids.size());
        nearest_.resize(counts_.size());
        survey_neighbours(sorted_, conditions_, counts_, nearest_, stop_);
    }
    return counts_;
}

std::span<const float> Census::nearest_distances() {
    neighbour_counts();
    if (!nearest_is_complete_) {
        const FlockParameters& parameters = conditions_.parameters;
        nearest_is_complete_ =
            find_distant_nearest(sorted_.boids.positions, sight_topology(parameters),
                                 reach(parameters), nearest_, stop_);
    }
    return nearest_;
}

std::span<const std::uint32_t> Census::groups() {
    if (groups_.empty()) find_groups();
    return groups_;
}

std::span<const std::uint32_t> Census::group_sizes() {
    groups();
    return group_sizes_;
}

void Census::find_groups() {
    groups_.resize(sorted_.boids.size());
    survey_groups(sorted_, conditions_, groups_, stop_);

    struct Tally {
        std::uint32_t group;
        std::uint32_t size;
        std::uint32_t lowest_id;
    };
    // A group is named by its first member, who is therefore renumbered before the rest need it.
    std::vector<Tally> tallies;
    for (std::uint32_t place = 0; place < groups_.size(); ++place) {
        const std::uint32_t id = sorted_.boids.ids[place];
        const auto next = static_cast<std::uint32_t>(tallies.size());
        const bool is_first = groups_[place] == place;
        if (is_first) tallies.push_back({next, 0, id});
        groups_[place] = is_first ? next : groups_[groups_[place]];
        Tally& tally = tallies[groups_[place]];
        ++tally.size;
        tally.lowest_id = std::min(tally.lowest_id, id);
    }

    std::ranges::sort(tallies, [](const Tally& a, const Tally& b) {
        return a.size != b.size ? a.size > b.size : a.lowest_id < b.lowest_id;
    });
    std::vector<std::uint32_t> rank_of(tallies.size());
    for (const Tally& tally : tallies) {
        rank_of[tally.group] = static_cast<std::uint32_t>(group_sizes_.size());
        group_sizes_.push_back(tally.size);
    }
    for (std::uint32_t& group : groups_) group = rank_of[group];
}

}  // namespace throng::flock
