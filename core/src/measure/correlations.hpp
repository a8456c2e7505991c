#pragma once

#include "measure/configuration.hpp"

#include <optional>
#include <span>

// Functions of the distance between two agents, as means over the configurations that are added.
// The first of those decides the bins.

namespace throng::measure {

/// How many pairs are looked at. A thorough look takes in all that matter of 2,000 agents or fewer.
enum class Effort : std::uint8_t { Quick, Thorough };

/// g(r): how many pairs are r apart, over how many would be if all were scattered over the box.
class PairCorrelation {
public:
    void add(const Configuration& agents, Effort effort);
    std::vector<Vec2> curve() const;

private:
    double width_ = 0;
    std::vector<double> sums_;
    /// Of each bin, since a box that has shrunk says nothing of the further ones.
    std::vector<double> samples_;
};

/// C(r) of Cavagna and others (2010): the mean product of two agents' departures from the mean
/// velocity, over the mean square of one's.
class VelocityCorrelation {
public:
    void add(const Configuration& agents, Effort effort);
    /// Each point is at the mean distance of its pairs.
    std::vector<Vec2> curve() const;
    /// Where that first falls to 0.
    std::optional<double> correlation_length() const;

private:
    struct Bin {
        /// Of the pairs that were looked at.
        double found = 0;
        // Sums over the pairs that those stand for.
        double pairs = 0;
        double distance = 0;
        double product = 0;
    };

    double width_ = 0;
    std::vector<Bin> bins_;
};

}  // namespace throng::measure
