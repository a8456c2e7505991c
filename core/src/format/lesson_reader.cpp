#include "base/limits.hpp"
#include "experiment/overrides.hpp"
#include "format/presets.hpp"
#include "format/reader_parts.hpp"
#include "text/numbers.hpp"

#include <algorithm>

namespace throng {
namespace {

constexpr std::array<std::string_view, 14> page_keys{
    "title", "question", "watch", "explanation", "preset",  "experiment", "seed",
    "set",   "view",     "step",  "paused",      "control", "try",        "work"};
/// A page that has any key from here on has an experiment.
constexpr std::size_t first_experiment_key = 4;

std::string text_of(const Section& section, std::string_view key) {
    const auto field = section.find(key);
    return field ? field->text() : "";
}

bool is_on(const Section& section, std::string_view key) {
    const auto field = section.find(key);
    return field && field->value_of({.limits = {0, 1}, .kind = Kind::Switch}) != 0;
}

Experiment base_of(const Section& page, const Experiment& own, Warnings& warnings) {
    const auto preset = page.find("preset");
    const auto experiment = page.find("experiment");
    if (preset && experiment)
        preset->fail("a page may have a preset or an experiment, but not both");
    if (experiment) return read_inner_experiment(*experiment, warnings);
    if (preset) return all_presets()[preset->one_of(preset_names(), "preset")].load();
    Experiment from_its_start = own;
    from_its_start.saved.reset();
    from_its_start.results.reset();
    return from_its_start;
}

Experiment read_page_experiment(const Field& table, const Section& page, const Experiment& own,
                                Warnings& warnings) {
    Experiment experiment = base_of(page, own, warnings);
    const Model& model = experiment.model();
    Start start = experiment.script.start;
    if (const auto seed = page.find("seed")) start.seed = seed->whole_number(0, limits::seed);
    const auto changes = page.find("set");
    if (changes) read_parameters(*changes, start, warnings);
    use_listed_agents(start, start.agents);
    try {
        if (start != experiment.script.start) change_start(experiment, start);
    } catch (const InputError& error) {
        throw placed(error, changes.value_or(table));
    }
    if (const auto view = page.find("view")) read_view(*view, model, experiment.view);
    if (const auto step = page.find("step"))
        experiment.saved =
            Saved{.step = step->whole_number(0, limits::steps), .revision = model.revision};
    return experiment;
}

void read_control(const Section& section, Page& page) {
    const auto control = section.find("control");
    const auto value = section.find("try");
    if (!control) {
        if (value) value->fail("say which parameter this is for, with `control`");
        return;
    }
    const Model& model = page.experiment->model();
    Names names = keys_of(model.parameters);
    for (const Action& action : model.actions) names.push_back(action.key);
    const std::size_t chosen = control->one_of(names, "parameter or action");
    if (chosen < model.parameters.size()) {
        page.control = Cue{chosen, value ? std::optional(value->value_of(model.parameters[chosen]))
                                         : std::nullopt};
        return;
    }
    if (value) value->fail("an action takes no value");
    page.control = Act{chosen - model.parameters.size()};
}

Page read_page(const Field& table, const Experiment& own, Warnings& warnings) {
    const std::array<Section::Elsewhere, 3> homes{
        {{keys_of(own.model().parameters), "inside set = { ... }"},
         {{"model", "parameters", "agents", "events", "scene"}, "under [pages.experiment]"},
         {{"hide_answers", "page", "notes"}, "at the top of the file, before any [heading]"}}};
    const Section section(table, page_keys, homes);
    Page page{text_of(section, "title"), text_of(section, "question"), text_of(section, "watch"),
              text_of(section, "explanation")};
    if (std::ranges::none_of(section.entries(), [](const Section::Entry& entry) {
            return entry.index >= first_experiment_key;
        }))
        return page;
    page.experiment = as_inner_experiment(read_page_experiment(table, section, own, warnings));
    page.paused = is_on(section, "paused");
    read_control(section, page);
    if (const auto work = section.find("work"))
        page.work = as_inner_experiment(read_inner_experiment(*work, warnings));
    return page;
}

}  // namespace

Lesson read_lesson(const Section& top, const Experiment& own, Warnings& warnings) {
    Lesson lesson{.hide_answers = is_on(top, "hide_answers")};
    if (const auto pages = top.find("pages")) {
        const std::vector<Field> tables = pages->tables();
        if (tables.size() > limits::pages)
            pages->fail("the limit is " + grouped(limits::pages) + " pages", Cause::OverLimit);
        for (const Field& table : tables) lesson.pages.push_back(read_page(table, own, warnings));
    }
    if (const auto page = top.find("page"))
        lesson.page = page->whole_number(0, std::ssize(lesson.pages));
    if (const auto table = top.find("student")) {
        static constexpr std::array<std::string_view, 2> keys{"name", "answers"};
        const Section section(*table, keys);
        lesson.student = Student{text_of(section, "name"), text_of(section, "answers")};
    }
    lesson.showing = presumed_showing(lesson, own.model());
    if (const auto showing = top.find("showing")) {
        lesson.showing = showing->whole_number(0, std::ssize(lesson.pages));
        if (lesson.showing > 0 && !lesson.pages[lesson.showing - 1].experiment)
            showing->fail("that page has no scene");
    }
    if (const auto work = top.find("work"))
        lesson.work = as_inner_experiment(read_inner_experiment(*work, warnings));
    return lesson;
}

}  // namespace throng
