#include "fit/fit.hpp"

#include "base/run_fault.hpp"
#include "experiment/script_validator.hpp"
#include "fit/camera.hpp"
#include "fit/misfit.hpp"
#include "fit/search.hpp"
#include "fit/verdict.hpp"
#include "math/exponential.hpp"
#include "math/moments.hpp"
#include "sweep/runner.hpp"
#include "text/numbers.hpp"

#include <atomic>
#include <limits>
#include <map>
#include <set>

namespace throng {
namespace {

constexpr double no_fit = std::numeric_limits<double>::infinity();

std::size_t repeats_of(const Fit& fit) {
    return fit.repeats.value_or(std::max<std::size_t>(10, 2 * fit.metrics.size() + 6));
}

class Fitter {
public:
    Fitter(const Fit& fit, int jobs, const Progress& progress)
        : fit_(fit),
          jobs_(jobs),
          progress_(progress),
          script_(fit.model),
          camera_(with_scene(fit), fit.metrics, fit.average_last) {
        for (const Fit::Unknown& unknown : fit.unknowns) hold_constant(script_, unknown.parameter);
    }

    FitResult run() && {
        take_recorded();
        Search search(fit_.unknowns.size(), result_.recorded);
        for (auto points = search.propose(0); !points.empty();
             points = search.propose(result_.limit)) {
            // Most searches end after about half of their rounds.
            const auto share_after = [](int rounds) {
                return 1 - std::pow(1 - 1.0 * rounds / Search::most_rounds, 2);
            };
            const std::vector<Values> fresh = untried(points);
            try_all(fresh, progress_.stage(share_after(search.rounds() - 1),
                                           share_after(search.rounds())));
            for (const Numbers& point : points)
                search.report(point, known_.at(values_at(point)).scatter);
            std::ranges::stable_sort(result_.trials, {}, &FitResult::Trial::misfit);
            result_.limit = limit_by_best();
        }
        if (result_.best().means.empty())
            throw InputError(
                Cause::Conflict,
                "the model could not be measured at any of the values tried: " + failure_);
        if (best_fits()) {
            put_best_first(search.emulator());
            try_best_again();
        }
        result_.fits = best_fits();
        judge(fit_, result_);
        if (const auto failed =
                std::ranges::count(result_.trials, no_fit, &FitResult::Trial::misfit);
            failed > 0)
            result_.remarks.push_back(grouped(failed) + " of the " +
                                      grouped(std::ssize(result_.trials)) +
                                      " points tried had no result, as " + failure_ + '.');
        progress_.at(1);
        return std::move(result_);
    }

private:
    struct Measured {
        std::vector<double> means;
        std::string failure;
    };

    struct Known {
        Numbers point;
        std::optional<Scatter> scatter;
    };

    bool best_fits() const {
        return result_.best().misfit <= chi_squared_quantile(0.995, fit_.metrics.size());
    }

    double limit_by_best() const {
        return std::max(chi_squared_quantile(0.95, fit_.metrics.size()),
                        result_.best().misfit + chi_squared_quantile(0.95, 1));
    }

    /// The least of many misfits owes something to luck. Seeds that had no part in choosing it owe
    /// nothing.
    void try_best_again() {
        const std::size_t repeats = repeats_of(fit_);
        const Values values = result_.best().values;
        const std::vector<Measured> outcomes =
            run_all({&values, 1}, repeats, 3 * repeats, progress_.stage(1, 1));
        FitResult::Trial again = trial_of(values, outcomes);
        if (again.means.empty()) return;
        result_.trials.front() = std::move(again);
        result_.limit = std::max(result_.limit, limit_by_best());
    }

