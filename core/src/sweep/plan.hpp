#pragma once

#include "experiment/experiment.hpp"
#include "run/batch.hpp"

namespace throng {

/// An experiment with its sweep, as a numbered list of runs. The last parameter varies faster than
/// the first, and the seed fastest.
class SweepPlan {
public:
    /// Of compared runs, the first is swept. Throws InputError unless the experiment has a sweep.
    explicit SweepPlan(Experiment experiment);

    /// What is saved beside the rows.
    const Experiment& experiment() const { return experiment_; }
    const Model& model() const { return experiment_.model(); }
    const Sweep& sweep() const { return sweep_; }
    std::size_t size() const { return sweep_.run_count(); }

    /// One for each axis.
    std::vector<SetParameter> changes_of(std::size_t run) const;
    std::uint64_t seed_of(std::size_t run) const;
    Script script_of(std::size_t run) const;
    Batch batch_of(const Script& script) const;
    /// As "coupling = 1.5, seed 3".
    std::string describe(std::size_t run) const;

    /// Tries the ends of each axis. Throws InputError for a run that could not start.
    Warnings check() const;
    /// The same for any two sweeps that give the same rows.
    std::uint64_t fingerprint() const;

private:
    Experiment experiment_;
    Sweep sweep_;
};

}  // namespace throng
