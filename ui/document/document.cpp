#include "document/document.hpp"

#include "base/input_error.hpp"
#include "experiment/writer.hpp"
#include "strings.hpp"

#include <QPointer>
#include <algorithm>

namespace throng::ui {
namespace {

using namespace std::chrono_literals;

constexpr auto watch_interval = 50ms;
constexpr auto slow_step = 700ms;

void add_runs(Experiment& experiment, const Session& session) {
    experiment.set_lineup(session.lineup());
    experiment.saved = session.saved();
}

}  // namespace

Document::Document(const Loaded& loaded, const QString& path) {
    watch_.setInterval(watch_interval);
    connect(&watch_, &QTimer::timeout, this, &Document::watch_worker);
    connect(&undo_stack_, &QUndoStack::cleanChanged, this, &Document::file_state_changed);
    open(loaded, path);
}

void Document::from_worker(int generation, std::function<void()> task) {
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
    sweep_ = experiment.sweep;
    focus_ = 0;
    tunes_all_ = false;
    seek_waits_ = false;
    seek_order_ = 0;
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
    const auto set_out = [charts = view_.charts, saved = experiment.saved,
                          megabytes = rewind_megabytes()](Session& session) {
        session.set_checkpoint_budget(megabytes << 20U);
        session.chart(charts);
        if (saved) session.head_for(saved->step);
    };
    worker_.reset();
    worker_ = std::make_unique<Worker>(
        experiment.lineup(),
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
        if (session.step() != saved.step) return;
        if (const auto discrepancy = replay_discrepancy(saved, session.saved()))
            tell(to_qt(*discrepancy));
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
          experiment = without_runs()](Session& session) mutable {
        std::optional<QString> failure;
        try {
            add_runs(experiment, session);
            OutputFile file(file_path);
            write_experiment(experiment, file);
        } catch (const std::exception& error) {
            failure = to_qt(error.what());
        }
        from_worker(generation, [finish, failure] { finish(failure); });
    });
}

Experiment Document::without_runs() const {
    return {.title = title_, .notes = notes_, .view = view_, .sweep = sweep_};
}

void Document::fetch_experiment(QObject& receiver,
                                const std::function<void(const Experiment&)>& take) {
    post([this, take, receiver = QPointer(&receiver), generation = generation_,
          experiment = without_runs()](Session& session) mutable {
        add_runs(experiment, session);
        from_worker(generation, [receiver, take, experiment] {
            if (receiver) take(experiment);
        });
    });
}

bool Document::modified() const {
    return !undo_stack_.isClean() || snapshot_->pointer_moves != saved_pointer_moves_ ||
           saves_under_way_ > 0;
}

bool Document::up_to_date() const {
    return snapshot_->orders_done == worker_->orders_given() && !snapshot_->destination &&
           !seek_waits_;
}

void Document::when_up_to_date(QObject& receiver, const std::function<void()>& then) {
    if (up_to_date()) {
        then();
        return;
    }
    const auto look_again = [this, &receiver, then, generation = generation_] {
        if (generation == generation_) when_up_to_date(receiver, then);
    };
    connect(this, &Document::snapshot_changed, &receiver, look_again, Qt::SingleShotConnection);
}

void Document::post(Command command) {
    if (seek_waits_) send_seek();
    worker_->post(std::move(command));
    if (!watch_.isActive()) watch_.start();
}

void Document::take_snapshot() {
    auto snapshot = worker_->take_snapshot();
    if (!snapshot) return;
    const bool was_modified = modified();
    snapshot_ = std::move(snapshot);
    if (seek_waits_ && snapshot_->orders_done >= seek_order_) send_seek();
    if (up_to_date()) focus_ = snapshot_->focus;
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
