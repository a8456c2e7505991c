#include "homework/summary.hpp"

#include "base/limits.hpp"
#include "base/ticker.hpp"
#include "experiment/script_validator.hpp"
#include "format/reader.hpp"
#include "model/counterparts.hpp"
#include "models/registry.hpp"
#include "run/batch.hpp"
#include "text/csv.hpp"
#include "text/encoding.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <deque>

namespace throng {
namespace {

using Changes = std::vector<std::string>;

Start as_saved(const Script& script, const std::optional<Saved>& saved) {
    return as_left(script, saved ? saved->step : limits::steps);
}

void add_changes(Changes& changes, const std::string& whose, const Start& original,
                 const Start& to) {
    const Start from = start_beside(original, to.model);
    if (*original.model != *to.model)
        changes.push_back(whose + "model " + original.model->key + " to " + to.model->key);
    if (from.seed != to.seed)
        changes.push_back(whose + "seed " + std::to_string(from.seed) + " to " +
                          std::to_string(to.seed));
    for (SettingId id = 0; id < to.parameters.size(); ++id) {
        const Setting& parameter = to.model->parameters[id];
        if (from.parameters[id] != to.parameters[id])
            changes.push_back(whose + parameter.key + ' ' + spell(parameter, from.parameters[id]) +
                              " to " + spell(parameter, to.parameters[id]));
    }
    if (Start{.agents = from.agents} != Start{.agents = to.agents})
        changes.push_back(whose + "agents");
    if (Start{.scene = from.scene} != Start{.scene = to.scene}) changes.push_back(whose + "scene");
}

Changes changes_from(const Experiment& original, const Experiment& work) {
    const Comparison before = original.comparison();
    const Comparison after = work.comparison();
    Changes changes;
    for (RunId run = 0; run < after.size(); ++run) {
        add_changes(changes, after.size() > 1 ? std::string(run_letters.at(run)) + ": " : "",
                    as_saved(before[run < before.size() ? run : 0].script, original.saved),
                    as_saved(after[run].script, work.saved));
    }
    return changes;
}

/// From the experiment of the page that it is showing, or else from the nearest of the task's.
Changes changes_from_task(const Experiment* task, const Experiment& work) {
    std::vector<const Experiment*> originals;
    if (task != nullptr) {
        const std::vector<Page>& pages = task->lesson.pages;
        const std::size_t open =
            work.lesson.showing > 0 || work.lesson.work ? work.lesson.showing : work.lesson.page;
        const Experiment* const on_page =
            open > 0 && open <= pages.size() ? pages[open - 1].experiment.get() : nullptr;
        if (on_page != nullptr && on_page->model() == work.model())
            return changes_from(*on_page, work);
        originals.push_back(task);
        for (const Page& page : pages) originals.push_back(page.experiment.get());
    }
    std::optional<Changes> fewest;
    for (const Experiment* original : originals) {
        if (original == nullptr || original->model() != work.model()) continue;
        Changes changes = changes_from(*original, work);
        if (!fewest || changes.size() < fewest->size()) fewest = std::move(changes);
    }
    if (fewest) return *fewest;
    Changes changes = changes_from(default_experiment(work.script.start.model), work);
    if (task != nullptr)
        changes.insert(changes.begin(), "model " + task->model().key + " to " + work.model().key);
    return changes;
}

/// In the runs that were left for the one that is showing, each from its page's own.
Changes changes_on_other_pages(const Experiment* task, const Lesson& lesson) {
    Changes changes;
    const auto add = [&](const std::string& where, const Experiment* from, const Experiment* to) {
        if (from == nullptr || to == nullptr || from->model() != to->model()) return;
        for (const std::string& change : changes_from(*from, *to))
            changes.push_back(where + change);
    };
    add("notes: ", task, lesson.work.get());
    for (std::size_t page = 0; page < lesson.pages.size(); ++page)
        add("page " + std::to_string(page + 1) + ": ", lesson.pages[page].experiment.get(),
            lesson.pages[page].work.get());
    return changes;
}

void replay(const Experiment& work, const std::stop_token& stop, Summary& summary) {
    summary.replay = Summary::Replay::TooLong;
    summary.problem = "the replay ran out of time";
    summary.step = default_steps(work, stop);
    std::deque<Run> runs;
    std::vector<const Run*> all;
    for (const Variant& variant : work.comparison()) {
        all.push_back(&runs.emplace_back(variant.script));
        if (!runs.back().seek(summary.step, stop)) return;
    }
    Saved replayed = saved_together(all);
    summary.readings = measure_all(runs.front(), stop).value_or(std::vector<Reading>());
    if (summary.readings.empty()) return;
    summary.problem = work.saved ? replay_discrepancy(*work.saved, replayed).value_or("") : "";
    summary.replay = Summary::Replay::Unchecked;
    if (!work.saved || !work.saved->state_hash) return;
    replayed.revision = work.saved->revision;
    replayed.variant_revisions = work.saved->variant_revisions;
    summary.replay = replay_discrepancy(*work.saved, replayed) ? Summary::Replay::Differs
                                                               : Summary::Replay::Matches;
}

/// Each once, in the order of their models.
Names metrics_of(std::span<const Summary> summaries) {
    Names keys;
    for (const SharedModel& model : all_models()) {
        for (const Summary& summary : summaries) {
            if (!summary.model || summary.model->key != model->key) continue;
            for (const Metric& metric : summary.model->metrics) {
                if (std::ranges::count(keys, metric.key) == 0) keys.push_back(metric.key);
            }
        }
    }
    return keys;
}

}  // namespace

Summary summarise(const std::filesystem::path& file, const Experiment* task,
                  std::chrono::duration<double> patience) {
    Summary summary{.file = file.string()};
    try {
        const Experiment work = read_experiment(file).experiment;
        summary.student = work.lesson.student.value_or(Student());
        summary.model = work.script.start.model;
        for (const Changes& changes :
             {changes_from_task(task, work), changes_on_other_pages(task, work.lesson)}) {
            for (const std::string& change : changes)
                summary.changes += (summary.changes.empty() ? "" : "; ") + change;
        }
        std::stop_source stop;
        const Ticker deadline(patience, [&] { stop.request_stop(); });
        replay(work, stop.get_token(), summary);
    } catch (const std::exception& error) {
        summary.replay = Summary::Replay::Unreadable;
        summary.problem = error.what();
    }
    return summary;
}

std::string csv_of(std::span<const Summary> summaries) {
    const Names metrics = metrics_of(summaries);
    const Names first{"file", "name", "answers", "model", "step", "changed", "replay", "problem"};
    std::string csv = CsvRow().texts(first).texts(metrics).line();

    constexpr std::array replays{"matches", "differs", "unchecked", "too_long", "unreadable"};
    for (const Summary& summary : summaries) {
        const SharedModel& model = summary.model;
        CsvRow row =
            CsvRow().text(summary.file).text(summary.student.name).text(summary.student.answers);
        row.text(model ? model->key : "").text(model ? std::to_string(summary.step) : "");
        row.text(summary.changes)
            .text(replays.at(static_cast<std::size_t>(summary.replay)))
            .text(summary.problem);
        const Names measured = summary.readings.empty() ? Names() : keys_of(model->metrics);
        for (const std::string_view key : metrics) {
            const auto id = find_name(key, measured);
            row.number(id ? summary.readings[*id] : std::nullopt);
        }
        csv += row.line();
    }
    // Without a byte-order mark, Excel takes anything but ASCII for the desktop's own code page.
    const bool is_ascii = std::ranges::all_of(csv, [](unsigned char byte) { return byte < 0x80; });
    return is_ascii ? csv : std::string(byte_order_mark) + csv;
}

}  // namespace throng