    /// Of those that fit, the best is the one that its neighbours bear out, and not the luckiest.
    void put_best_first(const Emulator& emulator) {
        std::vector<FitResult::Trial>& trials = result_.trials;
        const auto expected = [&](const FitResult::Trial& trial) {
            return trial.misfit + 3 * emulator.at(known_.at(trial.values).point)
                                          .value_or(Emulator::Forecast())
                                          .misfit;
        };
        const auto fitting =
            std::ranges::upper_bound(trials, result_.limit, {}, &FitResult::Trial::misfit);
        const auto best = std::ranges::min_element(trials.begin(), fitting, {}, expected);
        std::rotate(trials.begin(), best, best + 1);
    }

    /// One that has no lines or areas of its own is measured at the model's.
    static Start with_scene(const Fit& fit) {
        Start recording = fit.recording;
        if (!recording.scene) recording.scene = scene_of(fit.model.start);
        return recording;
    }

    const std::string& key_of_metric(std::size_t index) const {
        return fit_.recording.model->metrics[fit_.metrics[index]].key;
    }

    void take_recorded() {
        const std::vector<Reading> recorded = camera_.of_recording(progress_.stop());
        progress_.at(0);
        for (const Reading value : recorded) {
            if (!value)
                throw InputError(Cause::Missing,
                                 "the recording has no " + key_of_metric(result_.recorded.size()) +
                                     " to match; it may need more agents, a line or an area");
            result_.recorded.push_back(*value);
        }
    }

    Values values_at(const Numbers& point) const {
        Values values;
        for (const auto [parameter, range] : fit_.unknowns) {
            const double share = point[values.size()];
            const double value =
                is_searched_by_ratio(range)
                    ? range.low * exponential(share * logarithm(range.high / range.low))
                    : range.low + share * (range.high - range.low);
            const bool is_whole = script_.model().parameters[parameter].kind == Kind::Whole;
            values.push_back(std::clamp(is_whole ? std::round(value) : to_figures(value, 5),
                                        range.low, range.high));
        }
        return values;
    }

    std::vector<Values> untried(std::span<const Numbers> points) {
        std::vector<Values> fresh;
        for (const Numbers& point : points) {
            if (known_.try_emplace(values_at(point), Known{point}).second)
                fresh.push_back(values_at(point));
        }
        return fresh;
    }

    Measured run_once(const Values& values, std::size_t repeat, const std::stop_token& stop) const {
        Script script = script_;
        script.start.seed = seed_after(script.start.seed, repeat);
        for (std::size_t index = 0; index < values.size(); ++index)
            script.start.parameters[fit_.unknowns[index].parameter] = values[index];
        try {
            check_script(script);
            Measured outcome;
            for (const Reading mean : camera_.of_model(script, stop)) {
                if (!mean)
                    return {.failure = "the model had no " + key_of_metric(outcome.means.size())};
                outcome.means.push_back(*mean);
            }
            return outcome;
        } catch (const InputError& error) {
            return {.failure = error.what()};
        } catch (const RunFault& fault) {
            return {.failure = fault.what()};
        }
    }

    std::vector<Measured> run_all(std::span<const Values> points, std::size_t first_repeat,
                                  std::size_t repeats, const Progress& progress) const {
        std::vector<Measured> outcomes(points.size() * repeats);
        std::atomic<std::size_t> done = 0;
        const auto make = [&](std::size_t run, const std::stop_token& stop) {
            outcomes[run] = run_once(points[run / repeats], first_repeat + run % repeats, stop);
            progress.at(static_cast<double>(++done) / static_cast<double>(outcomes.size()));
        };
        run_side_by_side(outcomes.size(), jobs_, make, progress.stop());
        progress.at(1);
        return outcomes;
    }

    void try_all(std::span<const Values> points, const Progress& progress) {
        const std::size_t repeats = repeats_of(fit_);
        const std::vector<Measured> outcomes = run_all(points, 0, repeats, progress);
        for (std::size_t point = 0; point < points.size(); ++point)
            result_.trials.push_back(
                trial_of(points[point], std::span(outcomes).subspan(point * repeats, repeats)));
    }

