// What a Document changes, with undo.

#include "document/document.hpp"
#include "strings.hpp"

#include <array>

namespace throng::ui {

void Document::push(const QString& text, const Edit& edit) {
    undo_stack_.push(new RunCommand(text, edit, drag_, [this](Command command) {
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
        ++edits_;
        worker_->set_view_settings(view_.settings);
        post([charts = view_.charts](Session& session) { session.chart(charts); });
        Q_EMIT view_changed();
    }));
}

void Document::set_parameter(SettingId id, double value) {
    const Setting& parameter = model_->parameters.at(id);
    const bool compares = snapshot_->panes.size() > 1 || focus_ > 0;
    if (!allows(parameter, value) || (value == parameters_[id] && !(compares && tunes_all_)))
        return;
    Start changed = snapshot_->start;
    changed.parameters = parameters_;
    changed.parameters[id] = value;
    try {
        if (model_->check != nullptr && !acts_live(parameter)) model_->check(changed);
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
    push(translated(model_->actions.at(action).label), Act{action});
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
        new_agent(model_->agent_fields, position, other, snapshot_->frame().stage);
    push(tr("Add a %1").arg(translated(model_->agent_noun)), AddAgent{agent});
    select(snapshot_->next_id);
    Q_EMIT agent_added();
}

void Document::change_agent(const ChangeAgent& change) {
    push(translated(model_->agent_fields.at(change.field).label), change);
}

void Document::remove_selected() {
    if (const auto agent = snapshot_->selected; agent && model_->list_agents != nullptr)
        push(tr("Remove a %1").arg(translated(model_->agent_noun)), RemoveAgent{*agent});
}

bool Document::edit_scene(const EditScene& edit) {
    // Checked here too, so that a refusal leaves nothing to undo.
    try {
        if (snapshot_->orders_done == worker_->orders_given())
            with_scene_edit(snapshot_->start, edit);
    } catch (const InputError& error) {
        refuse(error);
        return false;
    }
    const std::array verbs{tr("Draw: %1"), tr("Change: %1"), tr("Erase: %1")};
    push(verbs.at(static_cast<std::size_t>(edit.verb))
             .arg(translated(spec_of(edit.feature.id.kind).label)),
         edit);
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

void Document::remove_run() {
    push(tr("Remove a run"), RemoveRun{focus_});
}

void Document::name_run(std::string label) {
    push(tr("Name a run"), NameRun{focus_, std::move(label)});
}

void Document::set_sweep(const Sweep& sweep) {
    if (sweep == sweep_) return;
    undo_stack_.push(
        new SwapCommand(tr("Set up the sweep"), {}, [this, other = std::optional(sweep)]() mutable {
            std::swap(sweep_, other);
            ++edits_;
            Q_EMIT sweep_changed();
        }));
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

void Document::set_camera(const Camera& camera) {
    view_.camera = camera;
    Q_EMIT view_changed();
}

}  // namespace throng::ui
