// What a Document does for teachers and students.

#include "document/document.hpp"
#include "strings.hpp"

namespace throng::ui {

void Document::edit_lesson(const QString& text, LessonText edited) {
    if (edited == lesson_text()) return;
    undo_stack_.push(new SwapCommand(text, {}, [this, other = std::move(edited)]() mutable {
        const bool hid_answers = lesson_.hide_answers;
        std::swap(title_, other.title);
        std::swap(notes_, other.notes);
        std::swap(lesson_.pages, other.pages);
        std::swap(lesson_.hide_answers, other.hide_answers);
        lesson_.page = std::min(lesson_.page, lesson_.pages.size());
        ++edits_;
        if (hid_answers != lesson_.hide_answers) set_revealed(false);
        Q_EMIT lesson_changed();
        Q_EMIT file_state_changed();
    }));
}

void Document::turn_to(std::size_t page) {
    lesson_.page = std::min(page, lesson_.pages.size());
    Q_EMIT lesson_changed();
}

void Document::set_student(const Student& student) {
    if (lesson_.student == student) return;
    // Empty fields are nothing to lose.
    if (lesson_.student.value_or(Student()) != student) {
        ++edits_;
        student_unsaved_ = true;
    }
    lesson_.student = student;
    Q_EMIT student_changed();
    Q_EMIT file_state_changed();
}

void Document::set_revealed(bool revealed) {
    revealed_ = revealed;
    worker_->set_theory(theory());
    Q_EMIT lesson_changed();
}

/// The runs that leave keep their worker, asleep, so that undo finds them just as they were.
void Document::set_scene(const Experiment& scene, bool playing) {
    const auto other = std::make_shared<Runs>(start_runs(scene));
    other->playing = playing;
    const bool was_clean = !modified();
    undo_stack_.push(new SwapCommand(tr("Set the scene"), {}, [this, other] {
        worker_->set_playing(false);
        post([](Session& session) { session.set_checkpoint_budget(0); });
        swap_runs(*other);
        ++edits_;
        announce_runs();
    }));
    // The scene is in the file already, so playing a lesson leaves nothing to save.
    if (was_clean) undo_stack_.setClean();
}

void Document::cure(const Diagnosis& diagnosis) {
    undo_stack_.beginMacro(tr("The doctor's fix"));
    for (const auto [parameter, value] : diagnosis.fix) set_parameter(parameter, value);
    if (diagnosis.restarts) restart();
    undo_stack_.endMacro();
}

void Document::save_starting_point(const QString& path, SaveResult result) {
    Experiment task = without_runs();
    task.lesson.page = 0;
    task.lesson.student = Student();
    const auto add_start = [](Experiment& experiment, const Session& session) {
        experiment.set_lineup(session.restarted());
        experiment.saved = Session(session.restarted(), 0).saved();
    };
    write({path, Overwrite::Always, path == path_}, task, add_start,
          [this, path, result = std::move(result)](const Failure& failure) {
              if (!failure && path == path_) undo_stack_.resetClean();
              result(failure);
          });
}

}  // namespace throng::ui
