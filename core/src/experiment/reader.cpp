#include "experiment/reader.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "experiment/agent_reader.hpp"
#include "experiment/comments.hpp"
#include "experiment/event_reader.hpp"
#include "experiment/reader_parts.hpp"
#include "experiment/roster.hpp"
#include "experiment/scene_reader.hpp"
#include "experiment/sweep_reader.hpp"
#include "experiment/toml_limits.hpp"
#include "experiment/toml_syntax.hpp"
#include "io/read_file.hpp"
#include "model/common_settings.hpp"
#include "text/encoding.hpp"
#include "text/numbers.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace throng {
namespace {

constexpr std::array<std::string_view, 22> top_keys{
    "model",        "seed",  "parameters", "view",    "scene",   "network", "agents", "events",
    "saved",        "label", "variants",   "sweep",   "results", "format",  "title",  "notes",
    "hide_answers", "page",  "pages",      "student", "showing", "work"};

/// Comes first: a newer file's other keys would all look like mistakes.
void check_format(const Field& root) {
    const auto format = root.peek("format");
    if (format && format->whole_number(1, std::numeric_limits<int>::max()) > file_format) {
        format->fail("this file needs a newer version of Throng; this one reads format " +
                     std::to_string(file_format));
    }
}

const Model& read_model(const Field& root) {
    Names keys;
    for (const Model* model : all_models()) keys.push_back(model->key);
    if (const auto model = root.peek("model")) return *all_models()[model->one_of(keys, "model")];
    for (const auto& [key, node] : *root.node().as_table()) {
        if (is_near_miss(key.str(), "model"))
            root.child(key.str(), node).fail("unknown key; did you mean \"model\"?");
    }
    throw InputError(root.place() +
                     "\"model\" is missing; begin the file with a line such as model = " +
                     in_quotes(keys.front()));
}

std::shared_ptr<ListedAgents> read_agents(const Field& list, const Model& model) {
    const std::vector<Field> tables = list.tables();
    if (tables.size() > limits::listed_agents) throw InputError(list.place() + too_many_agents());
    const Names keys = keys_of(model.agent_fields);
    const auto homes = homes_of_keys(model);
    auto agents = std::make_shared<ListedAgents>();
    for (const Field& table : tables)
        agents->push_back(read_agent(Section(table, keys, homes), model));
    return agents;
}

/// Save writes every parameter, whether it matters or not; someone who types a few means them.
void warn_of_unused_count(const Field& table, const Start& start, Warnings& warnings) {
    const std::vector<Setting>& parameters = start.model->parameters;
    const auto count = table.peek("count");
    if (!count || start.agents || !start.scene ||
        table.node().as_table()->size() == parameters.size())
        return;
    if (const auto reason = why_moot(start, index_of("count", parameters)))
        warnings.push_back(count->place() + "count has no effect, because " + std::string(*reason));
}

void read_start(const Field& root, const Section& top, Start& start, Warnings& warnings) {
    const Model& model = *start.model;
    if (const auto seed = top.find("seed")) start.seed = seed->whole_number(0, limits::seed);
    if (const auto network = top.find("network")) {
        if (model.use_network == nullptr) network->fail("this model has no use for a network");
        start.network = read_network(*network);
        model.use_network(start, false);
    }
    const auto scene = top.find("scene");
    if (scene) start.scene = read_scene(*scene, model);
    const auto list = top.find("agents");
    const auto agents = list ? read_agents(*list, model) : nullptr;
    use_listed_agents(start, agents);
    if (const auto parameters = top.find("parameters")) {
        read_parameters(*parameters, start, warnings);
        warn_of_unused_count(*parameters, start, warnings);
    }
    use_listed_agents(start, agents);

    try {
        if (model.check != nullptr) model.check(start);
    } catch (const AgentError& error) {
        throw placed(error.problem, top.require("agents").tables()[error.id]);
    } catch (const InputError& error) {
        const std::string message = error.what();
        const Field parameters = top.find("parameters").value_or(root);
        const bool is_of_scene = scene && (!message.starts_with("count") ||
                                           !scene_of(start)->all(FeatureKind::Group).empty());
        throw placed(message, is_of_scene ? *scene : parameters);
    }
    if (!list) return;
    const Roster named(start);
    for (std::size_t id = 0; id < named.size(); ++id) {
        if (const auto objection = named.resolve((*agents)[id]))
            throw placed(*objection, list->tables()[id]);
    }
    const Roster roster(start);
    for (AgentId id = 0; id < roster.size(); ++id) {
        if (const auto objection = roster.objection_to(id))
            throw placed(*objection, list->tables()[id]);
    }
}

Variant read_variant(const Field& table, const Start& shared, Warnings& warnings) {
    static constexpr std::array<std::string_view, 2> keys{"label", "set"};
    const std::array<Section::Elsewhere, 1> homes{
        {{keys_of(shared.model->parameters), "inside set = { ... }"}}};
    const Section section(table, keys, homes);
    Variant variant{.script = {.start = shared}};
    if (const auto label = section.find("label")) variant.label = label->text();
    const auto changes = section.find("set");
    if (!changes) return variant;

    read_parameters(*changes, variant.script.start, warnings);
    use_listed_agents(variant.script.start, shared.agents);
    if (const auto step = changes->peek(time_step_key))
        step->fail("compared runs share their time step; set it under [parameters]");
    try {
        check_script(variant.script);
    } catch (const InputError& error) {
        throw placed(error.what(), *changes);
    }
    return variant;
}

/// The runs that are compared, and the events of each.
void read_runs(const Section& top, Loaded& loaded) {
    Lineup lineup = loaded.experiment.lineup();
    if (const auto label = top.find("label")) lineup.front().label = label->text();
    if (const auto variants = top.find("variants")) {
        for (const Field& table : variants->tables()) {
            if (lineup.size() == run_letters.size())
                throw InputError(table.place() + "at most " +
                                 std::to_string(run_letters.size() - 1) +
                                 " variants can be set beside the first run");
            lineup.push_back(read_variant(table, loaded.experiment.script.start, loaded.warnings));
        }
    }
    if (const auto events = top.find("events")) {
        for (RunId run = 0; run < lineup.size(); ++run)
            lineup[run].script.events =
                read_events(*events, lineup[run].script.start, run, lineup.size());
    }
    loaded.experiment.set_lineup(std::move(lineup));
}

std::uint64_t read_hash(const Field& field) {
    const auto hash = parse_hexadecimal(field.text());
    if (!hash) field.fail("must be sixteen hexadecimal digits in quotes");
    return *hash;
}

Saved read_saved(const Field& table, const Model& model, std::size_t variants) {
    static constexpr std::array<std::string_view, 4> keys{"step", "state_hash", "variant_hashes",
                                                          "revision"};
    const Section section(table, keys, homes_of_keys(model));
    Saved saved{.step = section.require("step").whole_number(0, limits::steps),
                .revision = model.revision};
    if (const auto hash = section.find("state_hash")) saved.state_hash = read_hash(*hash);
    if (const auto hashes = section.find("variant_hashes")) {
        for (const Field& hash : hashes->items()) saved.variant_hashes.push_back(read_hash(hash));
        if (saved.variant_hashes.size() != variants)
            hashes->fail("there must be one for each of [[variants]]");
    }
    if (const auto revision = section.find("revision")) {
        saved.revision =
            static_cast<int>(revision->whole_number(0, std::numeric_limits<int>::max()));
    }
    return saved;
}

/// All but the text and the lesson.
Loaded read_run(const Field& root, const Section& top, const Model& model) {
    Loaded loaded{.experiment = default_experiment(model)};
    Experiment& experiment = loaded.experiment;
    read_start(root, top, experiment.script.start, loaded.warnings);
    if (const auto view = top.find("view")) read_view(*view, model, experiment.view);
    read_runs(top, loaded);
    if (const auto sweep = top.find("sweep")) experiment.sweep = read_sweep(*sweep, model);
    if (const auto results = top.find("results"))
        experiment.results = read_results(*results, model, loaded.warnings);
    if (const auto saved = top.find("saved"))
        experiment.saved = read_saved(*saved, model, experiment.variants.size());
    return loaded;
}

}  // namespace

