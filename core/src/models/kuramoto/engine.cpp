#include "models/kuramoto/engine.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "math/exponential.hpp"
#include "math/random.hpp"
#include "math/substeps.hpp"
#include "model/common_settings.hpp"
#include "text/numbers.hpp"

#include <cmath>

namespace throng::kuramoto {
namespace {

/// Below this many oscillators, starting threads costs more than a stage.
constexpr std::uint32_t threaded_size = 32'768;
/// Heun's method follows the pull closely while coupling times substep stays below this.
constexpr double most_pull_in_substep = 0.25;
/// Radians. Two that part by much more in a substep feel the wrong mean pull, and at a whole turn
/// they would seem to keep together.
constexpr double most_parting_in_substep = 0.5;
/// In spreads. A Lorentzian has no end, and the 4% beyond this are too fast to matter.
constexpr double furthest_deviate = 15;
/// Radians. A perfect twist would balance for ever, however unstable.
constexpr double twist_disorder = 0.001;

double deviate(const KuramotoParameters& parameters, std::uint32_t id, std::uint32_t count,
               std::uint64_t seed) {
    const double drawn =
        (static_cast<double>(Random(seed, Purpose("kuramoto frequency"), id).bits() >> 32U) + 0.5) *
        0x1p-32;
    const double quantile =
        parameters.sampling == KuramotoParameters::Sampling::Random ? drawn : (id + 0.5) / count;
    if (parameters.distribution == Distribution::Normal) return normal_quantile(quantile);
    if (parameters.distribution == Distribution::Uniform) return 2 * quantile - 1;
    const Vec2 ray = direction_at((quantile - 0.5) / 2);
    return ray.y / ray.x;
}

double first_turns(const KuramotoParameters& parameters, std::uint32_t id, std::uint32_t count,
                   std::uint64_t seed) {
    Random random(seed, Purpose("kuramoto phase"), id);
    if (parameters.start == KuramotoParameters::Start::Random) return random.fraction();
    if (parameters.start == KuramotoParameters::Start::Aligned) return 0;
    return static_cast<double>(parameters.twist) * id / count +
           random.between(-twist_disorder, twist_disorder) / full_turn;
}

std::uint32_t checked_count(const KuramotoParameters& parameters,
                            std::optional<std::span<const Oscillator>> listed) {
    if (!listed) return parameters.count;
    if (listed->size() > limits::agents)
        throw InputError(Cause::OverLimit,
                         "there can be at most " + grouped(limits::agents) + " oscillators");
    for (const Oscillator& oscillator : *listed) {
        require_allowed({.key = "phase", .limits = angles}, oscillator.phase.value_or(0));
        require_allowed({.key = "frequency", .limits = rate_limits},
                        oscillator.frequency.value_or(0));
    }
    return static_cast<std::uint32_t>(listed->size());
}

}  // namespace

Engine::Engine(const KuramotoParameters& parameters,
               std::optional<std::span<const Oscillator>> listed, std::span<const Edge> edges,
               std::uint64_t seed)
    : parameters_(parameter_table().checked(parameters)),
      seed_(seed),
      count_(checked_count(parameters, listed)),
      phases_(count_ + max_lanes) {
    Constants constants{CouplingGraph(parameters, count_, edges, seed), std::vector<float>(count_)};
    for (std::uint32_t id = 0; id < count_; ++id) {
        Oscillator given = listed ? (*listed)[id] : Oscillator{};
        if (!given.frequency && parameters.distribution == Distribution::Degree)
            given.frequency = constants.graph.degree_of(id, parameters.range);
        constants.deviates[id] = static_cast<float>(deviate(parameters, id, count_, seed));
        if (given.frequency)
            constants.listed_frequencies.emplace_back(id, static_cast<float>(*given.frequency));
        phases_[id] = to_angle(given.phase ? *given.phase / full_turn
                                           : first_turns(parameters, id, count_, seed));
    }
    constants_ = std::make_shared<const Constants>(std::move(constants));
    tune();
}

void Engine::tune() {
    AlignedVector<float> frequencies(count_ + max_lanes);
    for (std::uint32_t id = 0; id < count_; ++id) {
        frequencies[id] = static_cast<float>(parameters_.mean_frequency +
                                             parameters_.spread * constants_->deviates[id]);
    }
    for (const auto& [id, frequency] : constants_->listed_frequencies) frequencies[id] = frequency;
    for (const auto& [id, frequency] : changed_frequencies_) frequencies[id] = frequency;
    const auto bulk = static_cast<float>(parameters_.spread * furthest_deviate);
    const auto mean = static_cast<float>(parameters_.mean_frequency);
    Range span{rate_limits.high, rate_limits.low};
    const auto include = [&](double frequency) { span = span.including({frequency, frequency}); };
    for (std::uint32_t id = 0; id < count_ && constants_->listed_frequencies.size() < count_; ++id)
        include(std::clamp(frequencies[id], mean - bulk, mean + bulk));
    for (const auto& [id, listed] : constants_->listed_frequencies) include(frequencies[id]);
    for (const auto& [id, frequency] : changed_frequencies_) include(frequency);
    frequency_span_ = std::max(0.0, span.high - span.low);
    frequencies_ = std::make_shared<const AlignedVector<float>>(std::move(frequencies));
}

void Engine::set_parameters(const KuramotoParameters& parameters) {
    const bool retuned = parameters.mean_frequency != parameters_.mean_frequency ||
                         parameters.spread != parameters_.spread;
    parameters_ = parameter_table().checked(parameters);
    if (retuned) tune();
}

void Engine::set_phase(std::uint32_t id, double radians) {
    phases_[id] = to_angle(radians / full_turn);
    drift_ = {};
    workspace_->known = Known::Nothing;
}

void Engine::set_frequency(std::uint32_t id, std::optional<double> frequency) {
    changed_frequencies_.erase(id);
    if (frequency) changed_frequencies_[id] = static_cast<float>(*frequency);
    drift_ = {};
    tune();
}

void Engine::scatter() {
    for (std::uint32_t id = 0; id < count_; ++id) {
        phases_[id] =
            static_cast<Angle>(Random(seed_, Purpose("kuramoto scatter"), id, scatters_).bits());
    }
    ++scatters_;
    drift_ = {};
    workspace_->known = Known::Nothing;
}

std::int64_t Engine::substeps() const {
    if (pull() == 0) return 1;
    return substeps_in(parameters_.time_step, std::min(most_pull_in_substep / std::abs(pull()),
                                                       most_parting_in_substep / frequency_span_));
}

bool Engine::step(const std::stop_token& stop) {
    const std::int64_t parts = substeps();
    const double seconds = parameters_.time_step / static_cast<double>(parts);
    if (stop.stop_requested()) return false;
    std::optional<Drift> drift_before;
    if (parts > 1 && stop.stop_possible()) drift_before = drift_;
    if (drift() == nullptr) drift_ = Drift(oscillators(), parameters_, pull());
    workspace_->next_phases.resize(phases_.size());
    StageData data{.phases = phases_.data(),
                   .next_phases = workspace_->next_phases.data(),
                   .frequencies = frequencies_->data(),
                   .gain = gain(),
                   .seconds = seconds,
                   .noise_rate = parameters_.noise / std::sqrt(seconds),
                   .seed = seed_,
                   .substep = substeps_taken_};

    const std::uint64_t last = substeps_taken_ + static_cast<std::uint64_t>(parts);
    for (; data.substep < last; ++data.substep) {
        if (drift_before && stop.stop_requested()) {
            drift_ = std::move(*drift_before);
            workspace_->known = Known::Nothing;
            return false;
        }
        for (const Stage stage : {Stage::Predict, Stage::Correct}) {
            data.heard = heard();
            data.heard_by_all = order();
            run(stage, data, data.heard != nullptr ? Known::Directions : Known::Order);
            data.phases = data.next_phases;
        }
        drift_.pass(seconds, {{data.phases, count_}, frequencies()},
                    data.heard == nullptr ? length(data.heard_by_all) : 0);
    }
    std::swap(phases_, workspace_->next_phases);
    substeps_taken_ = last;
    return true;
}

void Engine::run(Stage stage, StageData data, Known wanted) const {
    if (wanted == Known::Directions) {
        workspace_->directions.resize(count_);
        data.directions = &workspace_->directions;
    }
    workspace_->first_pulls.resize(phases_.size());
    data.first_pulls = workspace_->first_pulls.data();
    data.count = count_;
    workspace_->chunk_sums.resize(chunk_count(count_));
    for_each_part(
        chunk_count(count_), threads_from(count_, threaded_size), [&](std::uint32_t chunk) {
            workspace_->chunk_sums[chunk] = run_stage(stage, data, chunk_range(chunk, count_));
        });
    Vec2 sum;
    for (const Vec2 part : workspace_->chunk_sums) sum += part;
    workspace_->order = sum / std::max(1U, count_);
    workspace_->known = wanted;
}

void Engine::observe(Known wanted) const {
    if (workspace_->known < wanted) run(Stage::Observe, {.phases = phases_.data()}, wanted);
}

const Points& Engine::directions() const {
    observe(Known::Directions);
    return workspace_->directions;
}

Vec2 Engine::order() const {
    observe(Known::Order);
    return workspace_->order;
}

const Points* Engine::heard() const {
    if (graph().topology() == Topology::All) return nullptr;
    graph().listen(directions(), parameters_.range, workspace_->heard);
    return &workspace_->heard;
}

Vec2 Engine::gain() const {
    return direction_at(-parameters_.lag / full_turn) * pull();
}

}  // namespace throng::kuramoto
