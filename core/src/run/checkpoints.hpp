#pragma once

#include "model/simulation.hpp"

#include <memory>
#include <vector>

namespace throng {

inline constexpr std::size_t default_checkpoint_budget = std::size_t{256} << 20U;

/// Evenly spaced copies of a run's past. When they outgrow their budget, every other one goes.
class Checkpoints {
public:
    /// The state on arrival at `step`, before that step's events.
    struct Checkpoint {
        Step step = 0;
        Values parameters;
        std::shared_ptr<const Simulation> simulation;
    };

    explicit Checkpoints(std::size_t budget_bytes) : budget_(budget_bytes) {}

    void offer(Step step, const Values& parameters, const Simulation& simulation);
    /// The latest at or before `step`; null if there is none.
    const Checkpoint* latest(Step step) const;
    void forget_after(Step step);
    void set_budget(std::size_t bytes);
    std::size_t bytes() const { return bytes_; }

private:
    static constexpr Step first_interval = 60;

    template <class Predicate>
    void forget_if(const Predicate& unwanted);
    void thin();

    std::size_t budget_;
    std::size_t bytes_ = 0;
    Step interval_ = first_interval;
    std::vector<Checkpoint> kept_;
};

}  // namespace throng
