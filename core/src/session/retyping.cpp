#include "session/retyping.hpp"

#include "experiment/script_validator.hpp"
#include "model/chart_catalogue.hpp"
#include "session/session.hpp"

#include <algorithm>

namespace throng {
namespace {

template <class Declaration>
std::optional<std::size_t> namesake_of(const Declaration& old,
                                       const std::vector<Declaration>& all) {
    const auto found = std::ranges::find(all, old.key, &Declaration::key);
    return found != all.end() ? std::optional<std::size_t>(found - all.begin()) : std::nullopt;
}

template <class Declaration>
std::vector<std::size_t> namesakes_of(std::span<const std::size_t> chosen,
                                      const std::vector<Declaration>& old,
                                      const std::vector<Declaration>& all) {
    std::vector<std::size_t> kept;
    for (const std::size_t id : chosen) {
        if (const auto same = namesake_of(old[id], all)) kept.push_back(*same);
    }
    return kept;
}

Values carried_values(const Values& values, const std::vector<Setting>& old,
                      const std::vector<Setting>& all, Warnings& warnings) {
    Values carried = initial_values(all);
    for (SettingId id = 0; id < old.size(); ++id) {
        const auto same = namesake_of(old[id], all);
        if (!same || all[*same].initial != old[id].initial) continue;
        if (allows(all[*same], values[id])) {
            carried[*same] = values[id];
        } else {
            warnings.push_back(old[id].key + " can no longer be " + spell(old[id], values[id]) +
                               ", and is now " + spell(all[*same], carried[*same]) + '.');
        }
    }
    return carried;
}

std::shared_ptr<const ListedAgents> carried_agents(const Start& start, const Model& model,
                                                   Warnings& warnings) {
    if (!start.agents) return nullptr;
    auto agents = std::make_shared<ListedAgents>(start.agents->size(),
                                                 ListedAgent(model.agent_fields.size()));
    for (std::size_t field = 0; field < start.model->agent_fields.size(); ++field) {
        const FieldSpec& old = start.model->agent_fields[field];
        const auto same = namesake_of(old, model.agent_fields);
        if (same && model.agent_fields[*same].kind == old.kind) {
            for (std::size_t id = 0; id < agents->size(); ++id)
                (*agents)[id][*same] = (*start.agents)[id][field];
        } else if (std::ranges::any_of(*start.agents, [&](const ListedAgent& agent) {
                       return agent[field] != FieldValue();
                   })) {
            warnings.push_back("The listed agents' values of " + old.key +
                               " have gone with that state. Undo brings them back.");
        }
    }
    return agents;
}

void carry_view(View& view, const Model& old, const Model& model, Warnings& warnings) {
    view.settings = carried_values(view.settings, old.view_settings, model.view_settings, warnings);
    view.pinned = namesakes_of(view.pinned, old.parameters, model.parameters);
    view.muted = namesakes_of(view.muted, old.ailments, model.ailments);
    view.charts = namesakes_of(view.charts, all_charts(old), all_charts(model));
    // Whoever has just written a measure wants to see it.
    constexpr std::size_t most_offered = 4;
    for (MetricId id = 0; id < model.metrics.size() && view.charts.size() < most_offered; ++id) {
        if (!model.metrics[id].is_theory && !namesake_of(model.metrics[id], old.metrics))
            view.charts.push_back(id);
    }
}

std::optional<Sweep> carried_sweep(Sweep sweep, const Model& old, const Model& model) {
    for (SweepAxis& axis : sweep.axes) {
        const auto same = namesake_of(old.parameters[axis.parameter], model.parameters);
        if (!same || !std::ranges::all_of(axis.values, [&](double value) {
                return allows(model.parameters[*same], value);
            }))
            return std::nullopt;
        axis.parameter = *same;
    }
    sweep.metric =
        namesake_of(metrics_of(old, sweep)[sweep.metric], metrics_of(model, sweep)).value_or(0);
    try {
        check_sweep(model, sweep);
    } catch (const InputError&) {
        return std::nullopt;
    }
    return sweep;
}

/// A file whose `[personal]` fits no scene would not open, and so could not be saved.
void require_dealt_sliders(const ExperimentFile& experiment, const Model& old) {
    const Lesson& lesson = experiment.lesson;
    const auto scenes = scenes_of(experiment, lesson.pages);
    for (const Personal::Varied& varied : lesson.personal.varied) {
        const auto is_in = [&](const Model& model) {
            return find_name(varied.key, keys_of(model.parameters)).has_value();
        };
        try {
            if (is_in(old) || is_in(experiment.model())) check_varied(varied, scenes);
        } catch (const InputError&) {
            throw InputError(Cause::Conflict,
                             "each student gets their own " + varied.key +
                                 ", so the text needs that slider, with room for " +
                                 excerpt(varied.values));
        }
    }
}

}  // namespace

std::vector<RunId> runs_to_retype(std::span<const Variant> comparison, RunId edited, bool alone) {
    edited = std::min(edited, comparison.size() - 1);
    std::vector<RunId> runs;
    for (RunId run = 0; run < comparison.size(); ++run) {
        if (alone ? run == edited
                  : comparison[run].script.model() == comparison[edited].script.model())
            runs.push_back(run);
    }
    return runs;
}

ExperimentFile retyped(ExperimentFile experiment, std::span<const RunId> runs,
                       const SharedModel& model, Warnings& warnings) {
    const SharedModel old = experiment.script.start.model;
    const Step now = experiment.saved.value_or(Saved()).step;
    if (std::ranges::any_of(experiment.comparison(), [now](const Variant& run) {
            return !run.script.events.empty() && run.script.events.back().step > now;
        }))
        warnings.emplace_back(
            "The events that were still to come have gone, as at any restart. Undo brings them "
            "back.");
    Comparison comparison = restarted(experiment.comparison(), now);
    for (const RunId run : runs) {
        Start& start = comparison.at(run).script.start;
        start.parameters =
            carried_values(start.parameters, start.model->parameters, model->parameters, warnings);
        start.agents = carried_agents(start, *model, warnings);
        start.model = model;
    }
    // Runs that now share a text must share their agents.
    comparison = restarted(std::move(comparison), 0);
    for (const Variant& variant : comparison) check_script(variant.script);
    experiment.set_comparison(std::move(comparison));
    experiment.saved.reset();
    experiment.draft.reset();
    if (experiment.model() == *old) return experiment;

    require_dealt_sliders(experiment, *old);
    carry_view(experiment.view, *old, *model, warnings);
    if (const auto sweep = experiment.sweep) {
        experiment.sweep = carried_sweep(*sweep, *old, *model);
        if (!experiment.sweep)
            warnings.emplace_back(
                "The sweep no longer fits, and has been taken out. Undo brings it back.");
    }
    if (std::exchange(experiment.results, nullptr))
        warnings.emplace_back(
            "The sweep's results were of the old text, and have been taken out. Undo brings them "
            "back.");
    return experiment;
}

}  // namespace throng
