#include "run/summary.hpp"

#include "base/limits.hpp"
#include "experiment/reader.hpp"
#include "experiment/roster.hpp"
#include "run/batch.hpp"
#include "text/delimited.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace throng {
namespace {

using Changes = std::vector<std::string>;

/// Asks for a stop once some time has passed.
class Deadline {
public:
    explicit Deadline(std::chrono::duration<double> allowed)
        : timer_([this, allowed](const std::stop_token& finished) {
              std::mutex mutex;
              std::unique_lock lock(mutex);
              std::condition_variable_any().wait_for(lock, finished, allowed, [] { return false; });
              stop_.request_stop();
          }) {}

    std::stop_token token() const { return stop_.get_token(); }

private:
    std::stop_source stop_;
    std::jthread timer_;
};

Start as_saved(const Script& script, const std::optional<Saved>& saved) {
    return as_left(script, saved ? saved->step : limits::steps);
}

void add_changes(Changes& changes, const std::string& whose, const Start& from, const Start& to) {
    if (from.seed != to.seed)
        changes.push_back(whose + "seed " + std::to_string(from.seed) + " to " +
                          std::to_string(to.seed));
    for (SettingId id = 0; id < to.parameters.size(); ++id) {
        const Setting& parameter = to.model->parameters[id];
        if (from.parameters[id] != to.parameters[id])
            changes.push_back(whose + std::string(parameter.key) + ' ' +
                              spell(parameter, from.parameters[id]) + " to " +
                              spell(parameter, to.parameters[id]));
    }
    if (Start{.agents = from.agents} != Start{.agents = to.agents})
        changes.push_back(whose + "agents");
    if (Start{.scene = from.scene} != Start{.scene = to.scene}) changes.push_back(whose + "scene");
}

Changes changes_from(const Experiment& original, const Experiment& work) {
    const Lineup before = original.lineup();
    const Lineup after = work.lineup();
    Changes changes;
    for (RunId run = 0; run < after.size(); ++run) {
        add_changes(changes, after.size() > 1 ? std::string(run_letters.at(run)) + ": " : "",
                    as_saved(before[run < before.size() ? run : 0].script, original.saved),
                    as_saved(after[run].script, work.saved));
    }
    return changes;
}

/// From the scene of the page that it is showing, or else from the nearest of the task's.
Changes changes_from_task(const Experiment* task, const Experiment& work) {
    std::vector<const Experiment*> originals;
    if (task != nullptr) {
        const std::vector<Page>& pages = task->lesson.pages;
        const std::size_t open =
            work.lesson.showing > 0 || work.lesson.work ? work.lesson.showing : work.lesson.page;
        const Experiment* const scene =
            open > 0 && open <= pages.size() ? pages[open - 1].scene.get() : nullptr;
        if (scene != nullptr && &scene->model() == &work.model()) return changes_from(*scene, work);
        originals.push_back(task);
        for (const Page& page : pages) originals.push_back(page.scene.get());
    }
    std::optional<Changes> fewest;
    for (const Experiment* original : originals) {
        if (original == nullptr || &original->model() != &work.model()) continue;
        Changes changes = changes_from(*original, work);
        if (!fewest || changes.size() < fewest->size()) fewest = std::move(changes);
    }
    if (fewest) return *fewest;
    Changes changes = changes_from(default_experiment(work.model()), work);
    if (task != nullptr)
        changes.insert(changes.begin(), "model " + std::string(task->model().key) + " to " +
                                            std::string(work.model().key));
    return changes;
}

/// In the runs that were left for the one that is showing, each from its page's scene.
Changes changes_on_other_pages(const Experiment* task, const Lesson& lesson) {
    Changes changes;
    const auto add = [&](const std::string& where, const Experiment* from, const Experiment* to) {
        if (from == nullptr || to == nullptr || &from->model() != &to->model()) return;
        for (const std::string& change : changes_from(*from, *to))
            changes.push_back(where + change);
    };
    add("notes: ", task, lesson.work.get());
    for (std::size_t page = 0; page < lesson.pages.size(); ++page)
        add("page " + std::to_string(page + 1) + ": ", lesson.pages[page].scene.get(),
            lesson.pages[page].work.get());
    return changes;
}

void replay(const Experiment& work, const std::stop_token& stop, Summary& summary) {
    const Lineup lineup = work.lineup();
    Saved replayed;
    summary.replay = Summary::Replay::TooLong;
    summary.problem = "the replay ran out of time";
    summary.step = default_steps(work, stop);
    for (const Variant& variant : lineup) {
        Run run(variant.script);
        if (!run.seek(summary.step, stop)) return;
        if (&variant != lineup.data()) {
            replayed.variant_hashes.push_back(run.simulation().state_hash());
            continue;
        }
        replayed = run.saved();
        summary.readings = measure_all(run, stop).value_or(std::vector<Reading>());
    }
    if (summary.readings.empty()) return;
    summary.problem = work.saved ? replay_discrepancy(*work.saved, replayed).value_or("") : "";
    summary.replay = Summary::Replay::Unchecked;
    if (!work.saved || !work.saved->state_hash) return;
    replayed.revision = work.saved->revision;
    summary.replay = replay_discrepancy(*work.saved, replayed) ? Summary::Replay::Differs
                                                               : Summary::Replay::Matches;
}

}  // namespace

