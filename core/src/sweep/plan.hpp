#pragma once

#include "experiment/experiment.hpp"
#include "run/batch.hpp"

namespace throng {

/// An experiment with its sweep, as a numbered list of runs. The last parameter varies faster than
/// the first, and the seed fastest.
class SweepPlan {
public:
    /// Of compared runs, the first is swept, less its events that set a varied parameter.
    /// Throws InputError unless the experiment has a sweep.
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
    void check() const;
    /// The same for any two sweeps that give the same rows.
    std::uint64_t fingerprint() const { return fingerprint_; }
    /// Those that were saved with the experiment, of this sweep or another; or null.
    const Results* earlier_results() const { return earlier_.get(); }

private:
    std::uint64_t find_fingerprint() const;

    Experiment experiment_;
    Sweep sweep_;
    std::shared_ptr<const Results> earlier_;
    std::uint64_t fingerprint_ = 0;
};

}  // namespace throng
