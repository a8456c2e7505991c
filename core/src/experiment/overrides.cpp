#include "experiment/overrides.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "experiment/roster.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

namespace throng {
namespace {

SetParameter parse_assignment(std::string_view assignment, const Start& start) {
    const auto refuse = [&](const std::string& problem) {
        return InputError("--set " + excerpt(assignment) + ": " + problem);
    };
    const auto [id, text] = split_assignment("--set", assignment, *start.model);
    const Setting& parameter = start.model->parameters[id];
    const auto value = parse_value(parameter, text);
    if (!value) throw refuse(refusal(parameter, text));
    if (start.agents && parameter.effect == Effect::Placement && *value != start.parameters[id]) {
        throw refuse("this would have no effect, because the experiment lists its agents");
    }
    return {id, *value};
}

}  // namespace

std::optional<Step> first_change_to(SettingId parameter, std::span<const Event> events) {
    for (const Event& event : events) {
        const auto* const set = std::get_if<SetParameter>(&event.change);
        if (set != nullptr && set->parameter == parameter) return event.step;
    }
    return std::nullopt;
}

Assignment split_assignment(std::string_view flag, std::string_view text, const Model& model) {
    const auto refuse = [&](const std::string& problem) {
        return InputError(std::string(flag) + ' ' + excerpt(text) + ": " + problem);
    };
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) throw refuse("write KEY=VALUE");
    const std::string_view key = text.substr(0, equals);
    std::string_view value = trimmed(text.substr(equals + 1));
    if (value.size() > 1 && value.starts_with('"') && value.ends_with('"'))
        value = value.substr(1, value.size() - 2);

    const Names keys = keys_of(model.parameters);
    if (const auto id = find_name(key, keys)) return {*id, value};
    if (canonical(key) == "seed")
        throw refuse(flag == "--set" ? "the seed is set with --seed"
                                     : "seeds are varied with --seed and --repeats");
    if (find_name(key, keys_of(model.view_settings)))
        throw refuse("this is a view setting, not a parameter");
    throw refuse("unknown parameter" + suggestion(key, keys));
}

std::uint64_t parse_seed(std::string_view text) {
    const auto seed = parse_whole_number(text);
    if (!seed || *seed < 0) {
        throw InputError("seed " + in_quotes(text) + ": must be a whole number from 0 to " +
                         grouped(limits::seed));
    }
    return *seed;
}

Warnings change_start(Experiment& experiment, const Start& start) {
    Warnings warnings;
    Lineup lineup = experiment.lineup();
    for (RunId run = 0; run < lineup.size(); ++run) {
        Start& own = lineup[run].script.start;
        own.seed = start.seed;
        for (SettingId id = 0; id < start.parameters.size(); ++id) {
            const double old = experiment.script.start.parameters[id];
            if (own.parameters[id] == old) {
                own.parameters[id] = start.parameters[id];
            } else if (start.parameters[id] != old) {
                warnings.push_back(std::string(start.model->parameters[id].key) + " leaves run " +
                                   std::string(run_letters.at(run)) + " with its own value");
            }
        }
        check_script(lineup[run].script);
    }

    // The saved hash belongs to the old start.
    if (experiment.saved && start != experiment.script.start) {
        experiment.saved = Saved{.step = experiment.saved->step, .revision = start.model->revision};
    }
    experiment.set_lineup(std::move(lineup));
    return warnings;
}

Warnings apply_overrides(const Overrides& overrides, Experiment& experiment) {
    Warnings warnings;
    Start start = experiment.script.start;
    if (overrides.seed) start.seed = parse_seed(*overrides.seed);
    for (const std::string& assignment : overrides.assignments) {
        const auto [parameter, value] = parse_assignment(assignment, start);
        start.parameters[parameter] = value;
        if (const auto step = first_change_to(parameter, experiment.script.events)) {
            warnings.push_back("--set " + excerpt(assignment) + " holds only until step " +
                               std::to_string(*step) + ", where a recorded event overrides it");
        }
    }
    for (SettingId id = 0; id < start.parameters.size(); ++id) {
        const auto reason = why_moot(start, id);
        if (reason && start.parameters[id] != experiment.script.start.parameters[id])
            warnings.push_back("--set " + std::string(start.model->parameters[id].key) +
                               " has no effect, because " + std::string(*reason));
    }
    for (const std::string& warning : change_start(experiment, start))
        warnings.push_back("--set " + warning);
    return warnings;
}

}  // namespace throng
