#include "homework/summary.hpp"

#include "base/input_error.hpp"
#include "base/run_fault.hpp"
#include "base/ticker.hpp"
#include "format/reader.hpp"
#include "homework/changes.hpp"
#include "homework/class_folder.hpp"
#include "math/angle.hpp"
#include "run/batch.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <deque>
#include <utility>

namespace throng {
namespace {

using Verdict = Summary::Verdict;
using Result = Answer::Result;

struct Replayed {
    Verdict outcome = Verdict::TooLong;
    std::string problem = "the replay ran out of time";
    Step step = 0;
    std::vector<Reading> readings;
    bool has_failed = false;
};

Replayed replay_or_throw(const ExperimentFile& work, const std::stop_token& stop) {
    Replayed result{.step = default_steps(work, stop)};
    std::deque<Replay> runs;
    std::vector<const Replay*> all;
    for (const Variant& variant : work.comparison()) {
        all.push_back(&runs.emplace_back(variant.script));
        if (!runs.back().seek(result.step, stop)) return result;
    }
    Saved reached = saved_together(all);
    auto readings = measure_all(runs.front(), stop);
    if (!readings) return result;
    result.readings = std::move(*readings);
    result.problem = work.saved ? replay_discrepancy(*work.saved, reached).value_or("") : "";
    result.outcome = Verdict::Unchecked;
    if (!work.saved || !work.saved->state_hash) return result;
    reached.revision = work.saved->revision;
    reached.variant_revisions = work.saved->variant_revisions;
    result.outcome = replay_discrepancy(*work.saved, reached) ? Verdict::Differs : Verdict::Matches;
    return result;
}

Replayed replay(const ExperimentFile& work, const std::stop_token& stop) {
    try {
        return replay_or_throw(work, stop);
    } catch (const RunFault& fault) {
        const Saved saved = work.saved.value_or(Saved());
        return {.outcome = saved.state_hash ? Verdict::Differs : Verdict::Unchecked,
                .problem = fault.problem(),
                .step = saved.step,
                .has_failed = true};
    }
}

Result result_of(const Answer& answer, const Expected& expected, bool is_angle) {
    if (trimmed(answer.text).empty()) return Result::Blank;
    const std::optional<double> given = number_in(answer.text, expected.unit);
    if (!given) return Result::Unclear;
    if (!answer.expected) return Result::Unmarked;
    const double truth = *answer.expected;
    const auto [size, is_percentage] = expected.tolerance;
    const double allowed = is_percentage ? size / 100 * std::abs(truth) : size;
    const double error = is_angle ? std::remainder(*given - truth, full_turn) : *given - truth;
    // 0.85 is within 0.05 of 0.8, though not in binary.
    return std::abs(error) <= allowed + 1e-12 * std::abs(truth) ? Result::Right : Result::Wrong;
}

void add_problem(Summary& summary, const std::string& problem) {
    append_item(summary.problem, problem, "; ");
}

class Examiner {
public:
    Examiner(const ExperimentFile& work, const Lesson& asked, std::stop_token stop,
             Summary& summary)
        : work_(work), asked_(asked), stop_(std::move(stop)), summary_(summary) {}

    void examine() {
        const std::vector<Page>& pages = work_.lesson.pages;
        replays_.resize(pages.size() + 1);
        const std::size_t shown = work_.lesson.showing;
        replays_[shown] = replay(work_, stop_);
        summary_.replay = replays_[shown].outcome;
        summary_.problem = replays_[shown].problem;
        summary_.step = replays_[shown].step;
        summary_.readings = replays_[shown].readings;
        for (std::size_t page = 0; page <= pages.size(); ++page) {
            const ExperimentFile* const run = work_on(work_, page);
            if (page == shown || run == nullptr || !run->saved) continue;
            const Replayed& other = replays_[page] = replay(*run, stop_);
            const bool is_worse =
                (other.outcome == Verdict::Differs || other.outcome == Verdict::TooLong) &&
                (summary_.replay == Verdict::Matches || summary_.replay == Verdict::Unchecked);
            if (is_worse) summary_.replay = other.outcome;
            if (is_worse || other.has_failed) note(page, other.problem);
        }
        for (std::size_t page = 1; page <= asked_.pages.size(); ++page) {
            if (asked_.pages[page - 1].takes_answer()) summary_.answers.push_back(answer_on(page));
        }
    }

private:
    void note(std::size_t page, const std::string& problem) {
        add_problem(summary_,
                    (page > 0 ? "page " + std::to_string(page) : "notes") + ": " + problem);
    }

    /// A student may have moved the pages about.
    std::optional<std::size_t> own_number_of(std::size_t page) const {
        const std::vector<Page>& own = work_.lesson.pages;
        const std::string& title = asked_.pages[page - 1].title;
        if (page <= own.size() && own[page - 1].title == title) return page;
        const auto found = std::ranges::find(own, title, &Page::title);
        if (found != own.end()) return found - own.begin() + 1;
        // Or the teacher has corrected its title.
        return own.size() == asked_.pages.size() ? std::optional(page) : std::nullopt;
    }

