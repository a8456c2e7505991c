#include "experiment/sweep.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "model/statistics.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace throng {
namespace {

void check_run_count(double runs) {
    if (runs > limits::sweep_runs) {
        throw InputError(Cause::OverLimit, "this would be " + rounded(runs) +
                                               " runs, and the limit is " +
                                               grouped(limits::sweep_runs));
    }
}

double value_in(const Setting& setting, std::string_view text) {
    const auto value = parse_value(setting, trimmed(text));
    if (!value)
        throw InputError(Cause::BadValue, in_quotes(trimmed(text)) + ' ' + refusal(setting, text));
    return *value;
}

/// How many decimal places it takes to write.
int places_of(double number) {
    constexpr int most_places = 30;
    int places = 0;
    while (places < most_places && parse_number(fixed(number, places)) != number) ++places;
    return places;
}

/// Rounded to the places that were typed, so that three steps of 0.1 come to 0.3.
std::vector<double> values_along(SweepAxis::Stride stride) {
    const double steps = std::floor((stride.to - stride.from) / stride.step + 1e-9);
    check_run_count(steps + 1);
    const int places = std::max(places_of(stride.from), places_of(stride.step));
    std::vector<double> values(static_cast<std::size_t>(steps) + 1);
    for (std::size_t index = 0; index < values.size(); ++index) {
        const double value = stride.from + static_cast<double>(index) * stride.step;
        values[index] = parse_number(fixed(value, places)).value_or(value) + 0.0;
    }
    return values;
}

SweepAxis::Stride parse_stride(const Setting& setting, std::span<const std::string_view> parts) {
    if (setting.kind == Kind::Choice || setting.kind == Kind::Switch)
        throw InputError(Cause::BadValue,
                         "list its values with commas, from " + allowed_values(setting));
    if (parts.size() != 3)
        throw InputError(Cause::BadValue,
                         "a range needs a first value, a last and a step, as in 0:1:0.1");
    const double from = value_in(setting, parts[0]);
    const double to = value_in(setting, parts[1]);
    const auto step = parse_number(parts[2]);
    if (!step || !std::isfinite(*step) || *step == 0)
        throw InputError(Cause::BadValue,
                         "the step must be a number other than 0" + comma_advice(parts[2]));
    if (from != to && (to > from) != (*step > 0))
        throw InputError(Cause::BadValue, "a step of " + exact(*step) + " never gets from " +
                                              exact(from) + " to " + exact(to));
    return {from, to, *step};
}

bool can_continue_along(const Model& model, std::span<const SweepAxis> axes) {
    return std::ranges::all_of(
        axes, [&](const SweepAxis& axis) { return acts_live(model.parameters[axis.parameter]); });
}

void check_axes(const Model& model, const Sweep& sweep) {
    if (sweep.axes.empty()) throw InputError(Cause::Missing, "the sweep varies nothing");
    const auto key_of = [&](const SweepAxis& axis) { return model.parameters[axis.parameter].key; };
    std::set<SettingId> varied;
    auto runs = static_cast<double>(sweep.repeats * sweep.passes());
    for (const std::size_t dimension : sweep.dimensions()) {
        const SweepAxis& leader = sweep.axes[dimension];
        runs *= static_cast<double>(leader.values.size());
        for (const SweepAxis& axis : sweep.together_with(dimension)) {
            if (!varied.insert(axis.parameter).second)
                throw InputError(Cause::Conflict, key_of(axis) + " is varied twice");
            if (axis.values.size() != leader.values.size())
                throw InputError(Cause::Conflict, key_of(leader) + " has " +
                                                      std::to_string(leader.values.size()) +
                                                      " values and " + key_of(axis) + " has " +
                                                      std::to_string(axis.values.size()) +
                                                      ", so they cannot move together");
        }
    }
    check_run_count(runs);
    const auto along = sweep.together_with(axis_across(model, sweep));
    if (sweep.continuation != Sweep::Continuation::None && !can_continue_along(model, along))
        throw InputError(Cause::Conflict, "changing " + key_of(along.front()) +
                                              (along.size() > 1 ? " and what moves with it" : "") +
                                              " restarts the run, so no state can be carried on");
}

void check_times(const Sweep& sweep) {
    if (sweep.has_statistics && sweep.average_last == 0)
        throw InputError(Cause::Missing, "statistics need a time to average over");
    if (!sweep.steps && sweep.average_last > sweep.seconds)
        throw InputError(Cause::Conflict, "a run of " + exact(sweep.seconds) + " s has no last " +
                                              exact(sweep.average_last) + " s to average");
}

}  // namespace

std::vector<std::size_t> Sweep::dimensions() const {
    std::vector<std::size_t> leaders;
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        if (!axes[axis].follows) leaders.push_back(axis);
    }
    return leaders;
}

std::span<const SweepAxis> Sweep::together_with(std::size_t dimension) const {
    std::size_t end = dimension + 1;
    while (end < axes.size() && axes[end].follows) ++end;
    return std::span(axes).subspan(dimension, end - dimension);
}

