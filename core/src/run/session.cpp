#include "run/session.hpp"

#include <algorithm>
#include <ranges>

namespace throng {

Session::Session(Script script) : run_(std::move(script), default_checkpoint_budget) {
    start_trails();
}

bool Session::advance(const std::stop_token& stop) {
    if (!history_.advance(run_, stop)) return false;
    trails_.observe(run_.step(), run_.simulation());
    if (destination_ == run_.step()) destination_.reset();
    return true;
}

void Session::head_for(Step destination) {
    if (destination < run_.step()) {
        go_to({run_.script(), destination});
    } else if (destination > run_.step()) {
        destination_ = destination;
    }
}

void Session::abandon_destination() {
    destination_.reset();
    history_.forget_from(run_.step());
}

Memo Session::apply(const Edit& edit) {
    const auto* const set = std::get_if<SetParameter>(&edit);
    if (set != nullptr)
        require_allowed(run_.script().model().parameters.at(set->parameter), set->value);

    if (set != nullptr && run_.script().model().parameters[set->parameter].effect == Effect::Live) {
        Memo memo{.old_value = run_.parameters()[set->parameter]};
        // An edit during a replay drops the events to come, which only going back can restore.
        if (run_.has_future()) memo.before = moment();
        run_.record(*set);
        return memo;
    }

    Memo memo{.before = moment()};
    if (const auto* const act = std::get_if<Act>(&edit)) {
        run_.record(*act);
        return memo;
    }
    Start start = run_.script().start;
    start.parameters = run_.parameters();
    if (set != nullptr) {
        start.parameters[set->parameter] = set->value;
    } else {
        start.seed = std::get<Restart>(edit).new_seed.value_or(start.seed);
    }
    go_to({.script = {.start = std::move(start)}});
    return memo;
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
    // Start early enough to grow the trails again, and to leave no gap in the charts.
    const Step lead_in = Trails(run_.clock(), run_.simulation().agent_count()).span();
    run_.jump_towards(std::clamp<Step>(moment.step - lead_in, 0, history_.end()));
    start_trails();
    destination_.reset();
    if (moment.step > run_.step()) destination_ = moment.step;
}

void Session::start_trails() {
    trails_ = Trails(run_.clock(), run_.simulation().agent_count());
    trails_.observe(run_.step(), run_.simulation());
}

std::optional<Vec2> Session::recorded_pointer() const {
    for (const Event& event : run_.script().events | std::views::reverse) {
        if (const auto* const move = std::get_if<MovePointer>(&event.change)) return move->position;
    }
    return std::nullopt;
}

}  // namespace throng
