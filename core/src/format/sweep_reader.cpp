#include "format/sweep_reader.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "format/reader_parts.hpp"
#include "model/statistics.hpp"

#include <array>
#include <cmath>

namespace throng {
namespace {

SweepAxis read_axis(const Field& field, const Model& model, SettingId parameter) {
    if (field.node().is_string())
        return field.checked([&] { return parse_axis(model, parameter, field.text()); });
    std::vector<double> values;
    for (const Field& item : field.one_or_more())
        values.push_back(item.value_of(model.parameters[parameter]));
    return field.checked([&] { return listed_axis(model, parameter, std::move(values)); });
}

void read_together(const Field& field, const Model& model, Sweep& sweep) {
    const std::vector<Field> items = field.items();
    const bool is_one_group = !items.empty() && !items.front().node().is_array();
    for (const Field& group : is_one_group ? std::vector{field} : items) {
        std::vector<SettingId> parameters;
        for (const Field& key : group.items())
            parameters.push_back(key.one_of(keys_of(model.parameters), "parameter"));
        group.checked([&] { move_together(model, sweep, parameters); });
    }
}

void read_length(const Section& section, Sweep& sweep) {
    const auto steps = section.find("steps");
    if (!steps) {
        sweep.seconds = section.require("seconds").number(Sweep::durations);
        return;
    }
    if (section.find("seconds")) steps->fail("give either this or `seconds`", Cause::Conflict);
    sweep.steps = steps->whole_number(0, limits::steps);
}

Sweep::Continuation read_continuation(const Field& field) {
    if (field.node().is_boolean())
        return field.is_false() ? Sweep::Continuation::None : Sweep::Continuation::Once;
    return static_cast<Sweep::Continuation>(field.one_of(Sweep::continuations, "way to continue"));
}

/// `width` is how many readings a row of this sweep has.
Results::Row read_row(const Field& row, std::span<const MetricId> columns, const Model& model,
                      std::size_t width, std::size_t runs) {
    const std::vector<Field> cells = row.items();
    const std::size_t values_end = 1 + columns.size();
    if (cells.size() < values_end || cells.size() > values_end + 2)
        row.fail(
            "a row must have a run's number, a value or nan for each of `metrics`, its steps, and "
            "perhaps a list of what drifts");
    Results::Row read{static_cast<std::size_t>(
        cells.front().whole_number(0, static_cast<std::int64_t>(runs) - 1))};
    Outcome& outcome = read.outcome;
    outcome.readings.resize(width);
    for (std::size_t column = 0; column < columns.size(); ++column) {
        constexpr double most = std::numeric_limits<double>::max();
        const Field& cell = cells[1 + column];
        if (!std::isnan(cell.node().value_or(0.0)))
            outcome.readings[columns[column]] = cell.number({-most, most});
    }
    if (cells.size() > values_end) outcome.steps = cells[values_end].whole_number(0, limits::steps);
    if (cells.size() > values_end + 1) {
        std::vector<MetricId>& drifting = outcome.drifting.emplace();
        for (const Field& key : cells.back().items())
            drifting.push_back(key.one_of(keys_of(model.metrics), "metric"));
    }
    return read;
}

}  // namespace

Sweep read_sweep(const Field& table, const Model& model) {
    static constexpr std::array<std::string_view, 11> keys{
        "vary",       "together",      "repeats",  "seconds", "steps", "average_last",
        "statistics", "until_settled", "continue", "metric",  "curves"};
    const Section section(table, keys);
    const Names parameters = keys_of(model.parameters);
    const Section varied(section.require("vary"), parameters);

    Sweep sweep{.has_statistics = section.is_on("statistics"),
                .as_curves = section.is_on("curves")};
    read_length(section, sweep);
    for (const auto& [id, field] : varied.entries())
        sweep.axes.push_back(read_axis(field, model, id));
    if (const auto together = section.find("together")) read_together(*together, model, sweep);
    if (const auto repeats = section.find("repeats"))
        sweep.repeats = static_cast<std::size_t>(repeats->whole_number(1, limits::sweep_runs));
    if (const auto last = section.find("average_last"))
        sweep.average_last = last->number(Sweep::durations);
    if (const auto limit = section.find("until_settled"))
        sweep.until_settled = limit->number(Sweep::durations);
    if (const auto way = section.find("continue")) sweep.continuation = read_continuation(*way);
    if (const auto metric = section.find("metric")) {
        const std::vector<Metric> all = with_statistics(model);
        const auto found = find_name(metric->text(), keys_of(all));
        choose_metric(model, sweep,
                      found ? *found : metric->one_of(keys_of(model.metrics), "metric"));
    }
    try {
        check_sweep(model, sweep);
    } catch (const InputError& error) {
        throw error.in(table.place());
    }
    return sweep;
}

std::shared_ptr<const Results> read_results(const Field& table, const Model& model,
                                            Warnings& warnings) {
    static constexpr std::array<std::string_view, 4> keys{"experiment", "revision", "metrics",
                                                          "rows"};
    const Section section(table, keys);
    const Field inner = section.require("experiment");
    ExperimentFile swept = read_inner_experiment(inner, warnings);
    if (swept.model() != model || !swept.sweep || swept.results)
        inner.fail("must be of the same model, with a sweep and no results of its own");
    const std::size_t runs = swept.sweep->run_count();
    const std::vector<Metric> metrics = metrics_of(model, *swept.sweep);

    Results results{
        .swept = as_inner_experiment(std::move(swept)),
        .revision = static_cast<int>(
            section.require("revision").whole_number(0, std::numeric_limits<int>::max()))};
    std::vector<MetricId> columns;
    for (const Field& key : section.require("metrics").items())
        columns.push_back(key.one_of(keys_of(metrics), "metric"));
    for (const Field& row : section.require("rows").items()) {
        Results::Row read = read_row(row, columns, model, metrics.size(), runs);
        if (!results.rows.empty() && read.run <= results.rows.back().run)
            row.fail("the rows must be in order of run, each once");
        results.rows.push_back(std::move(read));
    }
    return std::make_shared<const Results>(std::move(results));
}

}  // namespace throng