    Reading measure(const Page& page, const Measurement& wanted,
                    std::optional<std::size_t> own) const {
        const ExperimentFile* const run = own && !wanted.after ? work_on(work_, *own) : nullptr;
        if (own && run != nullptr && run->model().key == page.experiment->model().key) {
            // The student may have typed the model again, with other metrics.
            const auto metric = find_name(page.experiment->model().metrics[wanted.metric].key,
                                          keys_of(run->model().metrics));
            const std::vector<Reading>& readings = replays_[*own].readings;
            return readings.empty() || !metric ? std::nullopt : readings[*metric];
        }
        const ExperimentFile scene =
            dealt_if_it_can_be(*page.experiment, asked_.personal, summary_.student.name);
        Replay fresh(scene.script);
        const Step step =
            scene.saved.value_or(Saved()).step + fresh.clock().steps_in(wanted.after.value_or(0));
        const auto readings = fresh.seek(step, stop_) ? measure_all(fresh, stop_) : std::nullopt;
        return readings ? (*readings)[wanted.metric] : std::nullopt;
    }

    Answer answer_on(std::size_t number) {
        const Page& page = asked_.pages[number - 1];
        const std::optional<std::size_t> own = own_number_of(number);
        Answer answer{number, page.title, own ? work_.lesson.pages[*own - 1].answer : "",
                      page.expected.has_value()};
        if (!own) note(number, "the file has no such page");
        if (!page.expected) return answer;
        const auto* const wanted = std::get_if<Measurement>(&page.expected->value);
        try {
            answer.expected = wanted != nullptr ? measure(page, *wanted, own)
                                                : std::get<double>(page.expected->value);
        } catch (const RunFault& fault) {
            note(number, fault.problem());
        }
        answer.result = result_of(
            answer, *page.expected,
            wanted != nullptr && page.experiment->model().metrics[wanted->metric].is_angle);
        if (answer.result == Result::Unmarked)
            note(number, stop_.stop_requested() ? "there was no time to mark it"
                                                : "the metric has no value in this run");
        return answer;
    }

    const ExperimentFile& work_;
    const Lesson& asked_;
    std::stop_token stop_;
    Summary& summary_;
    /// By the file's own pages, after the notes.
    std::vector<Replayed> replays_;
};

void add_feedback(const ExperimentFile& work, Summary& summary) {
    const std::filesystem::path copy = marked_copy_of(summary.file);
    std::error_code ignored;
    try {
        if (std::filesystem::exists(copy, ignored)) {
            ExperimentFile marked = read_experiment(copy).experiment;
            summary.feedback = std::exchange(marked.lesson.feedback, work.lesson.feedback);
            marked.comments = work.comments;
            if (marked != work) add_problem(summary, "it has changed since it was marked");
        } else if (work.lesson.feedback != Feedback()) {
            add_problem(summary, "it came with a mark of its own, which is not counted");
        }
    } catch (const InputError& error) {
        add_problem(summary, error.what());
    }
}

}  // namespace

const Answer* Summary::answer_on(std::size_t page) const {
    const auto found = std::ranges::find(answers, page, &Answer::page);
    return found != answers.end() ? &*found : nullptr;
}

std::ptrdiff_t Summary::score() const {
    return std::ranges::count(answers, Result::Right, &Answer::result);
}

std::ptrdiff_t Summary::out_of() const {
    return std::ranges::count(answers, true, &Answer::asks_for_number);
}

Summary summarise(const std::filesystem::path& file, const ExperimentFile* task,
                  std::chrono::duration<double> patience, const std::stop_token& stop) {
    Summary summary{.file = file};
    try {
        const ExperimentFile work = read_experiment(file).experiment;
        summary.student = work.lesson.student.value_or(Student());
        summary.model = work.script.start.model;
        summary.changes = changes_in(work, task);
        const bool was_unhidden =
            task != nullptr && task->lesson.hide_answers && !work.lesson.hide_answers;
        summary.revealed = work.lesson.revealed || was_unhidden;

        std::stop_source time_up;
        const auto started = std::chrono::steady_clock::now();
        const Ticker watch(std::chrono::milliseconds(20), [&] {
            if (stop.stop_requested() || std::chrono::steady_clock::now() - started >= patience)
                time_up.request_stop();
        });
        Examiner(work, (task != nullptr ? *task : work).lesson, time_up.get_token(), summary)
            .examine();
        add_feedback(work, summary);
    } catch (const std::exception& error) {
        summary.model.reset();
        summary.readings.clear();
        summary.replay = Verdict::Unreadable;
        summary.problem = error.what();
    }
    return summary;
}

}  // namespace throng
