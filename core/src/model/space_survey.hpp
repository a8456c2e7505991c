#pragma once

#include "measure/clumping.hpp"
#include "measure/correlations.hpp"
#include "model/displacements.hpp"
#include "model/spatial_measures.hpp"

namespace throng {

/// The spatial measures of any model, as means over the moments that are added.
class SpaceSurvey {
public:
    struct Options {
        /// By default, it takes them all.
        std::optional<SpatialChart> only;
        measure::Effort effort = measure::Effort::Thorough;
        /// For clusters. By default the model's reach, or else the agents' spacing.
        std::optional<double> link;
    };

    explicit SpaceSurvey(Options options) : options_(options) {}

    /// If asked to stop, it adds the moment to all its measures or to none.
    void add(const Model& model, const Simulation& simulation, const std::stop_token& stop);
    /// For displacement. To be called at every step.
    void follow(Step step, const Simulation& simulation) {
        displacements_.observe(step, simulation);
    }

    /// Empty for the correlation length.
    std::vector<Vec2> curve(SpatialChart chart, Clock clock) const;
    Reading correlation_length() const { return velocities_.correlation_length(); }
    /// The one that clusters were first found with.
    Reading link() const { return first_link_; }

private:
    bool takes(SpatialChart chart) const { return options_.only.value_or(chart) == chart; }

    Options options_;
    Reading first_link_;
    measure::VelocityCorrelation velocities_;
    measure::PairCorrelation pairs_;
    measure::NumberFluctuations numbers_;
    measure::ClusterSizes clusters_;
    Displacements displacements_;
};

}  // namespace throng
