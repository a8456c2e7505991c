#include "run/portrait.hpp"

#include "run/event_marks.hpp"

#include <algorithm>
#include <set>

namespace throng {
namespace {

std::string differences_of(const Run& run, std::span<const WatchedRun> all) {
    const std::vector<Setting>& parameters = run.script().model().parameters;
    std::string text;
    for (SettingId id = 0; id < parameters.size(); ++id) {
        const double value = run.parameters()[id];
        const auto agrees = [&](const WatchedRun& other) {
            return other.run.parameters()[id] == value;
        };
        if (std::ranges::all_of(all, agrees) || why_moot(run.script().start, id)) continue;
        text += (text.empty() ? "" : ", ") + std::string(parameters[id].label) + ' ' +
                readable(parameters[id], value);
    }
    return text;
}

void hide_theory(Frame& frame) {
    frame.caption = frame.caption_without_theory.value_or(frame.caption);
    const auto is_theory = [](const Layer& layer) { return layer.role == Layer::Role::Theory; };
    std::erase_if(frame.layers, is_theory);
    if (frame.inset) std::erase_if(frame.inset->layers, is_theory);
}

/// Each comes once, with the letters of its runs unless they all have it.
std::vector<Plot::Mark> shared_marks(std::span<const std::vector<Plot::Mark>> each_runs) {
    std::vector<std::set<Plot::Mark>> sets;
    for (const auto& marks : each_runs) sets.emplace_back(marks.begin(), marks.end());

    std::vector<Plot::Mark> all;
    for (RunId run = 0; run < each_runs.size(); ++run) {
        for (const Plot::Mark& mark : each_runs[run]) {
            std::vector<std::string> holders;
            for (RunId other = 0; other < sets.size(); ++other) {
                if (sets[other].contains(mark)) holders.emplace_back(run_letters.at(other));
            }
            if (holders.front() != run_letters.at(run)) continue;
            all.push_back(mark);
            if (holders.size() < sets.size())
                all.back().description +=
                    " in " + holders.front() + (holders.size() > 1 ? " and " + holders.back() : "");
        }
    }
    std::ranges::stable_sort(all, {}, &Plot::Mark::place);
    return all;
}

Plot::Panel shared_panel(std::span<const Plot> plots, std::span<const WatchedRun> runs,
                         std::size_t index) {
    Plot::Panel shared{.chart = plots.front().panels[index].chart};
    std::vector<std::vector<Plot::Mark>> marks;
    for (RunId run = 0; run < plots.size(); ++run) {
        const Plot::Panel& panel = plots[run].panels[index];
        marks.push_back(panel.marks);
        shared.complete = shared.complete && panel.complete;
        if (const auto across = panel.across)
            shared.across = shared.across.value_or(*across).including(*across);

        const std::string letter(run_letters.at(run));
        for (Plot::Curve curve : panel.curves) {
            const auto has_it = [&](const Plot& plot) {
                return std::ranges::count(plot.panels[index].curves, curve) > 0;
            };
            const bool is_theory = curve.style == Plot::Style::Theory;
            if (is_theory && std::ranges::all_of(plots, has_it)) {
                if (run == 0) shared.curves.push_back(std::move(curve));
                continue;
            }
            const std::string name =
                runs[run].label.empty() ? letter : letter + ": " + excerpt(runs[run].label);
            curve.label = is_theory ? curve.label + " for " + letter : name;
            curve.key += '_' + canonical(letter);
            curve.tone = run_tone(run);
            shared.curves.push_back(std::move(curve));
        }
    }
    shared.marks = shared_marks(marks);
    return shared;
}

}  // namespace

std::vector<Pane> panes_of(const Session& session, const Values& view_settings,
                           std::optional<AgentId> selected) {
    std::vector<Pane> panes;
    for (const WatchedRun& each : session.runs()) {
        const Simulation& simulation = each.run.simulation();
        Pane pane{simulation.draw(view_settings, each.past), excerpt(each.label),
                  differences_of(each.run, session.runs())};
        if (session.theory() == Theory::Hidden) hide_theory(pane.frame);
        if (selected) pane.why = simulation.explain(*selected, pane.frame);
        if (pane.why) pane.frame.focus = pane.why->position;
        panes.push_back(std::move(pane));
    }
    // On one stage, the runs are drawn to one scale.
    Rect stage = panes.front().frame.stage;
    for (const Pane& pane : panes) stage = stage.including(pane.frame.stage);
    for (Pane& pane : panes) pane.frame.stage = stage;
    return panes;
}

Plot plot_of(const Session& session, Present present, const std::stop_token& stop) {
    std::vector<Plot> plots;
    std::vector<std::vector<Plot::Mark>> events;
    for (const WatchedRun& each : session.runs()) {
        const auto readings = present == Present::Measured
                                  ? read_probes(each.run.simulation(), each.history.probes(), stop)
                                  : std::nullopt;
        plots.push_back(plot_of(session.charts(), each.history, each.run,
                                readings.value_or(std::vector<Reading>()), session.theory()));
        events.push_back(plots.back().events);
    }
    if (plots.size() == 1) return std::move(plots.front());

    Plot shared{.events = shared_marks(events),
                .colours = run_colours,
                .runs = plots.size(),
                .now = plots.front().now,
                .latest = plots.front().latest};
    for (std::size_t index = 0; index < session.charts().size(); ++index)
        shared.panels.push_back(shared_panel(plots, session.runs(), index));
    return shared;
}

}  // namespace throng
