#include "document/document.hpp"

#include "base/input_error.hpp"
#include "experiment/writer.hpp"
#include "strings.hpp"

#include <algorithm>

namespace throng::ui {
namespace {

using namespace std::chrono_literals;

constexpr auto watch_interval = 50ms;
constexpr auto slow_step = 700ms;

}  // namespace

Document::Document(const Loaded& loaded, const QString& path) {
    watch_.setInterval(watch_interval);
    connect(&watch_, &QTimer::timeout, this, &Document::watch_worker);
    connect(&undo_stack_, &QUndoStack::cleanChanged, this, &Document::file_state_changed);
    open(loaded, path);
}

template <class Task>
void Document::from_worker(int generation, Task task) {
    const auto if_current = [this, generation, task = std::move(task)] {
        if (generation == generation_) task();
    };
    QMetaObject::invokeMethod(this, if_current, Qt::QueuedConnection);
}

void Document::open(const Loaded& loaded, const QString& path) {
    const Experiment& experiment = loaded.experiment;
    model_ = &experiment.model();
    title_ = experiment.title;
    notes_ = experiment.notes;
    view_ = experiment.view;
    parameters_ = experiment.script.start.parameters;
    path_ = path;
    playing_ = !experiment.saved;
    slow_ = false;
    saved_pointer_moves_ = 0;
    saves_under_way_ = 0;
    snapshot_ = std::make_shared<Snapshot>(
        Snapshot{.start = experiment.script.start, .parameters = parameters_});
    start_worker(experiment);
    undo_stack_.clear();
    for (const std::string& warning : loaded.warnings) {
        from_worker(generation_, [this, warning] { Q_EMIT notice(to_qt(warning)); });
    }

    Q_EMIT opened();
    Q_EMIT file_state_changed();
    Q_EMIT playing_changed();
}

std::function<void(const QString&)> Document::messenger() {
    return [this, generation = generation_](const QString& message) {
        from_worker(generation, [this, message] { Q_EMIT notice(message); });
    };
}

void Document::start_worker(const Experiment& experiment) {
    const int generation = ++generation_;
    const auto tell = messenger();
    const auto set_out = [charts = view_.charts, saved = experiment.saved](Session& session) {
        session.chart(charts);
        if (saved) session.head_for(saved->step);
    };
    worker_.reset();
    worker_ = std::make_unique<Worker>(
        experiment.script,
        Wishes{.playing = playing_, .speed = speed_, .view_settings = view_.settings}, set_out,
        Worker::Listener{
            .snapshot_ready =
                [this, generation] { from_worker(generation, [this] { take_snapshot(); }); },
            .failed =
                [tell](const std::string& reason) {
                    tell(tr("The run has stopped: %1.").arg(to_qt(reason)));
                }});
    watch_.start();
    if (!experiment.saved) return;
    post([tell, saved = *experiment.saved](Session& session) {
        const Run& run = session.run();
        if (run.step() != saved.step) return;
        const auto discrepancy =
            replay_discrepancy(run.script().model(), saved, run.simulation().state_hash());
        if (discrepancy) tell(to_qt(*discrepancy));
    });
}

void Document::save(const QString& path, SaveResult result) {
    const auto finish = [this, path, result = std::move(result), edits = edits_,
                         moves = snapshot_->pointer_moves](const std::optional<QString>& failure) {
        --saves_under_way_;
        if (!failure) {
            path_ = path;
            saved_pointer_moves_ = moves;
            edits == edits_ ? undo_stack_.setClean() : undo_stack_.resetClean();
        }
        Q_EMIT file_state_changed();
        result(failure);
    };
    ++saves_under_way_;
    post([this, finish, generation = generation_, file_path = to_path(path),
          experiment = Experiment{.title = title_, .notes = notes_, .view = view_}](
             Session& session) mutable {
        std::optional<QString> failure;
        try {
            experiment.script = session.run().script();
            experiment.saved = session.run().saved();
            OutputFile file(file_path);
            write_experiment(experiment, file);
        } catch (const std::exception& error) {
            failure = to_qt(error.what());
        }
        from_worker(generation, [finish, failure] { finish(failure); });
    });
}

bool Document::modified() const {
    return !undo_stack_.isClean() || snapshot_->pointer_moves != saved_pointer_moves_ ||
           saves_under_way_ > 0;
}

bool Document::up_to_date() const {
    return snapshot_->orders_done == worker_->orders_given() && !snapshot_->destination;
}

void Document::post(Command command) {
    worker_->post(std::move(command));
    if (!watch_.isActive()) watch_.start();
}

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
    undo_stack_.push(new ViewCommand(text, std::move(view), drag_, [this](View& other) {
        std::swap(view_.settings, other.settings);
        std::swap(view_.charts, other.charts);
        ++edits_;
        worker_->set_view_settings(view_.settings);
        post([charts = view_.charts](Session& session) { session.chart(charts); });
        Q_EMIT view_changed();
    }));
}

