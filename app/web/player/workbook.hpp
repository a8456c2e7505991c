#pragma once

#include "session/session.hpp"

namespace throng::web {

/// An experiment that is open: its text and its answers, the runs that are showing, and those that
/// have been left on other pages.
class Workbook {
public:
    explicit Workbook(const ExperimentFile& experiment);

    Session& session() { return *session_; }
    const Session& session() const { return *session_; }
    /// Its runs are as they were when they were last shown. The session has them as they are.
    const ExperimentFile& file() const { return file_; }
    const Lesson& lesson() const { return file_.lesson; }
    View& view() { return file_.view; }
    ExperimentFile to_save() const;
    /// Once, when the runs have reached the step that they were saved at: how they differ, if they
    /// do.
    std::optional<std::string> discrepancy();

    /// Whether there is anything that a download would keep and leaving would lose.
    bool is_modified() const;
    void note_work() { is_modified_ = true; }
    void note_saved();

    /// Keeps the runs as they were before something that loses work, until another page's are
    /// shown.
    void remember(ExperimentFile before) { undone_ = std::move(before); }
    bool can_undo() const { return undone_.has_value(); }
    /// A second time redoes.
    void undo();

    void turn_to(std::size_t page) { file_.lesson.page = page; }
    /// The notes are page 0.
    bool has_work_on(std::size_t page) const { return work_on(file_, page) != nullptr; }
    /// Shows a page's runs as they were left, or else its scene.
    void show_page(std::size_t page);
    void set_scene_again();
    /// Restarts some runs with another text. Throws InputError, with nothing changed.
    Warnings retype(std::span<const RunId> runs, const SharedModel& model);
    void set_draft(std::optional<TypedText> draft);
    void revert_draft();

    void set_student(const Student& student);
    /// Gives each scene the values that go with the name, unless work rests on it. Returns whether
    /// they all have them.
    bool deal();
    std::string deal_in_words() const;
    void set_answer(std::size_t page, const std::string& answer);
    Theory theory() const {
        return file_.lesson.hide_answers && !is_revealed_ ? Theory::Hidden : Theory::Shown;
    }
    void set_revealed(bool revealed);

private:
    std::shared_ptr<const ExperimentFile>& work_left_on(std::size_t page);
    const ExperimentFile& scene_of(std::size_t page) const;
    ExperimentFile dealt_scene(std::size_t page) const;
    bool is_edited(const ExperimentFile& runs, std::size_t page) const;
    void show(const ExperimentFile& runs);

    ExperimentFile file_;
    std::shared_ptr<const ExperimentFile> title_scene_;
    std::unique_ptr<Session> session_;
    std::optional<Saved> awaited_;
    std::string dealt_to_;
    bool is_revealed_ = false;
    std::optional<ExperimentFile> undone_;
    Step saved_at_ = 0;
    bool is_modified_ = false;
};

}  // namespace throng::web
