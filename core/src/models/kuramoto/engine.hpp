#pragma once

#include "base/scratch.hpp"
#include "compute/aligned.hpp"
#include "models/kuramoto/coupling_graph.hpp"
#include "models/kuramoto/drift.hpp"
#include "models/kuramoto/kernel.hpp"

#include <algorithm>
#include <map>
#include <memory>

namespace throng::kuramoto {

/// The oscillators themselves. `Kuramoto` is their face to programmers, and `kuramoto_model` their
/// face to the lab. Copies share everything but the phases and their drift.
class Engine {
public:
    /// Without a list, there are `parameters.count` oscillators.
    Engine(const KuramotoParameters& parameters, std::optional<std::span<const Oscillator>> listed,
           std::span<const Edge> edges, std::uint64_t seed);

    bool step(const std::stop_token& stop);
    void scatter();
    void set_phase(std::uint32_t id, double radians);
    /// With none, it goes back to the one that it started with.
    void set_frequency(std::uint32_t id, std::optional<double> frequency);
    void set_parameters(const KuramotoParameters& parameters);

    const KuramotoParameters& parameters() const { return parameters_; }
    std::uint64_t seed() const { return seed_; }
    std::uint32_t size() const { return count_; }
    const CouplingGraph& graph() const { return constants_->graph; }
    std::span<const Angle> phases() const { return std::span(phases_).first(count_); }
    std::span<const float> frequencies() const { return std::span(*frequencies_).first(count_); }
    Drift::Oscillators oscillators() const { return {phases(), frequencies()}; }
    /// Null unless they have stepped since the last change to them or to the parameters.
    const Drift* drift() const { return drift_.is_of(parameters_) ? &drift_ : nullptr; }
    std::size_t state_bytes() const {
        return phases().size_bytes() + frequencies().size_bytes() + drift_.bytes();
    }
    /// Into how many a step is cut.
    std::int64_t substeps() const;
    /// Whether any frequency was listed, was changed by hand or is a degree, and so does not follow
    /// a distribution.
    bool has_listed_frequencies() const {
        return !constants_->listed_frequencies.empty() || !changed_frequencies_.empty();
    }

    /// e^(i phase) for each, and their mean, r e^(i psi).
    const Points& directions() const;
    Vec2 order() const;
    /// The mean direction that each hears. Null when they all hear `order()`.
    const Points* heard() const;
    /// The coupling, as it must be for what is `heard` to be 1 at most.
    double pull() const { return parameters_.coupling * graph().strength(parameters_.range); }
    /// pull * e^(-i lag)
    Vec2 gain() const;

private:
    struct Constants {
        CouplingGraph graph;
        /// Each frequency's distance from the mean, in spreads.
        std::vector<float> deviates;
        std::vector<std::pair<std::uint32_t, float>> listed_frequencies;
    };
    /// Of the phases as they are now. Each includes those before it.
    enum class Known : std::uint8_t { Nothing, Order, Directions };
    struct Workspace {
        Points directions;
        Vec2 order;
        Known known = Known::Nothing;
        Points heard;
        AlignedVector<float> first_pulls;
        AlignedVector<Angle> next_phases;
        std::vector<Vec2> chunk_sums;
    };

    void tune();
    void run(Stage stage, StageData data, Known wanted) const;
    void observe(Known wanted) const;

    KuramotoParameters parameters_;
    std::uint64_t seed_;
    std::uint32_t count_;
    std::uint64_t substeps_taken_ = 0;
    std::uint64_t scatters_ = 0;
    std::shared_ptr<const Constants> constants_;
    /// Those given by `set_frequency`.
    std::map<std::uint32_t, float> changed_frequencies_;
    std::shared_ptr<const AlignedVector<float>> frequencies_;
    /// From the slowest to the fastest that a substep must keep apart, in rad/s.
    double frequency_span_ = 0;
    AlignedVector<Angle> phases_;
    Drift drift_;
    Scratch<Workspace> workspace_;
};

}  // namespace throng::kuramoto
