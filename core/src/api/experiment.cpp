#include "api/inside.hpp"
#include "api/values.hpp"
#include "base/limits.hpp"
#include "experiment/overrides.hpp"
#include "experiment/script_validator.hpp"
#include "format/presets.hpp"
#include "format/writer.hpp"
#include "model/quantities.hpp"
#include "models/registry.hpp"
#include "run/batch.hpp"

namespace throng {
namespace {

template <class Declared>
std::vector<Experiment::Declaration> declarations_of(const std::vector<Declared>& all) {
    std::vector<Experiment::Declaration> declarations;
    for (const Declared& each : all) {
        declarations.push_back({.key = each.key, .help = each.help});
        if constexpr (requires { each.unit; }) declarations.back().unit = each.unit;
    }
    return declarations;
}

}  // namespace

Experiment Experiment::open(const std::filesystem::path& name) {
    return Inside::experiment_of(load_experiment(name.string()));
}

Experiment Experiment::parse(std::string_view text) {
    return Inside::experiment_of(parse_experiment(text, "text"));
}

Experiment Experiment::from_rules(const std::string& rules) {
    const std::vector<SharedModel> models = all_models();
    const Language& language =
        *(*std::ranges::find_if(models,
                                [](const SharedModel& model) { return model->source.has_value(); }))
             ->source.value_or(ModelSource())
             .language;
    const auto located = [&](const InputError& error) {
        Place place = error.place();
        place.file = language.key;
        return InputError(error.cause(), error.problem(), place);
    };
    try {
        Contents contents{default_experiment(language.compile(rules))};
        for (const InputError& doubt : contents.model().source.value_or(ModelSource()).doubts)
            contents.warnings.emplace_back(located(doubt).what());
        return Experiment(std::move(contents));
    } catch (const InputError& error) {
        throw located(error);
    }
}

std::vector<std::string> Experiment::presets() {
    const Names names = preset_names();
    return {names.begin(), names.end()};
}

Experiment::Experiment(Contents contents)
    : contents_(std::make_unique<Contents>(std::move(contents))) {}
Experiment::Experiment(const Experiment& other) : Experiment(*other.contents_) {}
Experiment::Experiment(Experiment&&) noexcept = default;
Experiment& Experiment::operator=(const Experiment& other) {
    return *this = Experiment(other);
}
Experiment& Experiment::operator=(Experiment&&) noexcept = default;
Experiment::~Experiment() = default;

std::vector<std::string> Experiment::models() const {
    std::vector<std::string> keys{contents_->file.model().key};
    for (const Variant& other : contents_->file.variants) keys.push_back(other.script.model().key);
    return keys;
}

void Experiment::choose_run(std::size_t run) {
    if (run > contents_->file.variants.size())
        throw InputError(Cause::Unknown, "there is no such run; the experiment has only " +
                                             either(std::span(run_letters).first(models().size())));
    contents_->chosen = run;
}

std::optional<std::size_t> Experiment::chosen_run() const {
    return contents_->chosen;
}

void Experiment::drop_other_runs() {
    contents_->file = contents_->file.only(contents_->run());
    contents_->chosen.reset();
}

std::string Experiment::title() const {
    return contents_->file.title;
}

std::string Experiment::model() const {
    return contents_->model().key;
}

std::vector<Experiment::Parameter> Experiment::parameters() const {
    std::vector<Parameter> all;
    for (const Setting& each : contents_->model().parameters) {
        const double number = contents_->script().start.parameters[all.size()];
        all.push_back({{each.key, each.unit, each.help},
                       api::value_of(each, number),
                       allowed_values(each),
                       acts_live(each)});
    }
    return all;
}

std::vector<Experiment::Declaration> Experiment::metrics() const {
    return declarations_of(contents_->model().metrics);
}

std::vector<Experiment::Declaration> Experiment::columns() const {
    return declarations_of(quantities_of(contents_->model()));
}

std::vector<Experiment::Declaration> Experiment::actions() const {
    return declarations_of(contents_->model().actions);
}

std::uint64_t Experiment::seed() const {
    return contents_->script().start.seed;
}

double Experiment::time_step() const {
    return contents_->script()
        .start.parameters[index_of(time_step_key, contents_->model().parameters)];
}

std::optional<std::int64_t> Experiment::saved_step() const {
    const std::optional<Saved>& saved = contents_->file.saved;
    return saved ? std::optional(saved->step) : std::nullopt;
}

std::int64_t Experiment::natural_length(const Progress& progress) const {
    const Step steps = default_steps({.script = contents_->script()}, progress.stop());
    progress.at(1);
    return steps;
}

void Experiment::set(const Settings& parameters, std::optional<std::uint64_t> seed) {
    Overrides overrides{.run = contents_->chosen};
    if (seed) overrides.seed = parse_seed(std::to_string(*seed));
    for (const auto& setting : parameters)
        overrides.assignments.push_back(api::assignment_of(setting));
    std::ranges::move(apply_overrides(overrides, contents_->file),
                      std::back_inserter(contents_->warnings));
    // As the model spells them: in typed rules, K and k are two names.
    const Names keys = keys_of(contents_->model().parameters);
    for (const auto& [key, value] : parameters) {
        const auto own = find_name(key, keys);
        contents_->assigned.insert(own ? std::string(keys[*own]) : canonical(key));
    }
}

void Experiment::reveal_answers() {
    Lesson& lesson = contents_->file.lesson;
    if (std::exchange(lesson.hide_answers, false) && lesson.student) lesson.revealed = true;
}

std::vector<std::string> Experiment::take_warnings() {
    return std::exchange(contents_->warnings, {});
}

std::string Experiment::text() const {
    return checked_toml(contents_->file);
}

void Experiment::save(const std::filesystem::path& file) const {
    OutputFile output(file);
    write_experiment(contents_->file, output);
}

}  // namespace throng