void Document::set_parameter(SettingId id, double value) {
    const Setting& parameter = model_->parameters.at(id);
    if (!allows(parameter, value) || value == parameters_[id]) return;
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
    push(translated(parameter.label), SetParameter{id, value});
    Q_EMIT parameters_changed();
}

void Document::act(ActionId action) {
    push(translated(model_->actions.at(action).label), Act{action});
}

void Document::restart(std::optional<std::uint64_t> new_seed) {
    push(new_seed ? tr("New seed") : tr("Restart"), Restart{new_seed});
}

void Document::select(std::optional<AgentId> agent) {
    worker_->set_selected(agent);
    if (agent) Q_EMIT agent_selected();
}

void Document::add_agent(Vec2 position) {
    std::optional<AgentId> other = snapshot_->selected;
    if (!other && !snapshot_->handles.empty()) other = snapshot_->handles.front().id;
    const ListedAgent agent =
        new_agent(model_->agent_fields, position, other, snapshot_->frame.stage);
    push(tr("Add a %1").arg(translated(model_->agent_noun)), AddAgent{agent});
    select(snapshot_->next_id);
}

void Document::change_agent(const ChangeAgent& change) {
    push(translated(model_->agent_fields.at(change.field).label), change);
}

void Document::remove_selected() {
    if (const auto agent = snapshot_->selected)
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

void Document::set_playing(bool playing) {
    if (std::exchange(playing_, playing) == playing) return;
    worker_->set_playing(playing);
    watch_.start();
    Q_EMIT playing_changed();
}

void Document::set_speed(double speed) {
    speed_ = speed;
    worker_->set_speed(speed);
}

void Document::step_once() {
    set_playing(false);
    post([](Session& session) { session.head_for(session.run().step() + 1); });
}

void Document::replay() {
    post([](Session& session) { session.head_for(0); });
    set_playing(true);
}

void Document::run_to_end() {
    set_playing(false);
    post([](Session& session) { session.head_for_end(); });
    post([tell = messenger()](Session& session) {
        if (!session.run().ended())
            tell(tr("The run has not ended. Throng waits %1 s for it each time.")
                     .arg(longest_wait_for_end));
    });
}

void Document::trace_curve(ChartId chart) {
    set_charted(chart, true);
    push(tr("Trace the curve"), TraceCurve{chart});
    set_playing(true);
}

void Document::cancel() {
    set_playing(false);
    worker_->cancel();
}

void Document::set_view_setting(SettingId id, double value) {
    const Setting& setting = model_->view_settings.at(id);
    if (!allows(setting, value) || value == view_.settings[id]) return;
    View view = view_;
    view.settings[id] = value;
    push(translated(setting.label), std::move(view));
}

void Document::set_charted(ChartId chart, bool charted) {
    View view = view_;
    if ((std::erase(view.charts, chart) > 0) == charted) return;
    if (charted) view.charts.push_back(chart);
    push(charted ? tr("Add chart") : tr("Remove chart"), std::move(view));
}

void Document::set_camera(const Camera& camera) {
    view_.camera = camera;
    Q_EMIT view_changed();
}

void Document::take_snapshot() {
    auto snapshot = worker_->take_snapshot();
    if (!snapshot) return;
    const bool was_modified = modified();
    snapshot_ = std::move(snapshot);
    if (up_to_date() && parameters_ != snapshot_->parameters) {
        parameters_ = snapshot_->parameters;
        Q_EMIT parameters_changed();
    }
    if (up_to_date() && std::exchange(playing_, snapshot_->playing) != snapshot_->playing)
        Q_EMIT playing_changed();
    if (modified() != was_modified) Q_EMIT file_state_changed();
    Q_EMIT snapshot_changed();
}

void Document::watch_worker() {
    worker_->hurry();
    // Once slow, a strained run stays so, and the message does not blink between steps.
    const bool working = playing_ || !up_to_date();
    const bool slow = working && (worker_->busy_time() > slow_step || (slow_ && snapshot_->strain));
    if (std::exchange(slow_, slow) != slow) Q_EMIT slow_changed();
    if (!working) watch_.stop();
}

}  // namespace throng::ui
