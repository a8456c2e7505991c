#include "player/workbook.hpp"

#include "session/retyping.hpp"

namespace throng::web {
namespace {

/// A phone has little to spare.
constexpr std::size_t checkpoint_budget = std::size_t{96} << 20U;

}  // namespace

Workbook::Workbook(const ExperimentFile& experiment)
    : file_(experiment),
      title_scene_(experiment.lesson.work ? experiment.lesson.work
                                          : as_inner_experiment(experiment)),
      dealt_to_(experiment.lesson.student.value_or(Student()).name) {
    show(experiment);
    saved_at_ = experiment.saved.value_or(Saved()).step;
}

void Workbook::show(const ExperimentFile& runs) {
    auto session = std::make_unique<Session>(runs.comparison(), checkpoint_budget);
    session->chart(runs.view.charts);
    session->set_theory(theory());
    if (runs.saved) session->head_for(runs.saved->step);
    session_ = std::move(session);
    awaited_ = runs.saved;

    ExperimentFile shown = runs;
    shown.title = std::move(file_.title);
    shown.notes = std::move(file_.notes);
    shown.lesson = std::move(file_.lesson);
    shown.comments = std::move(file_.comments);
    file_ = std::move(shown);
}

ExperimentFile Workbook::to_save() const {
    ExperimentFile whole = file_;
    whole.set_comparison(session_->comparison());
    whole.saved = session_->saved();
    return whole;
}

bool Workbook::is_modified() const {
    // A student's answer may be marked by where their run was left.
    const bool is_named = file_.lesson.student && !file_.lesson.student->name.empty();
    return is_modified_ ||
           (is_named && session_->destination().value_or(session_->step()) != saved_at_);
}

void Workbook::note_saved() {
    is_modified_ = false;
    saved_at_ = session_->step();
}

std::optional<std::string> Workbook::discrepancy() {
    if (session_->destination()) return std::nullopt;
    const std::optional<Saved> saved = std::exchange(awaited_, std::nullopt);
    return saved && saved->step == session_->step() ? replay_discrepancy(*saved, session_->saved())
                                                    : std::nullopt;
}

std::shared_ptr<const ExperimentFile>& Workbook::work_left_on(std::size_t page) {
    return page == 0 ? file_.lesson.work : file_.lesson.pages.at(page - 1).work;
}

const ExperimentFile& Workbook::scene_of(std::size_t page) const {
    const auto& scene = page > 0 ? file_.lesson.pages.at(page - 1).experiment : nullptr;
    return scene ? *scene : *title_scene_;
}

ExperimentFile Workbook::dealt_scene(std::size_t page) const {
    return dealt_if_it_can_be(scene_of(page), file_.lesson.personal, dealt_to_);
}

bool Workbook::is_edited(const ExperimentFile& runs, std::size_t page) const {
    return runs.draft || runs.comparison() != dealt_scene(page).comparison();
}

void Workbook::show_page(std::size_t page) {
    const std::size_t showing = file_.lesson.showing;
    if (page == showing) return;
    // How far a student has let it run is a part of their answer.
    const ExperimentFile now = to_save();
    const bool is_kept = showing == 0 || is_edited(now, showing) || file_.lesson.student;
    const auto left = is_kept ? as_inner_experiment(now) : nullptr;
    const auto work = work_left_on(page);
    show(work ? *work : dealt_scene(page));
    undone_.reset();
    work_left_on(showing) = left;
    work_left_on(page) = nullptr;
    file_.lesson.showing = page;
}

void Workbook::set_scene_again() {
    ExperimentFile before = to_save();
    show(dealt_scene(file_.lesson.showing));
    remember(std::move(before));
}

Warnings Workbook::retype(std::span<const RunId> runs, const SharedModel& model) {
    Warnings warnings;
    ExperimentFile before = to_save();
    show(retyped(before, runs, model, warnings));
    remember(std::move(before));
    note_work();
    return warnings;
}

void Workbook::undo() {
    if (!undone_) return;
    ExperimentFile now = to_save();
    show(*undone_);
    remember(std::move(now));
    note_work();
}

void Workbook::revert_draft() {
    remember(to_save());
    set_draft(std::nullopt);
}

void Workbook::set_draft(std::optional<TypedText> draft) {
    if (draft != file_.draft) note_work();
    file_.draft = std::move(draft);
}

void Workbook::set_student(const Student& student) {
    is_modified_ = is_modified_ || student != file_.lesson.student;
    file_.lesson.student = student;
}

bool Workbook::deal() {
    const Lesson& lesson = file_.lesson;
    const Student student = lesson.student.value_or(Student());
    const ExperimentFile shown = to_save();
    std::vector<std::size_t> stale;
    bool are_all_dealt = true;
    for (std::size_t page = 0; page <= lesson.pages.size(); ++page) {
        const ExperimentFile* const runs =
            page == lesson.showing ? &shown : work_left_on(page).get();
        if (runs == nullptr ||
            dealt_scene(page).script ==
                dealt_if_it_can_be(scene_of(page), lesson.personal, student.name).script)
            continue;
        const bool is_answered =
            !(page > 0 ? lesson.pages[page - 1].answer : student.answers).empty();
        if (is_answered || is_edited(*runs, page)) {
            are_all_dealt = false;
        } else {
            stale.push_back(page);
        }
    }
    dealt_to_ = student.name;
    for (const std::size_t page : stale) {
        work_left_on(page) = nullptr;
        if (page == lesson.showing) show(dealt_scene(page));
    }
    return are_all_dealt;
}

std::string Workbook::deal_in_words() const {
    return throng::deal_in_words(scene_of(file_.lesson.page), file_.lesson.personal, dealt_to_);
}

void Workbook::set_answer(std::size_t page, const std::string& answer) {
    file_.lesson.pages.at(page - 1).answer = answer;
    is_modified_ = true;
}

void Workbook::set_revealed(bool revealed) {
    is_revealed_ = revealed;
    session_->set_theory(theory());
    if (revealed && !std::exchange(file_.lesson.revealed, true) && file_.lesson.student)
        is_modified_ = true;
}

}  // namespace throng::web
