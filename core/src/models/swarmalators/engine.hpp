#pragma once

#include "base/scratch.hpp"
#include "models/swarmalators/kernel.hpp"
#include "models/swarmalators/laps.hpp"

#include <map>
#include <memory>

namespace throng::swarmalators {

class Engine {
public:
    /// `parameters.count` of them, at random in a square of side 2.
    Engine(const Parameters& parameters, std::uint64_t seed);

    bool step(const std::stop_token& stop);
    void scatter();
    void set_position(std::uint32_t id, Vec2 position);
    void set_phase(std::uint32_t id, double radians);
    /// With none, it goes back to the distribution.
    void set_frequency(std::uint32_t id, std::optional<double> frequency);
    void set_parameters(const Parameters& parameters);

    const Parameters& parameters() const { return parameters_; }
    const Swarm& swarm() const { return swarm_; }
    /// Its own, in rad/s.
    double frequency_of(std::uint32_t id) const;
    /// Since the start, a scatter or a change of parameters.
    Laps laps() const { return laps_are_current() ? laps_ : Laps(swarm_.size()); }
    /// The mean position.
    Vec2 centre() const;
    /// Found on first use after each change, so that measuring and the next step share the work.
    /// They are meaningless if it was asked to stop.
    const Rates& rates(const std::stop_token& stop = {}) const;

private:
    struct Workspace {
        Rates rates;
        bool is_current = false;
    };

    bool laps_are_current() const { return watched_under_ == parameters_; }
    /// The longest step that follows these rates closely, in seconds.
    double longest_step(const Rates& rates) const;
    void move(const Rates& rates, double seconds);

    Parameters parameters_;
    std::uint64_t seed_;
    std::uint64_t scatters_ = 0;
    std::uint64_t moves_ = 0;
    /// Each frequency, in spreads.
    std::shared_ptr<const std::vector<double>> deviates_;
    std::map<std::uint32_t, double> listed_frequencies_;
    Swarm swarm_;
    Laps laps_;
    Parameters watched_under_;
    Scratch<Workspace> workspace_;
};

}  // namespace throng::swarmalators