    FitResult::Trial trial_of(const Values& values, std::span<const Measured> outcomes) {
        FitResult::Trial trial{.values = values, .misfit = no_fit};
        std::vector<std::vector<double>> runs;
        for (const Measured& outcome : outcomes) {
            if (outcome.failure.empty()) runs.push_back(outcome.means);
            if (failure_.empty()) failure_ = outcome.failure;
        }
        for (std::size_t metric = 0; runs.size() == outcomes.size() && metric < fit_.metrics.size();
             ++metric) {
            Moments moments;
            for (const std::vector<double>& run : runs) moments.add(run[metric]);
            trial.means.push_back(moments.mean());
            trial.spreads.push_back(moments.standard_deviation());
        }
        if (!trial.means.empty())
            trial.misfit = known_.at(values).scatter.emplace(runs).misfit(result_.recorded);
        return trial;
    }

    const Fit& fit_;
    int jobs_;
    const Progress& progress_;
    Script script_;
    FilmCamera camera_;
    FitResult result_;
    std::map<Values, Known> known_;
    /// Why the first run that failed did.
    std::string failure_;
};

void check_unknown(const Start& start, Fit::Unknown unknown) {
    const Setting& parameter = start.model->parameters.at(unknown.parameter);
    if (!can_be_fitted(parameter))
        throw InputError(Cause::BadValue, parameter.key + " is not a number that can be fitted");
    for (const double end : {unknown.range.low, unknown.range.high})
        require_allowed(parameter, end);
    if (unknown.range.low >= unknown.range.high)
        throw InputError(Cause::BadValue, "the range of " + parameter.key +
                                              " must go from a lower value to a higher");
    if (const auto reason = why_unused(start, unknown.parameter))
        throw InputError(Cause::NoEffect,
                         "varying " + parameter.key + " would have no effect, because " + *reason);
}

}  // namespace

std::vector<MetricId> usual_metrics_to_fit(const Model& recording) {
    return {index_of("polarisation", recording.metrics), index_of("mean_speed", recording.metrics),
            index_of("nearest_distance", recording.metrics)};
}

bool can_be_fitted(const Setting& parameter) {
    return (parameter.kind == Kind::Real || parameter.kind == Kind::Whole) &&
           parameter.effect != Effect::Picture;
}

void check_fit(const Fit& fit) {
    const Model& model = fit.model.model();
    if (!fit.recording.model->tracks)
        throw InputError(Cause::Conflict, "what is fitted to must be a recording");
    if (model.tracks || model.length_unit.empty())
        throw InputError(Cause::Conflict,
                         "only a model whose agents move about can be fitted to a recording");
    if (fit.unknowns.empty() || fit.unknowns.size() > Fit::most_unknowns)
        throw InputError(Cause::OverLimit, "a fit searches one to four parameters");
    std::set<SettingId> varied;
    for (const Fit::Unknown& unknown : fit.unknowns) {
        check_unknown(fit.model.start, unknown);
        if (!varied.insert(unknown.parameter).second)
            throw InputError(Cause::Conflict,
                             model.parameters[unknown.parameter].key + " is varied twice");
    }
    if (fit.metrics.empty()) throw InputError(Cause::Missing, "a fit needs a metric to match");
    if (std::set(fit.metrics.begin(), fit.metrics.end()).size() < fit.metrics.size())
        throw InputError(Cause::Conflict, "a metric is named twice");
    if (repeats_of(fit) < fit.metrics.size() + 3)
        throw InputError(Cause::Conflict, "to see how " + std::to_string(fit.metrics.size()) +
                                              " metrics scatter takes at least " +
                                              std::to_string(fit.metrics.size() + 3) + " repeats");
}

FitResult run_fit(const Fit& fit, int jobs, const Progress& progress) {
    check_fit(fit);
    return Fitter(fit, jobs, progress).run();
}

}  // namespace throng
