#include "session/session_view.hpp"

#include "model/chart_catalogue.hpp"
#include "model/counterparts.hpp"
#include "plot/event_marks.hpp"
#include "plot/population.hpp"
#include "plot/spatial_panel.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <set>

namespace throng {
namespace {

std::string differences_of(const Replay& run, std::span<const WatchedRun> all) {
    if (all.size() == 1) return {};
    const Model& model = run.script().model();
    const std::vector<Setting>& parameters = model.parameters;
    const bool are_alike = std::ranges::all_of(
        all, [&](const WatchedRun& other) { return other.run.script().model() == model; });
    std::string text = are_alike ? "" : model.title;
    for (SettingId id = 0; id < parameters.size(); ++id) {
        const double value = run.parameters()[id];
        const auto agrees = [&](const WatchedRun& other) {
            const auto same = same_parameter(model, id, other.run.script().model());
            return !same || other.run.parameters()[*same] == value;
        };
        if (std::ranges::all_of(all, agrees) || why_unused(run.script().start, id)) continue;
        append_item(text, parameters[id].label + ' ' + readable(parameters[id], value));
    }
    const auto open_exits = [](const Replay& of) {
        const auto scene = of.simulation().scene();
        return scene ? std::ranges::count(scene->all(FeatureKind::Exit), false, &Feature::is_shut)
                     : 0;
    };
    const auto exits = open_exits(run);
    if (!model.features.empty() && std::ranges::any_of(all, [&](const WatchedRun& other) {
            return other.run.simulation().scene() && open_exits(other.run) != exits;
        }))
        append_item(text, std::to_string(exits) + (exits == 1 ? " exit" : " exits"));
    return text;
}

bool share_ground(const Replay& a, const Replay& b) {
    const auto scene = a.simulation().scene();
    return a.script().model() == b.script().model() ||
           (scene && !scene->features().empty() && same_value(scene, b.simulation().scene()));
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

/// Each run's panel for a chart of the first's, which is empty if its model has no such chart.
std::vector<Plot::Panel> panels_of(ChartId chart, std::span<const Plot> plots,
                                   std::span<const WatchedRun> runs) {
    std::vector<Plot::Panel> panels(plots.size());
    for (RunId run = 0; run < plots.size(); ++run) {
        const auto same =
            same_chart(runs[0].run.script().model(), chart, runs[run].run.script().model());
        if (same) panels[run] = *std::ranges::find(plots[run].panels, *same, &Plot::Panel::chart);
    }
    return panels;
}

/// Fills in the panels that show the agents as they are now.
void add_populations(const Session& session, std::span<Plot> plots, const std::stop_token& stop) {
    const Model& first = session.run().script().model();
    for (const ChartId chart : session.charts()) {
        if (!chart_of(first, chart).is_of_population()) continue;
        std::vector<Charted> runs;
        std::vector<Plot*> homes;
        for (RunId id = 0; id < plots.size(); ++id) {
            const auto same = same_chart(first, chart, session.run(id).script().model());
            if (!same) continue;
            runs.push_back({session.run(id), *same});
            homes.push_back(&plots[id]);
        }
        auto home = homes.begin();
        for (Plot::Panel& panel : population_panels(runs, session.theory(),
                                                    session.runs().front().history.detail(), stop))
            *std::ranges::find((*home++)->panels, panel.chart, &Plot::Panel::chart) =
                std::move(panel);
    }
}

void add_spatial(const WatchedRun& watched, Theory theory, Plot& plot,
                 const std::stop_token& stop) {
    for (Plot::Panel& panel : plot.panels) {
        const Chart chart = chart_of(watched.run.script().model(), panel.chart);
        const auto* const measure = std::get_if<SpatialChart>(&chart.content);
        if (measure == nullptr || chart.is_against_time()) continue;
        const ChartId id = panel.chart;
        panel = watched.displacements && *measure == SpatialChart::MeanSquaredDisplacement
                    ? displacement_panel(*watched.displacements, plot.clock)
                    : spatial_panel(*measure, watched.run, theory, watched.history.detail(), stop);
        panel.chart = id;
    }
}

Plot::Panel shared_panel(std::span<const Plot::Panel> panels, std::span<const WatchedRun> runs) {
    Plot::Panel shared{.chart = panels.front().chart};
    std::vector<std::vector<Plot::Mark>> marks;
    for (RunId run = 0; run < panels.size(); ++run) {
        const Plot::Panel& panel = panels[run];
        marks.push_back(panel.marks);
        shared.complete = shared.complete && panel.complete;
        if (const auto across = panel.across)
            shared.across = shared.across.value_or(*across).including(*across);

        const std::string letter(run_letters.at(run));
        if (!panel.remark.empty()) append_item(shared.remark, letter + ": " + panel.remark, "; ");
        for (Plot::Curve curve : panel.curves) {
            const auto has_it = [&](const Plot::Panel& other) {
                return std::ranges::count(other.curves, curve) > 0;
            };
            const bool is_theory = curve.style == Plot::Style::Theory;
            if (is_theory && std::ranges::all_of(panels, has_it)) {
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
                           std::optional<AgentId> selected, RunId focus) {
    std::vector<Pane> panes;
    for (const WatchedRun& each : session.runs()) {
        const Simulation& simulation = each.run.simulation();
        const Model& model = each.run.script().model();
        const bool is_as_first = model == session.run().script().model();
        Pane pane{simulation.draw(is_as_first ? view_settings : initial_values(model.view_settings),
                                  each.past),
                  excerpt(each.label), differences_of(each.run, session.runs())};
        pane.frame.length_unit = model.length_unit;
        if (session.theory() == Theory::Hidden) hide_theory(pane.frame);
        if (selected) pane.why = simulation.explain(*selected, pane.frame);
        if (pane.why) pane.frame.focus = pane.why->position;
        pane.obeys_camera = share_ground(each.run, session.run(focus));
        panes.push_back(std::move(pane));
    }
    // On one stage, the runs are drawn to one scale.
    Rect stage = panes[focus].frame.stage;
    for (const Pane& pane : panes) {
        if (pane.obeys_camera) stage = stage.including(pane.frame.stage);
    }
    for (Pane& pane : panes) {
        if (pane.obeys_camera) pane.frame.stage = stage;
    }
    return panes;
}

Plot plot_of(const Session& session, Present present, const std::stop_token& stop) {
    std::vector<Plot> plots;
    std::vector<std::vector<Plot::Mark>> events;
    for (const WatchedRun& each : session.runs()) {
        const auto readings = present == Present::Measured
                                  ? read_probes(each.run, each.history.probes(), stop)
                                  : std::nullopt;
        plots.push_back(plot_of(session.charts_of_run(plots.size()), each.history, each.run,
                                readings.value_or(std::vector<Reading>()), session.theory()));
        events.push_back(plots.back().events);
        add_spatial(each, session.theory(), plots.back(), stop);
    }
    add_populations(session, plots, stop);
    if (plots.size() == 1) return std::move(plots.front());

    Plot shared{.events = shared_marks(events),
                .colours = run_colours,
                .runs = plots.size(),
                .clock = plots.front().clock,
                .now = plots.front().now,
                .latest = plots.front().latest};
    for (const ChartId chart : session.charts())
        shared.panels.push_back(
            shared_panel(panels_of(chart, plots, session.runs()), session.runs()));
    return shared;
}

}  // namespace throng
