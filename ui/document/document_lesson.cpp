// What a Document does for teachers and students.

#include "common/strings.hpp"
#include "document/document.hpp"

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
    const bool differs = lesson_.student.value_or(Student()) != student;
    lesson_.student = student;
    if (differs) note_loose_change();
    Q_EMIT student_changed();
}

void Document::set_revealed(bool revealed) {
    revealed_ = revealed;
    worker_->set_theory(theory());
    Q_EMIT lesson_changed();
}

/// From here on the document itself knows which run is whose, so that pages can be moved about.
void Document::take_in_lesson(const Lesson& lesson) {
    lesson_ = lesson;
    left_.clear();
    if (lesson_.work) left_[nullptr].saved = std::exchange(lesson_.work, nullptr);
    for (Page& page : lesson_.pages) {
        if (page.work) left_[page.experiment].saved = std::exchange(page.work, nullptr);
    }
    const std::size_t showing = std::exchange(lesson_.showing, 0);
    source_ = showing > 0 ? lesson_.pages[showing - 1].experiment : nullptr;
    // Then it was set from a page that has since been taken out.
    if (has_work_on(source_)) source_ = std::make_shared<const Experiment>();
}

void Document::load_page(const Source& source, bool playing) {
    const auto next = std::make_shared<Runs>(start_runs(*source, source));
    next->playing = playing;
    show_instead(tr("Set the scene"), next);
}

void Document::return_to_work_on(const Source& source) {
    const auto [runs, saved] = left_.at(source);
    const auto next = runs ? runs : std::make_shared<Runs>(start_runs(*saved, source));
    next->worked_on = true;
    show_instead(tr("Go back to a run"), next);
}

/// The runs that leave keep their worker, asleep, so that they come back just as they were.
void Document::show_instead(const QString& text, std::shared_ptr<Runs> next) {
    std::map<Source, Work> left = left_;
    if (worked_on_ || snapshot_->pointer_moves > 0) left[source_] = {parked_};
    left.erase(next->source);
    const bool was_clean = !modified();
    // Pointer moves are counted for each run, and would otherwise be overlooked.
    has_loose_changes_ = has_loose_changes_ || snapshot_->pointer_moves != saved_pointer_moves_;
    undo_stack_.push(new SwapCommand(text, {}, [this, other = std::move(next), left]() mutable {
        worker_->set_playing(false);
        post([](Session& session) { session.set_checkpoint_budget(0); });
        swap_runs(*parked_);
        std::swap(parked_, other);
        swap_runs(*parked_);
        std::swap(left_, left);
        wake_runs();
        ++edits_;
        announce_runs();
    }));
    // The page is in the file already, so playing a lesson leaves nothing to save.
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
    task.results.reset();
    const auto finish = [promised = promise_shown(task)] {
        Experiment start = promised.get();
        start.set_comparison(restarted(start.comparison(), start.saved.value_or(Saved()).step));
        start.saved = Session(start.comparison(), 0).saved();
        return start;
    };
    write({path, Overwrite::Always, path == path_}, finish,
          [this, path, result = std::move(result)](const Failure& failure) {
              if (!failure && path == path_) {
                  undo_stack_.resetClean();
                  is_template_ = true;
              }
              result(failure);
          });
}

}  // namespace throng::ui
