#include "base/limits.hpp"
#include "experiment/overrides.hpp"
#include "format/presets.hpp"
#include "format/reader_parts.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"
#include "typeset/formula.hpp"
#include "typeset/prose.hpp"

#include <algorithm>

namespace throng {
namespace {

constexpr std::array<std::string_view, 19> page_keys{
    "title",  "question", "watch",      "explanation", "expect", "tolerance", "unit",
    "answer", "preset",   "experiment", "seed",        "set",    "view",      "step",
    "paused", "control",  "try",        "work",        "after"};
/// A page that has any key from here on has an experiment.
constexpr std::size_t first_experiment_key = 8;

std::string text_of(const Section& section, std::string_view key) {
    const auto field = section.find(key);
    return field ? field->text() : "";
}

ExperimentFile base_of(const Section& page, const ExperimentFile& own, Warnings& warnings) {
    const auto preset = page.find("preset");
    const auto experiment = page.find("experiment");
    if (preset && experiment)
        preset->fail("a page may have a preset or an experiment, but not both");
    if (experiment) return read_inner_experiment(*experiment, warnings);
    if (preset) return all_presets()[preset->one_of(preset_names(), "preset")].load();
    ExperimentFile from_its_start = own;
    from_its_start.saved.reset();
    from_its_start.results.reset();
    return from_its_start;
}

ExperimentFile read_page_experiment(const Field& table, const Section& page,
                                    const ExperimentFile& own, Warnings& warnings) {
    ExperimentFile experiment = base_of(page, own, warnings);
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

bool expects_a_metric(const Section& page) {
    const auto expect = page.find("expect");
    return expect && expect->node().is_string() && !parse_number(expect->text());
}

std::optional<Expected> read_expected(const Section& page, const ExperimentFile* scene) {
    const auto expect = page.find("expect");
    const auto tolerance = page.find("tolerance");
    const auto after = page.find("after");
    if (after && !expects_a_metric(page))
        after->fail("say which metric this is for, with `expect`");
    if (!expect) {
        for (const auto& field : {tolerance, page.find("unit")}) {
            if (field) field->fail("say which number this is for, with `expect`");
        }
        return std::nullopt;
    }
    Expected expected{.unit = text_of(page, "unit")};
    if (expects_a_metric(page)) {
        const std::vector<Metric>& metrics = scene->model().metrics;
        const MetricId metric = expect->one_of(keys_of(metrics), "metric");
        expected.value = Measurement{
            metric, after ? std::optional(after->number(Sweep::durations)) : std::nullopt};
        if (!page.find("unit")) expected.unit = metrics[metric].unit;
    } else {
        expected.value = expect->number(Expected::limits);
    }
    if (tolerance) {
        const std::string typed = tolerance->typed();
        expected.tolerance = tolerance->checked([&] { return parse_tolerance(typed); });
    }
    return expected;
}

Page read_page(const Field& table, const ExperimentFile& own, Warnings& warnings) {
    const std::array<Section::Elsewhere, 3> homes{
        {{keys_of(own.model().parameters), "inside set = { ... }"},
         {{"model", "parameters", "agents", "events", "scene"}, "under [pages.experiment]"},
         {{"hide_answers", "page", "notes"}, "at the top of the file, before any [heading]"}}};
    const Section section(table, page_keys, homes);
    Page page{text_of(section, "title"), text_of(section, "question"), text_of(section, "watch"),
              text_of(section, "explanation")};
    if (const auto answer = section.find("answer")) page.answer = answer->typed();
    if (!expects_a_metric(section) &&
        std::ranges::none_of(section.entries(), [](const Section::Entry& entry) {
            return entry.index >= first_experiment_key;
        })) {
        page.expected = read_expected(section, nullptr);
        return page;
    }
    page.experiment = as_inner_experiment(read_page_experiment(table, section, own, warnings));
    page.paused = section.is_on("paused");
    read_control(section, page);
    page.expected = read_expected(section, page.experiment.get());
    if (const auto work = section.find("work"))
        page.work = as_inner_experiment(read_inner_experiment(*work, warnings));
    return page;
}

std::shared_ptr<const Pictures> read_pictures(const Field& table) {
    if (!table.node().is_table()) table.fail("must be a table of names and their pictures");
    Pictures pictures;
    for (const auto& [name, node] : *table.node().as_table()) {
        pictures.emplace(name.str(), read_picture(table.child(name.str(), node)));
    }
    return pictures.empty() ? nullptr : std::make_shared<const Pictures>(std::move(pictures));
}

/// As a scene spells it, since typed rules may have both `K` and `k`.
std::string declared_key(std::string_view key, std::span<const ExperimentFile* const> scenes) {
    for (const ExperimentFile* scene : scenes) {
        const Names keys = keys_of(scene->model().parameters);
        if (const auto id = find_name(key, keys)) return std::string(keys[*id]);
    }
    return std::string(key);
}

Personal read_personal(const Field& table, std::span<const ExperimentFile* const> scenes,
                       Warnings& warnings) {
    static constexpr std::array<std::string_view, 2> keys{"seed", "vary"};
    const Section section(table, keys);
    Personal personal{.seed = section.is_on("seed")};
    const auto vary = section.find("vary");
    if (!vary) return personal;
    if (!vary->node().is_table()) vary->fail("write vary.KEY = \"FROM to TO by STEP\"");
    for (const auto& [key, node] : *vary->node().as_table()) {
        const Field field = vary->child(key.str(), node);
        Personal::Varied varied{declared_key(key.str(), scenes)};
        for (const Field& item : field.one_or_more()) append_item(varied.values, item.typed());
        field.checked([&] { check_varied(varied, scenes); });
        if (std::ranges::none_of(scenes, [&](const ExperimentFile* scene) {
                return dealt_parameter(*scene, varied.key).has_value();
            }))
            warnings.push_back(field.place().prefix() + "vary." + varied.key +
                               " has no effect, because the agents are listed");
        personal.varied.push_back(std::move(varied));
    }
    return personal;
}

/// The first thing in it that cannot be shown.
void warn_of_prose(const std::optional<Field>& field, const Pictures* pictures,
                   Warnings& warnings) {
    if (!field) return;
    const Prose prose = from_markdown(field->text());
    const auto warn = [&](const std::string& problem) {
        warnings.push_back(field->place().prefix() + problem);
    };
    for (const std::string& name : prose.pictures) {
        if (name.starts_with("data:") || (pictures != nullptr && pictures->contains(name)))
            continue;
        warn("the picture " + in_quotes(name) + " is not in this file, and none is ever fetched");
        break;
    }
    for (const Equation& equation : prose.equations) {
        try {
            tex::parse(equation.tex);
        } catch (const InputError& error) {
            warn(excerpt(equation.typed) + ": " + error.what());
            break;
        }
    }
}

}  // namespace

Lesson read_lesson(const Section& top, const ExperimentFile& own, Warnings& warnings) {
    Lesson lesson{.hide_answers = top.is_on("hide_answers")};
    lesson.revealed = top.is_on("revealed");
    if (const auto pictures = top.find("pictures")) lesson.pictures = read_pictures(*pictures);
    warn_of_prose(top.find("notes"), lesson.pictures.get(), warnings);
    if (const auto pages = top.find("pages")) {
        const std::vector<Field> tables = pages->tables();
        if (tables.size() > limits::pages)
            pages->fail("the limit is " + grouped(limits::pages) + " pages", Cause::OverLimit);
        for (const Field& table : tables) {
            lesson.pages.push_back(read_page(table, own, warnings));
            for (const char* key : {"question", "watch", "explanation"})
                warn_of_prose(table.peek(key), lesson.pictures.get(), warnings);
        }
    }
    if (const auto page = top.find("page"))
        lesson.page = static_cast<std::size_t>(page->whole_number(0, std::ssize(lesson.pages)));
    if (const auto table = top.find("student")) {
        static constexpr std::array<std::string_view, 2> keys{"name", "answers"};
        const Section section(*table, keys);
        lesson.student = Student{text_of(section, "name"), text_of(section, "answers")};
    }
    lesson.showing = presumed_showing(lesson, own.model());
    if (const auto showing = top.find("showing")) {
        lesson.showing =
            static_cast<std::size_t>(showing->whole_number(0, std::ssize(lesson.pages)));
        if (lesson.showing > 0 && !lesson.pages[lesson.showing - 1].experiment)
            showing->fail("that page has no scene");
    }
    if (const auto work = top.find("work"))
        lesson.work = as_inner_experiment(read_inner_experiment(*work, warnings));
    if (const auto personal = top.find("personal")) {
        std::vector<const ExperimentFile*> scenes = scenes_of(own, lesson.pages);
        if (lesson.work) scenes.push_back(lesson.work.get());
        lesson.personal = read_personal(*personal, scenes, warnings);
    }
    if (const auto table = top.find("feedback")) {
        static constexpr std::array<std::string_view, 2> keys{"mark", "comment"};
        const Section section(*table, keys);
        const auto mark = section.find("mark");
        lesson.feedback = {mark ? mark->typed() : "", text_of(section, "comment")};
    }
    return lesson;
}

}  // namespace throng
