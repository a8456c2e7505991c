// How a Document is written out, and whether it needs to be.

#include "document/document.hpp"
#include "experiment/writer.hpp"
#include "strings.hpp"

#include <QPointer>

namespace throng::ui {
namespace {

void add_runs(Experiment& experiment, const Session& session) {
    experiment.set_lineup(session.lineup());
    experiment.saved = session.saved();
}

}  // namespace

bool Document::modified() const {
    return !undo_stack_.isClean() || snapshot_->pointer_moves != saved_pointer_moves_ ||
           saves_under_way_ > 0 || student_unsaved_;
}

Document::Edition Document::edition() const {
    return {generation_, edits_, snapshot_->pointer_moves, snapshot_->step};
}

void Document::open_unsaved(const Loaded& loaded, const QString& path) {
    open(loaded, path);
    undo_stack_.resetClean();
}

void Document::save(const QString& path, Overwrite overwrite, SaveResult result) {
    const auto finish = [this, path, result = std::move(result), edits = edits_,
                         moves = snapshot_->pointer_moves](const Failure& failure) {
        if (!failure) {
            path_ = path;
            saved_pointer_moves_ = moves;
            student_unsaved_ = student_unsaved_ && edits != edits_;
            edits == edits_ ? undo_stack_.setClean() : undo_stack_.resetClean();
        }
        Q_EMIT file_state_changed();
        result(failure);
    };
    write({path, overwrite, true}, without_runs(), add_runs, finish);
}

void Document::write(const Destination& destination, Experiment experiment, AddRuns add,
                     SaveResult result) {
    ++saves_under_way_;
    post([this, destination, add, result = std::move(result), generation = generation_,
          own_file = own_file_, experiment = std::move(experiment)](Session& session) mutable {
        Failure failure;
        try {
            add(experiment, session);
            const std::string text = checked_toml(experiment);
            const std::filesystem::path path = to_path(destination.path);
            OutputFile file(path);
            file.write(text);
            file.sync();
            // As late as can be, since a replay or a long file may have taken a while.
            if (destination.overwrite == Overwrite::IfUnchanged && own_file->has_changed(path)) {
                failure = SaveFailure{.changed_on_disk = true};
            } else {
                file.commit();
                if (destination.is_own_file) own_file->now_holds(Fingerprint(text));
            }
        } catch (const std::exception& error) {
            failure = SaveFailure{to_qt(error.what())};
        }
        from_worker(generation, [this, result, failure] {
            --saves_under_way_;
            result(failure);
        });
    });
}

Experiment Document::without_runs() const {
    return {.title = title_, .notes = notes_, .view = view_, .sweep = sweep_, .lesson = lesson_};
}

void Document::fetch_experiment(QObject& receiver, const Taker& take) {
    Experiment shown = without_runs();
    shown.lesson.hide_answers = theory() == Theory::Hidden;
    fetch(std::move(shown), receiver, take);
}

void Document::fetch_to_save(QObject& receiver, const Taker& take) {
    fetch(without_runs(), receiver, take);
}

void Document::fetch(Experiment experiment, QObject& receiver, const Taker& take) {
    post([this, take, receiver = QPointer(&receiver), generation = generation_,
          experiment = std::move(experiment)](Session& session) mutable {
        add_runs(experiment, session);
        from_worker(generation, [receiver, take, experiment = std::move(experiment)] {
            if (receiver) take(experiment);
        });
    });
}

}  // namespace throng::ui
