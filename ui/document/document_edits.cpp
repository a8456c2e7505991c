// What a Document changes, with undo.

#include "base/limits.hpp"
#include "common/strings.hpp"
#include "document/document.hpp"

#include <array>

namespace throng::ui {
namespace {

/// Throws InputError unless the edit leaves a start that could run. A first start area takes over
/// the agents that `count` placed, if they fit; whatever else displaces them is put into words.
std::optional<QString> check_against(const Start& start, EditScene& edit) {
    const FeatureKind kind = edit.feature.id.kind;
    const auto count = edit.verb == EditScene::Verb::Draw && has_traffic(kind)
                           ? inherited_count(start).value_or(0)
                           : 0;
    if (count > 0 && kind == FeatureKind::Group) {
        EditScene for_all = edit;
        for_all.feature.traffic.count = count;
        try {
            with_scene_edit(start, for_all);
            edit = for_all;
            return std::nullopt;
        } catch (const InputError&) {
            with_scene_edit(start, edit);
            return Document::tr(
                       "A run starts in the start areas once there are any. This one has no room "
                       "for all %1, so it has %2. Enlarge it, or draw another.")
                .arg(count)
                .arg(edit.feature.traffic.count);
        }
    }
    const Start edited = with_scene_edit(start, edit);
    if (count == 0 || inherited_count(edited)) return std::nullopt;
    return Document::tr(
               "With a source, a run starts without the %1 that were placed for you. Draw a start "
               "area to have both.")
        .arg(count);
}

}  // namespace

bool Document::refuses_edits() {
    if (failure()) Q_EMIT notice(tr("That was not done, because the run has stopped."));
    return failure().has_value();
}

void Document::push(const QString& text, const Edit& edit, const SharedModel& model) {
    if (refuses_edits()) return;
    worked_on_ = true;
    undo_stack_.push(new RunCommand(
        text, edit, model ? model : snapshot_->start.model, drag_, [this](Command command) {
            ++edits_;
            post([command = std::move(command), tell = messenger()](Session& session) {
                try {
                    command(session);
                } catch (const InputError& error) {
                    tell(tr("That was not done: %1.").arg(to_qt(error.what())));
                }
            });
        }));
}

void Document::push(const QString& text, View view) {
    undo_stack_.push(new SwapCommand(text, drag_, [this, other = std::move(view)]() mutable {
        std::swap(view_.settings, other.settings);
        std::swap(view_.charts, other.charts);
        std::swap(view_.pinned, other.pinned);
        std::swap(view_.muted, other.muted);
        std::swap(view_.underlay, other.underlay);
        ++edits_;
        worker_->set_view_settings(view_.settings);
        post([charts = view_.charts](Session& session) { session.chart(charts); });
        Q_EMIT view_changed();
    }));
}

void Document::set_parameter(SettingId id, double value) {
    const Setting& parameter = edited_model().parameters.at(id);
    const bool compares = snapshot_->panes.size() > 1 || focus_ > 0;
    if (!allows(parameter, value) || (value == parameters_[id] && !(compares && tunes_all_)))
        return;
    if (refuses_edits()) return;
    Start changed = snapshot_->start;
    changed.parameters = parameters_;
    changed.parameters[id] = value;
    try {
        if (edited_model().check != nullptr && !acts_live(parameter)) edited_model().check(changed);
    } catch (const InputError& error) {
        refuse(error);
        return;
    }
    parameters_[id] = value;
    const SetParameter change{id, value};
    push(translated(parameter.label),
         compares && !tunes_all_ ? Edit(SetInOneRun{focus_, change}) : Edit(change));
    Q_EMIT parameters_changed();
}

void Document::act(ActionId action) {
    push(translated(edited_model().actions.at(action).label), Act{action});
}

void Document::restart(std::optional<std::uint64_t> new_seed) {
    push(new_seed ? tr("New seed") : tr("Restart"), Restart{new_seed});
}

void Document::select(std::optional<AgentId> agent) {
    view_.selected = agent;
    worker_->set_selected(agent);
    if (agent) Q_EMIT agent_selected();
}

void Document::add_agent(Vec2 position) {
    std::optional<AgentId> other = snapshot_->selected;
    if (!other && !snapshot_->handles.empty()) other = snapshot_->handles.front().id;
    const ListedAgent agent =
        new_agent(edited_model().agent_fields, position, other, snapshot_->frame().stage);
    push(tr("Add a %1").arg(translated(edited_model().agent_noun)), AddAgent{agent});
    select(snapshot_->next_id);
    Q_EMIT agent_added();
}

void Document::change_agent(const ChangeAgent& change) {
    push(translated(edited_model().agent_fields.at(change.field).label), change);
}

void Document::remove_selected() {
    if (const auto agent = snapshot_->selected; agent && edited_model().list_agents != nullptr)
        push(tr("Remove a %1").arg(translated(edited_model().agent_noun)), RemoveAgent{*agent});
}

bool Document::edit_scene(EditScene edit) {
    std::optional<QString> displacement;
    // A file holds no amount for one that is tied, and must read back the same.
    if (edit.feature.is_tied)
        std::tie(edit.feature.traffic.count, edit.feature.traffic.rate) =
            std::pair(Traffic().count, Traffic().rate);
    // Checked here too, so that a refusal leaves nothing to undo.
    try {
        if (snapshot_->orders_done == worker_->orders_given())
            displacement = check_against(snapshot_->start, edit);
    } catch (const InputError& error) {
        refuse(error);
        return false;
    }
    const std::array verbs{tr("Draw: %1"), tr("Change: %1"), tr("Erase: %1")};
    push(verbs.at(static_cast<std::size_t>(edit.verb))
             .arg(translated(spec_of(edit.feature.id.kind).label)),
         for_run_in_focus(edit));
    if (displacement) Q_EMIT notice(*displacement);
    return true;
}

Edit Document::for_run_in_focus(const EditScene& edit) const {
    return focus_ == 0 ? Edit(edit) : Edit(DrawInRun{focus_, !tunes_all_, edit});
}

bool Document::draw_all(const QString& text, std::span<const Feature> features) {
    if (refuses_edits()) return false;
    try {
        Start start = snapshot_->start;
        auto scene = std::make_shared<Scene>(*scene_of(start));
        for (const Feature& feature : features.first(features.size() - 1))
            scene->apply({EditScene::Verb::Draw, feature});
        start.scene = std::move(scene);
        with_scene_edit(start, {EditScene::Verb::Draw, features.back()});
        const std::vector<FeatureKind>& kinds = edited_model().features;
        if (std::ranges::count(kinds, features.front().id.kind) == 0)
            throw InputError(Cause::BadValue,
                             "this model has no use for " +
                                 std::string(spec_of(features.front().id.kind).list_key));
    } catch (const InputError& error) {
        refuse(error);
        return false;
    }
    undo_stack_.beginMacro(text);
    for (const Feature& feature : features)
        push(text, for_run_in_focus({EditScene::Verb::Draw, feature}));
    undo_stack_.endMacro();
    return true;
}

void Document::refuse(const InputError& error) {
    Q_EMIT notice(tr("That was not done: %1.").arg(to_qt(error.what())));
}

void Document::set_focus(RunId run) {
    focus_ = run;
    worker_->set_focus(run);
}

void Document::set_tunes_all(bool all) {
    tunes_all_ = all;
    Q_EMIT snapshot_changed();
}

void Document::add_run() {
    if (snapshot_->panes.size() == run_letters.size()) return;
    push(tr("Compare"), AddRun{focus_});
    tunes_all_ = false;
    set_focus(snapshot_->panes.size());
}

void Document::add_model(AddModel other) {
    push(tr("Compare"), std::move(other));
    tunes_all_ = false;
}

void Document::restart_with(const QString& text, RunId run, const SharedModel& model,
                            std::span<const SetParameter> values) {
    undo_stack_.beginMacro(text);
    for (const SetParameter value : values) push(text, SetInOneRun{run, value}, model);
    push(text, Restart());
    undo_stack_.endMacro();
}

void Document::remove_run() {
    push(tr("Remove a run"), RemoveRun{focus_});
}

void Document::name_run(std::string label) {
    push(tr("Name a run"), NameRun{focus_, std::move(label)});
}

void Document::set_sweep(const Sweep& sweep) {
    if (sweep == sweep_) return;
    worked_on_ = true;
    undo_stack_.push(
        new SwapCommand(tr("Set up the sweep"), {}, [this, other = std::optional(sweep)]() mutable {
            std::swap(sweep_, other);
            ++edits_;
            Q_EMIT sweep_changed();
        }));
}

void Document::keep_results(Results results) {
    // At some twenty bytes each, they leave a quarter of a file for the rest.
    constexpr std::size_t most_values = limits::file_bytes / 28;
    if (!results.rows.empty() &&
        results.rows.size() * (results.rows.front().outcome.readings.size() + 3) > most_values) {
        Q_EMIT notice(
            tr("This sweep has more rows than an experiment can hold. Export them as CSV to keep "
               "them all."));
        return;
    }
    results_ = std::make_shared<const Results>(std::move(results));
    worked_on_ = true;
    note_loose_change();
}

void Document::set_view_setting(SettingId id, double value) {
    const Setting& setting = model_->view_settings.at(id);
    if (!allows(setting, value) || value == view_.settings[id]) return;
    View view = view_;
    view.settings[id] = value;
    push(translated(setting.label), std::move(view));
}

void Document::set_listed(const QString& text, std::vector<std::size_t> View::* list,
                          std::size_t id, bool listed) {
    View view = view_;
    if ((std::erase(view.*list, id) > 0) == listed) return;
    if (listed) (view.*list).push_back(id);
    push(text, std::move(view));
}

void Document::set_charted(ChartId chart, bool charted) {
    set_listed(charted ? tr("Add chart") : tr("Remove chart"), &View::charts, chart, charted);
}

void Document::set_pinned(SettingId parameter, bool pinned) {
    set_listed(pinned ? tr("Pin") : tr("Unpin"), &View::pinned, parameter, pinned);
}

void Document::set_muted(AilmentId ailment, bool muted) {
    set_listed(muted ? tr("Mute") : tr("Unmute"), &View::muted, ailment, muted);
}

void Document::set_underlay(std::optional<Underlay> underlay) {
    View view = view_;
    view.underlay = std::move(underlay);
    if (view != view_) push(view.underlay ? tr("Lay a picture") : tr("Remove the picture"), view);
}

void Document::set_camera(const Camera& camera) {
    (edits_first_model() ? view_.camera : other_camera_) = camera;
    Q_EMIT view_changed();
}

}  // namespace throng::ui
