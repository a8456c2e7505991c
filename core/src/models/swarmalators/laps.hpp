#pragma once

#include <algorithm>
#include <vector>

namespace throng::swarmalators {

/// Who has gone right round the circle of phases, which is what tells an active wave from a
/// splintered one.
class Laps {
public:
    explicit Laps(std::size_t count = 0) : roamings_(count) {}

    void turn(std::size_t id, double turns) {
        Roaming& roaming = roamings_[id];
        roaming.above_lowest = std::max(0.0F, roaming.above_lowest + static_cast<float>(turns));
        roaming.below_highest = std::max(0.0F, roaming.below_highest - static_cast<float>(turns));
    }
    void pass(double seconds) { seconds_ += seconds; }

    /// For how long they have been watched.
    double seconds() const { return seconds_; }
    double share_circling() const {
        const auto has_circled = [](Roaming roaming) {
            return roaming.above_lowest + roaming.below_highest >= 1;
        };
        return static_cast<double>(std::ranges::count_if(roamings_, has_circled)) /
               static_cast<double>(roamings_.size());
    }

private:
    /// In turns, from the furthest that its phase has been each way.
    struct Roaming {
        float above_lowest = 0;
        float below_highest = 0;
    };

    std::vector<Roaming> roamings_;
    double seconds_ = 0;
};

}  // namespace throng::swarmalators