Summary summarise(const std::filesystem::path& file, const Experiment* task,
                  std::chrono::duration<double> patience) {
    Summary summary{.file = file.string()};
    try {
        const Experiment work = read_experiment(file).experiment;
        summary.student = work.lesson.student.value_or(Student());
        summary.model = &work.model();
        for (const Changes& changes :
             {changes_from_task(task, work), changes_on_other_pages(task, work.lesson)}) {
            for (const std::string& change : changes)
                summary.changes += (summary.changes.empty() ? "" : "; ") + change;
        }
        replay(work, Deadline(patience).token(), summary);
    } catch (const std::exception& error) {
        summary.replay = Summary::Replay::Unreadable;
        summary.problem = error.what();
    }
    return summary;
}

std::string csv_of(std::span<const Summary> summaries) {
    Names metrics;
    for (const Model* model : all_models()) {
        if (std::ranges::count(summaries, model, &Summary::model) == 0) continue;
        for (const Metric& metric : model->metrics) {
            if (std::ranges::count(metrics, metric.key) == 0) metrics.push_back(metric.key);
        }
    }
    std::string csv = "file,name,answers,model,step,changed,replay,problem";
    for (const std::string_view key : metrics) (csv += ',') += key;

    constexpr std::array<std::string_view, 5> replays{"matches", "differs", "unchecked", "too_long",
                                                      "unreadable"};
    for (const Summary& row : summaries) {
        csv += '\n' + text_cell(row.file) + ',' + text_cell(row.student.name) + ',' +
               text_cell(row.student.answers) + ',';
        csv += row.model != nullptr ? std::string(row.model->key) + ',' + std::to_string(row.step)
                                    : ",";
        csv += ',' + text_cell(row.changes) + ',' +
               std::string(replays.at(static_cast<std::size_t>(row.replay))) + ',' +
               text_cell(row.problem);
        for (const std::string_view key : metrics) {
            const bool measured = row.model != nullptr && !row.readings.empty();
            const auto id = !measured ? std::nullopt : find_name(key, keys_of(row.model->metrics));
            const Reading reading = id ? row.readings[*id] : std::nullopt;
            csv += ',' + (reading ? exact(*reading) : "");
        }
    }
    // Without a byte-order mark, Excel takes anything but ASCII for the desktop's own code page.
    const bool is_ascii = std::ranges::all_of(csv, [](unsigned char byte) { return byte < 0x80; });
    return (is_ascii ? "" : "\xEF\xBB\xBF") + csv + '\n';
}

}  // namespace throng