std::size_t Sweep::run_count() const {
    std::size_t count = repeats * passes();
    for (const std::size_t axis : dimensions()) count *= axes[axis].values.size();
    return count;
}

SweepAxis listed_axis(const Model& model, SettingId parameter, std::vector<double> values) {
    const Setting& setting = model.parameters[parameter];
    if (values.empty()) throw InputError(Cause::Missing, "there are no values");
    check_run_count(static_cast<double>(values.size()));
    for (const double value : values) require_allowed(setting, value);
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end())
        throw InputError(Cause::BadValue, spell(setting, *twice) +
                                              " comes twice; repeats run a value from more seeds");
    return {parameter, std::move(values)};
}

SweepAxis parse_axis(const Model& model, SettingId parameter, std::string_view text) {
    const Setting& setting = model.parameters[parameter];
    std::string range(trimmed(text));
    if (range.empty()) throw InputError(Cause::Missing, "there are no values");
    for (const std::string_view word : {" to ", " by "}) {
        if (const std::size_t at = range.find(word); at != std::string::npos)
            range.replace(at, word.size(), ":");
    }
    if (const Names parts = split(range, ':'); parts.size() > 1) {
        const SweepAxis::Stride stride = parse_stride(setting, parts);
        SweepAxis axis = listed_axis(model, parameter, values_along(stride));
        axis.stride = stride;
        return axis;
    }
    std::vector<double> values;
    for (const std::string_view part : split(text, ',')) values.push_back(value_in(setting, part));
    return listed_axis(model, parameter, std::move(values));
}

std::string spell_axis(const Model& model, const SweepAxis& axis) {
    if (const auto stride = axis.stride)
        return exact(stride->from) + " to " + exact(stride->to) + " by " + exact(stride->step);
    std::string text;
    for (const double value : axis.values)
        append_item(text, spell(model.parameters[axis.parameter], value));
    return text;
}

void move_together(const Model& model, Sweep& sweep, std::span<const SettingId> parameters) {
    if (parameters.size() < 2)
        throw InputError(Cause::Missing, "it takes two parameters or more to move together");
    std::vector<SweepAxis>& axes = sweep.axes;
    const auto place_of = [&](SettingId id) {
        return std::ranges::find(axes, id, &SweepAxis::parameter);
    };
    for (const SettingId id : parameters) {
        const auto axis = place_of(id);
        const std::string& key = model.parameters[id].key;
        if (axis == axes.end()) throw InputError(Cause::Missing, key + " is not varied");
        if (std::ranges::count(parameters, id) > 1 || axis->follows ||
            sweep.together_with(axis - axes.begin()).size() > 1)
            throw InputError(Cause::Conflict, key + " is named twice");
    }
    const auto is_among = [&](const SweepAxis& axis) {
        return std::ranges::count(parameters, axis.parameter) > 0;
    };
    const auto leader = std::ranges::find_if(axes, is_among);
    for (SweepAxis& axis :
         std::span(leader + 1, std::stable_partition(leader, axes.end(), is_among)))
        axis.follows = true;
}

std::vector<Metric> metrics_of(const Model& model, const Sweep& sweep) {
    return sweep.has_statistics ? with_statistics(model) : model.metrics;
}

void choose_metric(const Model& model, Sweep& sweep, MetricId metric) {
    sweep.metric = metric;
    sweep.has_statistics = sweep.has_statistics || metric >= model.metrics.size();
}

std::size_t axis_across(const Model& model, const Sweep& sweep) {
    if (sweep.continuation == Sweep::Continuation::None) return 0;
    for (const std::size_t dimension : sweep.dimensions()) {
        if (can_continue_along(model, sweep.together_with(dimension))) return dimension;
    }
    return 0;
}

std::vector<std::string> columns_of(const Model& model, const Sweep& sweep) {
    std::vector<std::string> keys{"run", "seed"};
    for (const SweepAxis& axis : sweep.axes) keys.push_back(model.parameters[axis.parameter].key);
    if (sweep.continuation != Sweep::Continuation::None) keys.emplace_back("direction");
    for (const Metric& metric : metrics_of(model, sweep)) keys.push_back(metric.key);
    if (sweep.until_settled) keys.emplace_back("steps");
    keys.insert(keys.end(), {"settled", "drifting", "sweep_runs", "sweep_id"});
    return keys;
}

void check_sweep(const Model& model, const Sweep& sweep) {
    if (model.metrics.empty())
        throw InputError(Cause::Missing,
                         "a sweep needs something to measure, and this model has no metric");
    check_axes(model, sweep);
    check_times(sweep);
    std::vector<std::string> keys = columns_of(model, sweep);
    std::ranges::sort(keys);
    if (const auto twice = std::ranges::adjacent_find(keys); model.source && twice != keys.end())
        throw InputError(Cause::Conflict,
                         "two columns would both be called " + *twice + "; rename it in the rules");
}

}  // namespace throng
