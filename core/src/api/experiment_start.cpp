// An experiment's agents, network and plan.

#include "api/agent_table.hpp"
#include "api/inside.hpp"
#include "api/values.hpp"
#include "base/limits.hpp"
#include "experiment/from_frame.hpp"
#include "experiment/script_validator.hpp"
#include "geometry/wkt.hpp"
#include "run/replay.hpp"
#include "text/numbers.hpp"

#include <map>

namespace throng {
namespace {

/// Of the chosen run, and of those that must share its start because they have its model.
void change_starts(Inside::Contents& contents, FunctionRef<void(Script&)> change) {
    Comparison runs = contents.file.comparison();
    for (Variant& run : runs) {
        if (run.script.model() == contents.model()) change(run.script);
    }
    contents.file.set_comparison(std::move(runs));
    contents.file.saved.reset();
}

void warn_of_placement(Inside::Contents& contents) {
    for (const Setting& parameter : contents.model().parameters) {
        if (parameter.effect == Effect::Placement && contents.assigned.erase(parameter.key) > 0)
            contents.warnings.push_back(parameter.key +
                                        " has no effect, because the agents are listed");
    }
}

Replay at_frame(Start recording, std::optional<std::int64_t> frame) {
    const Tracks::Facts& facts = recording.model->tracks->facts();
    if (frame) {
        api::require_within("start_frame", static_cast<double>(*frame), {0, facts.frames - 1.0});
        recording.parameters[index_of(start_time_key, recording.model->parameters)] =
            static_cast<double>(*frame) / facts.frame_rate;
    }
    return Replay({std::move(recording)});
}

void check_edges(std::size_t nodes, std::span<const Edge> edges) {
    api::require_within("nodes", static_cast<double>(nodes), {1, limits::agents});
    if (edges.size() > limits::edges)
        throw InputError(Cause::OverLimit, "the limit is " + grouped(limits::edges) + " edges");
    std::map<std::pair<std::size_t, std::size_t>, double> weights;
    for (const auto [from, to, weight] : edges) {
        const auto refusal = [ends = std::pair(from, to)](Cause cause, const std::string& problem) {
            return InputError(cause, "the edge from " + std::to_string(ends.first) + " to " +
                                         std::to_string(ends.second) + ' ' + problem);
        };
        if (std::max(from, to) >= nodes) throw refusal(Cause::Unknown, "ends at no node");
        if (!(std::abs(weight) <= limits::weight))
            throw refusal(Cause::BadValue,
                          "must have a weight " + in_words({-limits::weight, limits::weight}));
        if (weights.try_emplace({from, to}, weight).first->second != weight)
            throw refusal(Cause::Conflict, "is given twice, with two weights");
    }
}

void lay_plan(Inside::Contents& contents, const std::shared_ptr<const Scene>& scene) {
    const Model& model = contents.model();
    if (model.features.empty())
        throw InputError(Cause::Conflict, "this model has no use for a plan");
    double area = 0;
    for (const Feature& feature : scene->features()) {
        if (std::ranges::count(model.features, feature.id.kind) == 0)
            throw InputError(Cause::Conflict, "this model has no use for " +
                                                  std::string(spec_of(feature.id.kind).list_key));
        if (feature.id.kind == FeatureKind::Room) area += feature.geometry.area();
    }
    if (model.tracks && !scene->bounds().value_or(Rect()).meets(model.tracks->bounds()))
        contents.warnings.emplace_back(
            "the tracks lie nowhere on the plan; look at their units, and at y_axis");
    change_starts(contents, [&](Script& script) {
        script.start.scene = scene;
        std::erase_if(script.events, [](const Event& event) {
            return std::holds_alternative<EditScene>(event.change);
        });
        if (script.model().use_floor_plan && area > 0 && !script.start.agents)
            script.model().use_floor_plan(script.start, area);
    });
}

}  // namespace

void Experiment::set_agents(const Table& agents) {
    Warnings warnings;
    const auto listed =
        std::make_shared<const ListedAgents>(api::agents_in(agents, contents_->model(), warnings));
    if (const auto& scene = contents_->script().start.scene;
        scene && !scene->all(FeatureKind::Group).empty())
        warnings.emplace_back("the agents take the place of the plan's start areas");
    change_starts(*contents_, [&](Script& script) {
        use_agents_alone(script.start, listed);
        check_script(script);
    });
    std::ranges::move(warnings, std::back_inserter(contents_->warnings));
    warn_of_placement(*contents_);
}

void Experiment::start_from(const Experiment& recording, std::optional<std::int64_t> frame) {
    const auto start = recording_in(recording.contents_->file);
    if (!start) throw InputError(Cause::Missing, "what is started from must be a recording");
    const Replay film = at_frame(*start, frame);
    Comparison runs = contents_->file.comparison();
    for (Variant& run : runs) {
        if (run.script.model().tracks && runs.size() > 1) continue;
        run.script.start = started_from(run.script.start, *start->model, film.simulation());
        check_script(run.script);
    }
    contents_->file.set_comparison(std::move(runs));
    contents_->file.saved.reset();
    if (!takes_motion(contents_->model())) contents_->warnings.emplace_back(only_places_taken);
    warn_of_placement(*contents_);
}

void Experiment::set_network(std::size_t nodes, std::span<const Edge> edges, bool directed) {
    if (!contents_->model().use_network)
        throw InputError(Cause::Conflict, "this model has no use for a network");
    check_edges(nodes, edges);
    const auto network = std::make_shared<Network>(Network{.edges = {edges.begin(), edges.end()}});
    // Only labels can tell of last nodes that have no edge.
    if (network->node_count() < nodes) {
        for (std::size_t node = 0; node < nodes; ++node)
            network->labels.push_back(std::to_string(node));
    }
    change_starts(*contents_, [&](Script& script) {
        script.start.network = network;
        script.model().use_network(script.start, directed);
        use_listed_agents(script.start, script.start.agents);
        check_script(script);
    });
}

void Experiment::set_plan(const std::vector<Shape>& shapes) {
    Names keys;
    for (const FeatureKindSpec& spec : feature_kinds) keys.push_back(spec.list_key);
    const auto scene = std::make_shared<Scene>();
    for (const auto& [key, wkt] : shapes) {
        const FeatureKind kind = feature_kinds.at(api::named_in("plan", key, keys)).kind;
        try {
            for (Geometry& geometry : parse_wkt(wkt))
                scene->add(
                    {.id = {kind}, .geometry = std::move(geometry), .is_tied = has_traffic(kind)});
        } catch (const InputError& error) {
            throw error.after(key + ": ");
        }
    }
    lay_plan(*contents_, scene);
}

void Experiment::copy_plan(const Experiment& other) {
    const auto scene = scene_of(as_left(other.contents_->script(), limits::steps));
    if (scene->features().empty())
        throw InputError(Cause::Missing, "the other experiment has no plan");
    lay_plan(*contents_, std::make_shared<Scene>(scene->renumbered()));
}

}  // namespace throng
