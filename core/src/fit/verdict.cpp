#include "fit/verdict.hpp"

#include "fit/misfit.hpp"
#include "math/exponential.hpp"
#include "model/common_settings.hpp"
#include "text/numbers.hpp"

namespace throng {
namespace {

/// A range that has this share of all that was searched says nothing.
constexpr double undecided_share = 0.8;

const Setting& setting_of(const Fit& fit, std::size_t unknown) {
    return fit.model.model().parameters[fit.unknowns[unknown].parameter];
}

/// Each end lies between the last value that fits and the next that was tried.
Range range_that_fits(const FitResult& result, std::size_t unknown, bool is_whole) {
    Range fitting{result.best().values[unknown], result.best().values[unknown]};
    for (const FitResult::Trial& trial : result.trials) {
        if (trial.misfit <= result.limit)
            fitting = fitting.including({trial.values[unknown], trial.values[unknown]});
    }
    std::optional<double> below;
    std::optional<double> above;
    for (const FitResult::Trial& trial : result.trials) {
        const double value = trial.values[unknown];
        if (value < fitting.low) below = std::max(value, below.value_or(value));
        if (value > fitting.high) above = std::min(value, above.value_or(value));
    }
    if (is_whole) return fitting;
    return {(fitting.low + below.value_or(fitting.low)) / 2,
            (fitting.high + above.value_or(fitting.high)) / 2};
}

void estimate(const Fit& fit, std::size_t unknown, FitResult& result) {
    const Setting& parameter = setting_of(fit, unknown);
    const Range searched = fit.unknowns[unknown].range;
    const Range range = range_that_fits(result, unknown, parameter.kind == Kind::Whole);
    const auto width = [&](Range of) {
        return is_searched_by_ratio(searched) ? logarithm(of.high / of.low) : of.high - of.low;
    };
    const bool is_decided = width(range) < undecided_share * width(searched);
    result.estimates.push_back({range, is_decided});
    if (!is_decided) {
        result.remarks.push_back("The data do not decide " + parameter.key + ": values from " +
                                 in_round_figures(range) +
                                 " fit as well. Match other metrics, or fit fewer parameters.");
        return;
    }
    for (const auto end : {&Range::low, &Range::high}) {
        if (range.*end == searched.*end && searched.*end != parameter.limits.*end)
            result.remarks.push_back("The values of " + parameter.key +
                                     " that fit may go on beyond " + exact(searched.*end) +
                                     ", where the search ended.");
    }
}

std::string why_nothing_fits(const Fit& fit, const FitResult& result) {
    const FitResult::Trial& best = result.best();
    const auto gap = [&](std::size_t metric) {
        return std::abs(best.means[metric] - result.recorded[metric]) /
               std::max(best.spreads[metric], 1e-3 * std::abs(result.recorded[metric]) + 1e-12);
    };
    std::size_t worst = 0;
    for (std::size_t metric = 0; metric < fit.metrics.size(); ++metric)
        worst = gap(metric) > gap(worst) ? metric : worst;
    return "No value fits. At the nearest, the model's " +
           fit.recording.model->metrics[fit.metrics[worst]].key + " is " +
           rounded(best.means[worst]) + " ± " + rounded(best.spreads[worst], 2) +
           " between seeds, and the recording's is " + rounded(result.recorded[worst]) +
           ". Search more widely or other parameters, or try another model.";
}

void remark_on_set_up(const Fit& fit, FitResult& result) {
    const Start& start = fit.model.start;
    const auto count = find_name(count_key, keys_of(start.model->parameters));
    const auto usual = static_cast<double>(fit.recording.model->tracks->usual_count());
    if (count && !start.model->has_turnover &&
        std::ranges::count(fit.unknowns, *count, &Fit::Unknown::parameter) == 0 &&
        std::abs(start.parameters[*count] - usual) > 0.1 * usual)
        result.remarks.push_back("The model has " + exact(start.parameters[*count]) +
                                 " agents and the recording " + exact(usual) +
                                 ", and most metrics depend on that. Set count to match.");
    if (std::ranges::count(result.best().spreads, 0) == std::ssize(fit.metrics))
        result.remarks.emplace_back(
            "The seed makes no difference to this model, so only what matches to about 0.2% counts "
            "as fitting.");
    if (fit.unknowns.size() > fit.metrics.size())
        result.remarks.emplace_back(
            "There are more parameters than metrics, so one can make up for another, and the best "
            "is only one of many.");
}

}  // namespace

void judge(const Fit& fit, FitResult& result) {
    if (result.fits) {
        for (std::size_t unknown = 0; unknown < fit.unknowns.size(); ++unknown)
            estimate(fit, unknown, result);
    } else {
        result.limit = chi_squared_quantile(0.95, fit.metrics.size());
        result.estimates.resize(fit.unknowns.size());
        result.remarks.push_back(why_nothing_fits(fit, result));
    }
    remark_on_set_up(fit, result);
}

std::string in_round_figures(Range range) {
    int digits = 3;
    while (digits < 6 && rounded(range.low, digits - 1) == rounded(range.high, digits - 1))
        ++digits;
    return rounded(range.low, digits) + " to " + rounded(range.high, digits);
}

Diagram diagram_of(const Fit& fit, const FitResult& result, std::size_t unknown) {
    const Range searched = fit.unknowns[unknown].range;
    Diagram diagram{.across = Diagram::Axis::of(setting_of(fit, unknown)),
                    .up = {.key = "misfit", .title = "Misfit"}};
    diagram.across.range = searched;
    diagram.across.is_logarithmic = is_searched_by_ratio(searched);
    diagram.curves = {{.style = Plot::Style::Singles, .label = "Does not fit"},
                      {.style = Plot::Style::Settled, .label = "Fits"},
                      {Plot::Style::Theory,
                       {{searched.low, result.limit}, {searched.high, result.limit}},
                       "Within the scatter of seeds"}};
    for (const FitResult::Trial& trial : result.trials) {
        if (!trial.means.empty())
            diagram.curves[result.fits && trial.misfit <= result.limit ? 1 : 0].points.push_back(
                {trial.values[unknown], trial.misfit});
    }
    std::erase_if(diagram.curves, [](const Plot::Curve& curve) { return curve.points.empty(); });
    return diagram;
}

ExperimentFile fitted_experiment(ExperimentFile model, const Fit& fit, const FitResult& result) {
    ExperimentFile fitted = default_experiment(fit.model.start.model);
    fitted.title = result.fits ? "Fitted to a recording" : "The nearest to a recording";
    fitted.view = std::move(model.view);
    Script script = fit.model;
    for (std::size_t unknown = 0; unknown < fit.unknowns.size(); ++unknown) {
        const double best = result.best().values[unknown];
        script.start.parameters[fit.unknowns[unknown].parameter] = best;
        hold_constant(script, fit.unknowns[unknown].parameter);
        const auto range = result.estimates[unknown].range;
        fitted.notes += "- `" + setting_of(fit, unknown).key + "` = " + exact(best) +
                        (range ? "; from " + in_round_figures(*range) + " fits as well.\n" : "\n");
    }
    for (const std::string& remark : result.remarks) fitted.notes += '\n' + remark + '\n';

    Start recording = fit.recording;
    recording.seed = script.start.seed;
    if (!recording.scene) recording.scene = script.start.scene;
    recording.parameters[index_of(time_step_key, recording.model->parameters)] =
        script.start.parameters[index_of(time_step_key, script.model().parameters)];
    fitted.set_comparison({{"Model", std::move(script)}, {"Recording", {std::move(recording)}}});
    return fitted;
}

}  // namespace throng
