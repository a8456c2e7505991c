// How a Session is edited, and its rules of restart and undo.

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "base/overloaded.hpp"
#include "experiment/roster.hpp"
#include "run/response.hpp"
#include "run/session.hpp"

#include <algorithm>
#include <ranges>

namespace throng {
namespace {

/// Long enough to watch, and short enough for a lesson.
constexpr double trace_wall_seconds = 12;

/// The agents as the events so far have left them.
Roster roster_of(const Run& run) {
    Roster roster(run.script().start);
    for (const Event& event : run.edits()) {
        if (event.step <= run.step() && !std::holds_alternative<EditScene>(event.change))
            roster.apply(event.change);
    }
    return roster;
}

/// A change that named nobody, or took a name in use, could never be saved. Moves are spared the
/// check unless runs are compared, when one of them may lack the agent.
void check_change(const Change& change, const Run& run, bool compared) {
    if (const auto* const drawing = std::get_if<EditScene>(&change)) {
        with_scene_edit(run.edited_start(), *drawing);
        return;
    }
    bool doubtful = compared;
    if (const auto* const edit = std::get_if<ChangeAgent>(&change)) {
        const auto* const parts = std::get_if<Parts>(&edit->value);
        if (parts != nullptr && parts->size() > limits::parts)
            throw InputError("the limit is " + std::to_string(limits::parts) + " for each agent");
        doubtful = doubtful || run.script().model().list_agents == nullptr || parts != nullptr ||
                   std::holds_alternative<std::string>(edit->value);
    }
    if (const auto objection = doubtful ? roster_of(run).apply(change) : std::nullopt)
        throw InputError(*objection);
}

std::optional<Vec2> recorded_pointer(const Script& script) {
    for (const Event& event : script.events | std::views::reverse) {
        if (const auto* const move = std::get_if<MovePointer>(&event.change)) return move->position;
    }
    return std::nullopt;
}

}  // namespace

std::optional<Session::Tuning> Session::tuning_in(const Edit& edit) const {
    if (const auto* const set = std::get_if<SetParameter>(&edit)) return Tuning{*set};
    const auto* const one = std::get_if<SetInOneRun>(&edit);
    if (one == nullptr) return std::nullopt;
    // Runs in lockstep share their time step.
    const bool shared =
        run().script().model().parameters.at(one->change.parameter).key == time_step_key;
    return Tuning{one->change, shared ? std::nullopt : std::optional(one->run)};
}

Memo Session::apply(const Edit& edit) {
    Memo memo;
    const std::optional<Tuning> tuning = tuning_in(edit);
    // An edit in the past drops the future, which only going back can restore.
    if (tuning && acts_live(run().script().model().parameters.at(tuning->change.parameter)) &&
        step() == reach()) {
        for (const WatchedRun& each : runs_)
            memo.old_values.push_back(each.run.parameters()[tuning->change.parameter]);
    } else {
        memo.before = moment();
    }

    if (tuning) tune(*tuning);
    std::visit(
        Overloaded{[](const SetParameter& /*tuned*/) {}, [](const SetInOneRun& /*tuned*/) {},
                   [&](const Restart& again) { restart(again.new_seed, {}); },
                   [&](const TraceCurve& trace) { start_tracing(trace.chart); },
                   [&](const AddRun& add) { add_run(add.original); },
                   [&](const RemoveRun& remove) { remove_run(remove.run); },
                   [&](const NameRun& name) {
                       runs_[std::min(name.run, runs_.size() - 1)].label = name.label;
                   },
                   [&](const ShowRun& show) { go_to({{{.script = show.script}}, show.step}); },
                   [&](const auto& change) { record(change); }},
        edit);
    return memo;
}

void Session::tune(const Tuning& tuning) {
    const Setting& parameter = run().script().model().parameters.at(tuning.change.parameter);
    require_allowed(parameter, tuning.change.value);
    if (!acts_live(parameter)) {
        restart({}, tuning);
        return;
    }
    forget_future(step());
    for (RunId id = 0; id < runs_.size(); ++id) {
        runs_[id].past.hurried = false;
        tuning.covers(id) ? runs_[id].run.record(tuning.change) : runs_[id].run.drop_future();
    }
}

void Session::record(const Change& change) {
    for (const WatchedRun& each : runs_) check_change(change, each.run, runs_.size() > 1);
    forget_future(step());
    for (WatchedRun& each : runs_) {
        each.past.hurried = false;
        each.run.record(change);
        // At step 0 a new scene may have placed the agents afresh.
        step() == 0 && std::holds_alternative<EditScene>(change) ? each.forget_past()
                                                                 : each.observe_paths();
    }
}

Lineup restarted(Lineup lineup, Step step) {
    Start shared = as_left(lineup.front().script, step);
    if (shared.scene) shared.scene = std::make_shared<Scene>(shared.scene->renumbered());
    for (Variant& variant : lineup) {
        shared.parameters = as_left(variant.script, step).parameters;
        variant.script = {.start = shared};
        use_listed_agents(variant.script.start, shared.agents);
    }
    return lineup;
}

void Session::restart(std::optional<std::uint64_t> new_seed, std::optional<Tuning> tuning) {
    const Start& old = run().script().start;
    Lineup fresh = restarted(lineup(), step());
    for (RunId id = 0; id < fresh.size(); ++id) {
        Start& start = fresh[id].script.start;
        start.seed = new_seed.value_or(start.seed);
        // Agents edited by hand become the new start, unless the edit is to how they are placed.
        if (tuning && old.model->parameters[tuning->change.parameter].effect == Effect::Placement) {
            const SettingId count = index_of("count", old.model->parameters);
            start.parameters[count] = run(id).parameters()[count];
            start.agents = old.agents;
        }
        if (tuning && tuning->covers(id))
            start.parameters[tuning->change.parameter] = tuning->change.value;
        use_listed_agents(start, start.agents);
        check_script(fresh[id].script);
    }
    go_to({fresh});
}

void Session::start_tracing(ChartId chart) {
    const auto& response = std::get<ResponseChart>(run().script().model().charts.at(chart).content);
    std::vector<Event> events = tracing_events(response, run());
    forget_future(step());
    for (WatchedRun& each : runs_) {
        events.back().change =
            SetParameter{response.parameter, each.run.parameters()[response.parameter]};
        each.run.record(events.front().change);
        each.run.schedule(std::span(events).subspan(1));
        each.past.hurried = true;
    }
    hurried_speed_ = run().clock().seconds_at(events.back().step - step()) / trace_wall_seconds;
}

void Session::add_run(RunId original) {
    if (runs_.size() == run_letters.size())
        throw InputError("at most " + std::to_string(run_letters.size()) + " runs can be compared");
    WatchedRun copy = runs_[std::min(original, runs_.size() - 1)];
    copy.label.clear();
    runs_.push_back(std::move(copy));
    set_checkpoint_budget(checkpoint_budget_);
}

void Session::remove_run(RunId which) {
    if (runs_.size() == 1 || which >= runs_.size())
        throw InputError("there is no such run to spare");
    runs_.erase(runs_.begin() + static_cast<std::ptrdiff_t>(which));
    if (runs_.size() == 1) runs_.front().label.clear();
    set_checkpoint_budget(checkpoint_budget_);
}

/// Gives each run that is tuned its own one of `values`, after every other event.
void Session::append(const Tuning& tuning, std::span<const double> values) {
    for (RunId id = 0; id < runs_.size(); ++id) {
        if (tuning.covers(id))
            forget_future(runs_[id].run.append(SetParameter{tuning.change.parameter, values[id]}));
    }
}

void Session::undo(const Edit& edit, Memo& memo) {
    if (memo.before) {
        memo.at_undo = moment();
        go_to(*memo.before);
    } else if (const auto tuning = tuning_in(edit)) {
        append(*tuning, memo.old_values);
    }
}

void Session::redo(const Edit& edit, Memo& memo) {
    if (memo.at_undo) {
        go_to(*memo.at_undo);
        memo.at_undo.reset();
    } else if (const auto tuning = tuning_in(edit)) {
        append(*tuning, Values(runs_.size(), tuning->change.value));
    }
}

bool Session::point_at(std::optional<Vec2> pointer) {
    const auto follows = [](const WatchedRun& each) {
        return each.run.simulation().follows_pointer();
    };
    if (std::ranges::none_of(runs_, follows) || step() < reach() ||
        pointer == recorded_pointer(run().script()))
        return false;
    for (WatchedRun& each : runs_) each.run.record(MovePointer{pointer});
    return true;
}

}  // namespace throng
