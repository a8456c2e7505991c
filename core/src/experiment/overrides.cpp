#include "experiment/overrides.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "experiment/roster.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <iterator>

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

/// Its value at the start, and each change to it.
std::vector<Event> course_of(SettingId parameter, const Script& script) {
    std::vector<Event> course{{0, SetParameter{parameter, script.start.parameters[parameter]}}};
    std::ranges::copy_if(script.events, std::back_inserter(course),
                         [&](const Event& event) { return sets(event, parameter); });
    return course;
}

void replace_runs(Experiment& experiment, Lineup lineup) {
    for (const Variant& variant : lineup) check_script(variant.script);
    // The saved hash belongs to the old runs.
    if (experiment.saved && lineup != experiment.lineup())
        experiment.saved =
            Saved{.step = experiment.saved->step, .revision = experiment.model().revision};
    experiment.set_lineup(std::move(lineup));
}

}  // namespace

RunId run_meant(const Overrides& overrides, const Experiment& experiment) {
    if (!overrides.run) return 0;
    const auto letters = std::span(run_letters).first(experiment.variants.size() + 1);
    if (const auto run = find_name(*overrides.run, letters)) return *run;
    throw InputError("--run " + excerpt(*overrides.run) + ": there is no such choice" +
                     suggestion(*overrides.run, letters));
}

bool compares(const Experiment& experiment, SettingId parameter, const Overrides& overrides,
              const std::string& request) {
    const bool differ = std::ranges::any_of(experiment.variants, [&](const Variant& variant) {
        return course_of(parameter, variant.script) != course_of(parameter, experiment.script);
    });
    if (!differ || overrides.run) return differ;
    throw InputError(request + ": the experiment compares runs that differ in " +
                     std::string(experiment.model().parameters[parameter].key) +
                     ". Which is meant? Add --run " +
                     either(std::span(run_letters).first(experiment.variants.size() + 1)));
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

void change_start(Experiment& experiment, const Start& start) {
    Lineup lineup = experiment.lineup();
    for (Variant& variant : lineup) {
        Start& own = variant.script.start;
        own.seed = start.seed;
        for (SettingId id = 0; id < start.parameters.size(); ++id) {
            if (own.parameters[id] == experiment.script.start.parameters[id])
                own.parameters[id] = start.parameters[id];
        }
    }
    replace_runs(experiment, std::move(lineup));
}

Warnings apply_overrides(const Overrides& overrides, Experiment& experiment) {
    const RunId meant = run_meant(overrides, experiment);
    Lineup lineup = experiment.lineup();
    const Start before = lineup[meant].script.start;
    for (Variant& variant : lineup)
        variant.script.start.seed = overrides.seed ? parse_seed(*overrides.seed) : before.seed;
    for (const std::string& assignment : overrides.assignments) {
        const auto [parameter, value] = parse_assignment(assignment, before);
        const bool in_one =
            compares(experiment, parameter, overrides, "--set " + excerpt(assignment));
        for (RunId run = 0; run < lineup.size(); ++run) {
            if (in_one && run != meant) continue;
            lineup[run].script.start.parameters[parameter] = value;
            hold_constant(lineup[run].script, parameter);
        }
    }

    Warnings warnings;
    const Start& start = lineup[meant].script.start;
    for (SettingId id = 0; id < start.parameters.size(); ++id) {
        const auto reason =
            start.parameters[id] != before.parameters[id] ? why_moot(start, id) : std::nullopt;
        if (reason)
            warnings.push_back("--set " + std::string(start.model->parameters[id].key) +
                               " has no effect, because " + std::string(*reason));
    }
    replace_runs(experiment, std::move(lineup));
    if (overrides.reveal) experiment.lesson.hide_answers = false;
    return warnings;
}

}  // namespace throng
