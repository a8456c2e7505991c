#include "importers/importer.hpp"

#include "base/input_error.hpp"
#include "geometry/overlay.hpp"
#include "geometry/wkt.hpp"
#include "importers/edge_list.hpp"
#include "io/read_file.hpp"
#include "models/registry.hpp"
#include "text/encoding.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

/// Metres left round a plan that has walls and no floor.
constexpr double verge = 2;

/// The first that declares what to do with such a file.
template <class Hook>
SharedModel model_with(Hook Model::* hook) {
    const std::vector<SharedModel> models = all_models();
    return *std::ranges::find_if(
        models, [&](const SharedModel& model) { return (*model).*hook != nullptr; });
}

Loaded from_edge_list(std::string_view bytes, const std::string& source) {
    EdgeList list = parse_edge_list(bytes, source);
    const SharedModel model = model_with(&Model::use_network);
    Loaded loaded{default_experiment(model), std::move(list.warnings)};
    Experiment& experiment = loaded.experiment;
    experiment.title = "Network";
    experiment.notes = "A network of " +
                       grouped(static_cast<std::int64_t>(list.network.node_count())) +
                       " nodes and " + grouped(std::ssize(list.network.edges)) + " edges.\n";
    experiment.script.start.network = std::make_shared<Network>(std::move(list.network));
    model->use_network(experiment.script.start, list.directed);
    return loaded;
}

Loaded from_floor_plan(std::string_view text, const std::string& source) {
    const SharedModel model = model_with(&Model::use_floor_plan);
    Loaded loaded{default_experiment(model)};
    auto scene = std::make_shared<Scene>();
    try {
        for (const Geometry& geometry : parse_wkt(text))
            scene->add(geometry.closed ? FeatureKind::Room : FeatureKind::Obstacle, geometry);
    } catch (const InputError& error) {
        throw error.in({source});
    }
    const auto bounds = scene->bounds();
    if (!bounds) throw InputError(Cause::Missing, "there is no polygon or line in it", {source});
    if (scene->all(FeatureKind::Room).empty()) {
        scene->add(FeatureKind::Room, Geometry::rectangle(bounds->grown(verge)));
        loaded.warnings.push_back(source +
                                  " has walls and no polygon, so a floor was put under them");
    }
    const std::string size = rounded(bounds->size().x) + " by " + rounded(bounds->size().y) + " m";
    if (!Range{1, 5000}.contains(length(bounds->size())))
        loaded.warnings.push_back(source + " measures " + size +
                                  "; its coordinates are taken as metres");

    double area = 0;
    const std::vector<Geometry> rooms = scene->geometries(FeatureKind::Room);
    for (const Geometry& floor : joined_and_cut(rooms, {}).value_or(rooms)) area += floor.area();
    Experiment& experiment = loaded.experiment;
    experiment.title = "Floor plan";
    experiment.notes = "A floor of " + grouped(std::llround(area)) + " square metres, " + size +
                       ". Each walker heads for a random goal.\n\n**Try** drawing an exit, from "
                       "the Scene panel.\n";
    experiment.script.start.scene = std::move(scene);
    model->use_floor_plan(experiment.script.start, area);
    return loaded;
}

}  // namespace

Loaded import_experiment(const std::filesystem::path& path) {
    const std::string extension = canonical(path.extension().string());
    if (extension == file_extension)
        throw InputError(Cause::Malformed, "this is already an experiment", {path.string()});
    const std::string bytes = read_file(path);
    const std::string text = decode_text(bytes, path.string());
    Loaded loaded = extension == plan_extension || looks_like_wkt(text)
                        ? from_floor_plan(text, path.string())
                        : from_edge_list(bytes, path.string());
    if (const std::string name = path.stem().string(); is_utf8(name))
        loaded.experiment.title = name;
    return loaded;
}

}  // namespace throng