std::array<Section::Elsewhere, 3> homes_of_keys(const Model& model) {
    return {{{{top_keys.begin(), top_keys.end()}, "at the top of the file, before any [heading]"},
             {keys_of(model.parameters), "under [parameters]"},
             {keys_of(model.view_settings), "under [view]"}}};
}

void read_parameters(const Field& table, Start& start, Warnings& warnings) {
    const Names keys = keys_of(start.model->parameters);
    const Section section(table, keys, homes_of_keys(*start.model));
    // Save writes them all, whether they matter or not.
    const bool has_all = section.entries().size() == keys.size();
    for (const auto& [id, field] : section.entries()) {
        const Setting& parameter = start.model->parameters[id];
        const double value = field.value_of(parameter);
        if (start.agents && parameter.effect == Effect::Placement &&
            value != start.parameters[id] && (!has_all || parameter.key == "count")) {
            warnings.push_back(field.place() + std::string(parameter.key) + " = " +
                               spell(parameter, value) +
                               " has no effect, because the file lists its " +
                               std::to_string(start.agents->size()) + " agents");
        }
        start.parameters[id] = value;
    }
}

InputError placed(const std::string& message, const Field& table) {
    return InputError{table.peek(message.substr(0, message.find(' '))).value_or(table).place() +
                      message};
}

std::span<const std::string_view> keys_of_a_run() {
    return std::span(top_keys).first<13>();
}

Experiment read_inner_experiment(const Field& table, Warnings& warnings) {
    if (!table.node().is_table())
        table.fail("must be a table, under a heading such as [pages.experiment]");
    if (!table.peek("model")) table.fail("an experiment inside another needs its own `model`");
    const Model& model = read_model(table);
    Loaded loaded = read_run(table, Section(table, keys_of_a_run(), homes_of_keys(model)), model);
    warnings.insert(warnings.end(), loaded.warnings.begin(), loaded.warnings.end());
    return std::move(loaded.experiment);
}

Loaded parse_experiment(std::string_view bytes, const std::string& source) {
    check_file_size(bytes.size(), source);
    const std::string text = decode_text(bytes, source);

    const toml::table document = parse_toml(text, source);
    const Field root(source, "the file", document);
    check_format(root);
    const Model& model = read_model(root);
    const Section top(root, top_keys, homes_of_keys(model));

    Loaded loaded = read_run(root, top, model);
    Experiment& experiment = loaded.experiment;
    if (const auto title = top.find("title")) experiment.title = title->text();
    if (const auto notes = top.find("notes")) experiment.notes = notes->text();
    experiment.lesson = read_lesson(top, experiment, loaded.warnings);
    experiment.comments = comments_in(text, document, experiment.lesson);
    return loaded;
}

Loaded read_experiment(const std::filesystem::path& path) {
    if (canonical(path.extension().string()) == plan_extension)
        throw InputError(path.string() +
                         ": this is a floor plan, and not yet an experiment; import it");
    const std::string bytes = read_file(path);
    Loaded loaded = parse_experiment(bytes, path.string());
    loaded.fingerprint = Fingerprint(bytes);
    return loaded;
}

}  // namespace throng
