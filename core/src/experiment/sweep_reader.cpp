#include "experiment/sweep_reader.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"

#include <array>

namespace throng {
namespace {

SweepAxis read_axis(const Field& field, const Model& model, SettingId parameter) {
    std::vector<double> values;
    if (!field.node().is_string()) {
        for (const Field& item : field.node().is_array() ? field.items() : std::vector{field})
            values.push_back(item.value_of(model.parameters[parameter]));
    }
    try {
        return field.node().is_string() ? parse_axis(model, parameter, field.text())
                                        : listed_axis(model, parameter, std::move(values));
    } catch (const InputError& error) {
        field.fail(error.what());
    }
}

}  // namespace

Sweep read_sweep(const Field& table, const Model& model) {
    static constexpr std::array<std::string_view, 5> keys{"vary", "repeats", "seconds",
                                                          "average_last", "metric"};
    const Section section(table, keys);
    const Names parameters = keys_of(model.parameters);
    const Section varied(section.require("vary"), parameters);

    Sweep sweep{.seconds = section.require("seconds").number(Sweep::durations)};
    for (const auto& [id, field] : varied.entries())
        sweep.axes.push_back(read_axis(field, model, id));
    if (const auto repeats = section.find("repeats"))
        sweep.repeats = repeats->whole_number(1, limits::sweep_runs);
    if (const auto last = section.find("average_last"))
        sweep.average_last = last->number(Sweep::durations);
    if (const auto metric = section.find("metric"))
        sweep.metric = metric->one_of(keys_of(model.metrics), "metric");
    try {
        check_sweep(model, sweep);
    } catch (const InputError& error) {
        throw InputError(table.place() + error.what());
    }
    return sweep;
}

}  // namespace throng
