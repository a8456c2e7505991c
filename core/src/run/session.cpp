#include "run/session.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "base/overloaded.hpp"
#include "experiment/roster.hpp"
#include "run/response.hpp"

#include <algorithm>
#include <ranges>

namespace throng {
namespace {

/// Long enough to watch, and short enough for a lesson.
constexpr double trace_wall_seconds = 12;

/// The agents as the events so far have left them.
Roster roster_of(const Run& run) {
    Roster roster(run.script().start);
    for (const Event& event : run.script().events) {
        if (event.step <= run.step() && !std::holds_alternative<EditScene>(event.change))
            roster.apply(event.change);
    }
    return roster;
}

/// A change that named nobody, or took a name in use, could never be saved.
void check_names(const ChangeAgent& change, const Run& run) {
    const auto* const parts = std::get_if<Parts>(&change.value);
    if (parts != nullptr && parts->size() > limits::parts)
        throw InputError("the limit is " + std::to_string(limits::parts) + " for each agent");
    if (parts == nullptr && !std::holds_alternative<std::string>(change.value)) return;
    if (const auto objection = roster_of(run).apply(change)) throw InputError(*objection);
}

}  // namespace

Session::Session(Script script) : run_(std::move(script), default_checkpoint_budget) {
    forget_past();
}

void Session::chart(std::vector<ChartId> charts) {
    charts_ = std::move(charts);
    history_.track(probes_for(run_.script().model(), charts_));
}

bool Session::advance(const std::stop_token& stop) {
    if (!history_.advance(run_, stop)) return false;
    past_.trails.observe(run_.step(), run_.simulation());
    observe_paths();
    past_.hurried = past_.hurried && run_.has_future();
    if (destination_ == run_.step() || (stops_at_end_ && run_.ended()))
        set_destination(std::nullopt);
    return true;
}

void Session::head_for(Step destination) {
    if (destination < run_.step()) {
        go_to({run_.script(), destination});
    } else if (destination > run_.step()) {
        set_destination(destination);
    }
}

void Session::head_for_end() {
    if (run_.ended()) return;
    set_destination(run_.step() + run_.clock().steps_in(longest_wait_for_end));
    stops_at_end_ = true;
}

void Session::abandon_destination() {
    set_destination(std::nullopt);
    history_.forget_from(run_.step());
}

void Session::set_destination(std::optional<Step> destination) {
    destination_ = destination;
    stops_at_end_ = false;
}

Memo Session::apply(const Edit& edit) {
    const Model& model = run_.script().model();
    const auto* const set = std::get_if<SetParameter>(&edit);
    if (set != nullptr) require_allowed(model.parameters.at(set->parameter), set->value);
    if (const auto* const change = std::get_if<ChangeAgent>(&edit)) check_names(*change, run_);
    const auto* const drawing = std::get_if<EditScene>(&edit);
    if (drawing != nullptr) with_scene_edit(run_.edited_start(), *drawing);
    const bool is_live = set != nullptr && acts_live(model.parameters[set->parameter]);

    Memo memo{.old_value = is_live ? run_.parameters()[set->parameter] : 0};
    // An edit during a replay drops the events to come, which only going back can restore.
    if (!is_live || run_.has_future()) memo.before = moment();
    past_.hurried = false;
    std::visit(Overloaded{[&](const SetParameter& change) {
                              is_live ? run_.record(change) : restart({}, change);
                          },
                          [&](const Restart& again) { restart(again.new_seed, {}); },
                          [&](const TraceCurve& trace) { start_tracing(trace.chart); },
                          [&](const auto& change) { run_.record(change); }},
               edit);
    // At step 0 the agents may have been placed afresh.
    drawing != nullptr&& run_.step() == 0 ? forget_past() : observe_paths();
    return memo;
}

void Session::restart(std::optional<std::uint64_t> new_seed, std::optional<SetParameter> change) {
    const Model& model = run_.script().model();
    Start start = run_.edited_start();
    if (start.scene) start.scene = std::make_shared<Scene>(start.scene->renumbered());
    start.parameters = run_.parameters();
    start.seed = new_seed.value_or(start.seed);
    if (change) start.parameters[change->parameter] = change->value;

    // Agents edited by hand become the new start, unless the edit is to how they are placed.
    if (!change || model.parameters[change->parameter].effect != Effect::Placement) {
        if (auto edited = roster_of(run_).edited()) list_agents(start, std::move(edited));
    }
    const Script script{.start = std::move(start)};
    check_script(script);
    go_to({.script = script});
}

void Session::start_tracing(ChartId chart) {
    const auto events = tracing_events(
        std::get<ResponseChart>(run_.script().model().charts.at(chart).content), run_);
    run_.record(events.front().change);
    run_.schedule(std::span(events).subspan(1));
    hurried_speed_ = run_.clock().seconds_at(events.back().step - run_.step()) / trace_wall_seconds;
    past_.hurried = true;
}

void Session::undo(const Edit& edit, Memo& memo) {
    if (memo.before) {
        memo.at_undo = moment();
        go_to(*memo.before);
    } else {
        run_.append(SetParameter{std::get<SetParameter>(edit).parameter, memo.old_value});
    }
}

void Session::redo(const Edit& edit, Memo& memo) {
    if (memo.at_undo) {
        go_to(*memo.at_undo);
        memo.at_undo.reset();
    } else {
        run_.append(std::get<SetParameter>(edit));
    }
}

bool Session::point_at(std::optional<Vec2> pointer) {
    if (!run_.simulation().follows_pointer() || run_.has_future() || pointer == recorded_pointer())
        return false;
    run_.record(MovePointer{pointer});
    return true;
}

void Session::go_to(const Memo::Moment& moment) {
    history_.forget_from(std::min(run_.rewrite(moment.script), moment.step));
    // Start early enough to draw the agents' wakes again, and to leave no gap in the charts.
    const Step lead_in = run_.script().model().wake.paths ? moment.step : new_trails().span();
    run_.jump_towards(std::clamp<Step>(moment.step - lead_in, 0, history_.end()));
    forget_past();
    set_destination(moment.step > run_.step() ? std::optional(moment.step) : std::nullopt);
}

Trails Session::new_trails() const {
    return run_.script().model().wake.trails ? Trails(run_.clock(), run_.simulation().agent_count())
                                             : Trails();
}

void Session::forget_past() {
    past_ = {.trails = new_trails()};
    past_.trails.observe(run_.step(), run_.simulation());
    observe_paths();
}

void Session::observe_paths() {
    if (run_.script().model().wake.paths)
        past_.paths.observe(run_.step(), *run_.simulation().editor());
}

std::optional<Vec2> Session::recorded_pointer() const {
    for (const Event& event : run_.script().events | std::views::reverse) {
        if (const auto* const move = std::get_if<MovePointer>(&event.change)) return move->position;
    }
    return std::nullopt;
}

}  // namespace throng
