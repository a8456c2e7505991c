#include "homework/changes.hpp"

#include "base/limits.hpp"
#include "experiment/script_validator.hpp"
#include "model/counterparts.hpp"
#include "text/spelling.hpp"

namespace throng {
namespace {

using Changes = std::vector<std::string>;

Start as_saved(const Script& script, const std::optional<Saved>& saved) {
    return as_left(script, saved ? saved->step : limits::steps);
}

void add_changes(Changes& changes, const std::string& whose, const Start& original,
                 const Start& to) {
    const Start from = start_beside(original, to.model);
    if (original.model->key != to.model->key) {
        changes.push_back(whose + "model " + original.model->key + " to " + to.model->key);
    } else if (const auto& source = to.model->source; source && *original.model != *to.model) {
        changes.push_back(whose + source->language->key);
    }
    if (from.seed != to.seed)
        changes.push_back(whose + "seed " + std::to_string(from.seed) + " to " +
                          std::to_string(to.seed));
    for (SettingId id = 0; id < to.parameters.size(); ++id) {
        const Setting& parameter = to.model->parameters[id];
        if (from.parameters[id] != to.parameters[id])
            changes.push_back(whose + parameter.key + ' ' + spell(parameter, from.parameters[id]) +
                              " to " + spell(parameter, to.parameters[id]));
    }
    if (!same_value(from.agents, to.agents)) changes.push_back(whose + "agents");
    if (!same_value(from.scene, to.scene)) changes.push_back(whose + "scene");
}

Changes changes_from(const ExperimentFile& original, const ExperimentFile& work) {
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
Changes changes_from_task(const ExperimentFile* task, const ExperimentFile& work) {
    std::vector<const ExperimentFile*> originals;
    if (task != nullptr) {
        const std::vector<Page>& pages = task->lesson.pages;
        const std::size_t open =
            work.lesson.showing > 0 || work.lesson.work ? work.lesson.showing : work.lesson.page;
        const ExperimentFile* const on_page =
            open > 0 && open <= pages.size() ? pages[open - 1].experiment.get() : nullptr;
        if (on_page != nullptr && on_page->model().key == work.model().key)
            return changes_from(*on_page, work);
        originals.push_back(task);
        for (const Page& page : pages) originals.push_back(page.experiment.get());
    }
    std::optional<Changes> fewest;
    for (const ExperimentFile* original : originals) {
        if (original == nullptr || original->model().key != work.model().key) continue;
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
Changes changes_on_other_pages(const ExperimentFile* task, const Lesson& lesson) {
    Changes changes;
    const auto add = [&](const std::string& where, const ExperimentFile* from,
                         const ExperimentFile* to) {
        if (from == nullptr || to == nullptr || from->model().key != to->model().key) return;
        for (const std::string& change : changes_from(*from, *to))
            changes.push_back(where + change);
    };
    add("notes: ", task, lesson.work.get());
    for (std::size_t page = 0; page < lesson.pages.size(); ++page)
        add("page " + std::to_string(page + 1) + ": ", lesson.pages[page].experiment.get(),
            lesson.pages[page].work.get());
    return changes;
}

/// With this student's seed and values in every scene.
ExperimentFile as_dealt(ExperimentFile lesson, const Personal& personal, const std::string& name) {
    for (Page& page : lesson.lesson.pages) {
        if (page.experiment && personal.has_any())
            page.experiment =
                as_inner_experiment(dealt_if_it_can_be(*page.experiment, personal, name));
    }
    return lesson;
}

}  // namespace

std::string changes_in(const ExperimentFile& work, const ExperimentFile* task) {
    const Personal& personal = (task != nullptr ? *task : work).lesson.personal;
    const std::string name = work.lesson.student.value_or(Student()).name;
    std::optional<ExperimentFile> own_task;
    if (task != nullptr)
        own_task = as_dealt(dealt_if_it_can_be(*task, personal, name), personal, name);
    task = own_task ? &*own_task : nullptr;

    std::string text;
    for (const Changes& changes :
         {changes_from_task(task, work),
          changes_on_other_pages(task, as_dealt(work, personal, name).lesson)}) {
        for (const std::string& change : changes) append_item(text, change, "; ");
    }
    return text;
}

}  // namespace throng
