#include "experiment/importer.hpp"

#include "base/input_error.hpp"
#include "experiment/edge_list.hpp"
#include "geometry/overlay.hpp"
#include "geometry/wkt.hpp"
#include "io/read_file.hpp"
#include "text/encoding.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

/// Metres left round a plan that has walls and no floor.
constexpr double verge = 2;

Loaded from_edge_list(std::string_view bytes, const std::string& source) {
    EdgeList list = parse_edge_list(bytes, source);
    const Model& model = **std::ranges::find_if(
        all_models(), [](const Model* each) { return each->use_network != nullptr; });
    Loaded loaded{default_experiment(model), std::move(list.warnings)};
    Experiment& experiment = loaded.experiment;
    experiment.title = "Network";
    experiment.notes = "A network of " +
                       grouped(static_cast<std::int64_t>(list.network.node_count())) +
                       " nodes and " + grouped(std::ssize(list.network.edges)) + " edges.\n";
    experiment.script.start.network = std::make_shared<Network>(std::move(list.network));
    model.use_network(experiment.script.start, list.directed);
    return loaded;
}

Loaded from_floor_plan(std::string_view text, const std::string& source) {
    const Model& model = **std::ranges::find_if(all_models(), [](const Model* each) {
        return std::ranges::count(each->features, FeatureKind::Room) > 0;
    });
    Loaded loaded{default_experiment(model)};
    auto scene = std::make_shared<Scene>();
    try {
        for (const Figure& figure : parse_wkt(text))
            scene->add(figure.closed ? FeatureKind::Room : FeatureKind::Obstacle, figure);
    } catch (const InputError& error) {
        throw InputError(source + ": " + error.what());
    }
    const auto bounds = scene->bounds();
    if (!bounds) throw InputError(source + ": there is no polygon or line in it");
    if (scene->all(FeatureKind::Room).empty()) {
        scene->add(FeatureKind::Room, Figure::rectangle(bounds->grown(verge)));
        loaded.warnings.push_back(source +
                                  " has walls and no polygon, so a floor was put under them");
    }
    const std::string size = rounded(bounds->size().x) + " by " + rounded(bounds->size().y) + " m";
    if (!Range{1, 5000}.contains(length(bounds->size())))
        loaded.warnings.push_back(source + " measures " + size +
                                  "; its coordinates are taken as metres");

    double area = 0;
    const std::vector<Figure> rooms = scene->figures(FeatureKind::Room);
    for (const Figure& floor : joined_and_cut(rooms, {}).value_or(rooms)) area += floor.area();
    Experiment& experiment = loaded.experiment;
    experiment.title = "Floor plan";
    experiment.notes = "A floor of " + grouped(std::llround(area)) + " square metres, " + size +
                       ". Each walker heads for a random goal.\n\n**Try** drawing an exit, from "
                       "the Scene panel.\n";
    experiment.script.start.scene = std::move(scene);
    const SettingId layout = index_of("layout", model.parameters);
    experiment.script.start.parameters[layout] =
        static_cast<double>(index_of("empty", model.parameters[layout].options));
    // No more than one to a square metre, so that a small plan runs too.
    double& count = experiment.script.start.parameters[index_of("count", model.parameters)];
    count = std::clamp(std::floor(area), 1.0, count);
    return loaded;
}

}  // namespace

Loaded import_experiment(const std::filesystem::path& path) {
    const std::string extension = canonical(path.extension().string());
    if (extension == file_extension)
        throw InputError(path.string() + ": this is already an experiment");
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
