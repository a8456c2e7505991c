#include "run/replay.hpp"

#include "base/overloaded.hpp"
#include "experiment/change_check.hpp"
#include "experiment/script_validator.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <ranges>

namespace throng {
namespace {

Step first_difference(const Script& a, const Script& b) {
    if (a.start != b.start) return 0;
    const auto [in_a, in_b] = std::ranges::mismatch(a.events, b.events);
    constexpr Step never = std::numeric_limits<Step>::max();
    return std::min(in_a != a.events.end() ? in_a->step : never,
                    in_b != b.events.end() ? in_b->step : never);
}

/// Whether it moves an agent or one of its points, and so can name no other.
bool only_moves(const Change& change) {
    const auto* const edit = std::get_if<ChangeAgent>(&change);
    return edit != nullptr && (std::holds_alternative<Vec2>(edit->value) ||
                               std::holds_alternative<Polyline>(edit->value));
}

}  // namespace

Replay::Replay(Script script, std::size_t checkpoint_budget)
    : script_(std::move(script)), checkpoints_(checkpoint_budget) {
    find_edits(0);
    restore(0);
}

Replay::Replay(const Replay& other)
    : script_(other.script_),
      edit_places_(other.edit_places_),
      checkpoints_(other.checkpoints_),
      simulation_(other.simulation_->clone()),
      parameters_(other.parameters_),
      step_(other.step_),
      next_event_(other.next_event_) {}

Start Replay::edited_start() const {
    Start start = script_.start;
    const auto edits_scene = [this](const Event& event) {
        return event.step <= step_ && std::holds_alternative<EditScene>(event.change);
    };
    if (std::ranges::any_of(edits(), edits_scene)) start.scene = simulation_->scene();
    return start;
}

Saved Replay::saved() const {
    return {step_, simulation_->state_hash(), script_.model().revision};
}

bool Replay::advance(const std::stop_token& stop) {
    if (!simulation_->step(stop)) return false;
    ++step_;
    checkpoints_.offer(step_, parameters_, *simulation_);
    apply_due_events();
    return true;
}

bool Replay::seek(Step target, const std::stop_token& stop) {
    jump_towards(target);
    while (step_ < target) {
        if (!advance(stop)) return false;
    }
    return true;
}

void Replay::jump_towards(Step target) {
    if (step_ > target || latest_checkpoint(target) > step_) restore(target);
}

Step Replay::latest_checkpoint(Step at_most) const {
    const auto* const checkpoint = checkpoints_.latest(at_most);
    return checkpoint != nullptr ? checkpoint->step : 0;
}

void Replay::drop_future() {
    script_.events.resize(next_event_);
    find_edits(next_event_);
    checkpoints_.forget_after(step_);
}

void Replay::check(const Change& change) const {
    check_change(script_.model(), change);
    if (const auto* const drawing = std::get_if<EditScene>(&change)) {
        with_scene_edit(edited_start(), *drawing);
        return;
    }
    const bool is_of_agents = std::holds_alternative<AddAgent>(change) ||
                              std::holds_alternative<ChangeAgent>(change) ||
                              std::holds_alternative<RemoveAgent>(change);
    // A drag makes many of these, and is spared a pass over every agent and event.
    if (!is_of_agents ||
        (only_moves(change) && simulation_->describe(std::get<ChangeAgent>(change).agent)))
        return;
    ScriptValidator validator(script_.start);
    for (const Event& event : edits()) {
        if (event.step <= step_ && !std::holds_alternative<EditScene>(event.change))
            validator.apply(event.change);
    }
    validator.apply(change);
}

void Replay::record(const Change& change) {
    check(change);
    apply(change);
    close_ranks();

    drop_future();
    std::vector<Event>& events = script_.events;
    if (!events.empty() && events.back().step == step_ &&
        changes_the_same(change, events.back().change)) {
        events.pop_back();
        find_edits(events.size());
    }
    const auto* const set = std::get_if<SetParameter>(&change);
    if (set == nullptr || set->value != value_before_now(set->parameter))
        events.push_back({step_, change});
    find_edits(events.size() - std::min<std::size_t>(events.size(), 1));
    next_event_ = events.size();
}

Step Replay::append(const Change& change) {
    if (!has_future()) {
        record(change);
        return step_;
    }
    schedule(std::array{Event{script_.events.back().step, change}});
    return script_.events.back().step;
}

void Replay::schedule(std::span<const Event> events) {
    script_.events.insert(script_.events.end(), events.begin(), events.end());
    find_edits(script_.events.size() - events.size());
    checkpoints_.forget_after(events.front().step);
}

Step Replay::rewrite(Script script) {
    const Step differs_from = first_difference(script_, script);
    script_ = std::move(script);
    find_edits(0);
    checkpoints_.forget_after(differs_from);
    if (step_ >= differs_from) restore(differs_from);
    return differs_from;
}

void Replay::restore(Step at_most) {
    if (const auto* const checkpoint = checkpoints_.latest(at_most)) {
        simulation_ = checkpoint->simulation->clone();
        parameters_ = checkpoint->parameters;
        step_ = checkpoint->step;
    } else {
        simulation_ = script_.model().start(script_.start);
        parameters_ = script_.start.parameters;
        step_ = 0;
    }
    next_event_ =
        std::ranges::lower_bound(script_.events, step_, {}, &Event::step) - script_.events.begin();
    apply_due_events();
}

void Replay::find_edits(std::size_t from) {
    edit_places_.erase(std::ranges::lower_bound(edit_places_, from), edit_places_.end());
    for (std::size_t place = from; place < script_.events.size(); ++place) {
        if (!std::holds_alternative<MovePointer>(script_.events[place].change))
            edit_places_.push_back(place);
    }
}

void Replay::apply_due_events() {
    // Edits to the scene go together, because each call may build its walls again.
    std::vector<EditScene> drawings;
    const auto draw = [&] {
        if (!drawings.empty()) simulation_->edit_scene(std::exchange(drawings, {}));
    };
    for (; has_future() && script_.events[next_event_].step == step_; ++next_event_) {
        const Change& change = script_.events[next_event_].change;
        if (const auto* const edit = std::get_if<EditScene>(&change)) {
            drawings.push_back(*edit);
        } else {
            draw();
            apply(change);
        }
    }
    draw();
    close_ranks();
}

void Replay::close_ranks() {
    if (AgentEditor* const editor = simulation_->editor()) editor->close_ranks();
}

void Replay::apply(const Change& change) {
    std::visit(
        Overloaded{[&](const SetParameter& set) {
                       parameters_[set.parameter] = set.value;
                       simulation_->set_parameters(parameters_);
                   },
                   [&](const Act& act) { simulation_->act(act.action); },
                   [&](const MovePointer& move) { simulation_->point_at(move.position); },
                   [&](const AddAgent& add) { simulation_->editor()->add(add.fields); },
                   [&](const ChangeAgent& edit) {
                       simulation_->change(edit.agent, edit.field, edit.value);
                   },
                   [&](const RemoveAgent& remove) { simulation_->editor()->remove(remove.agent); },
                   [&](const EditScene& edit) { simulation_->edit_scene({&edit, 1}); }},
        change);
}

double Replay::value_before_now(SettingId parameter) const {
    for (const Event& event : edits() | std::views::reverse) {
        if (sets(event, parameter)) return std::get<SetParameter>(event.change).value;
    }
    return script_.start.parameters[parameter];
}

Saved saved_together(std::span<const Replay* const> runs) {
    Saved saved = runs.front()->saved();
    bool are_alike = true;
    for (const Replay* const run : runs.subspan(1)) {
        saved.variant_hashes.push_back(run->simulation().state_hash());
        saved.variant_revisions.push_back(run->script().model().revision);
        are_alike = are_alike && run->script().model() == runs.front()->script().model();
    }
    if (are_alike) saved.variant_revisions.clear();
    return saved;
}

}  // namespace throng
