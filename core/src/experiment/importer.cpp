#include "experiment/importer.hpp"

#include "base/input_error.hpp"
#include "experiment/edge_list.hpp"
#include "io/read_file.hpp"
#include "text/encoding.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>

namespace throng {

Loaded import_experiment(const std::filesystem::path& path) {
    const std::string extension = canonical(path.extension().string());
    if (extension == ".wkt" || extension == file_extension) {
        throw InputError(path.string() + ": only edge lists can be imported, and this is " +
                         (extension == ".wkt" ? "a floor plan" : "already an experiment"));
    }
    EdgeList list = parse_edge_list(read_file(path), path.string());
    const Model& model = **std::ranges::find_if(
        all_models(), [](const Model* each) { return each->use_network != nullptr; });

    Loaded loaded;
    loaded.warnings = std::move(list.warnings);
    Experiment& experiment = loaded.experiment = default_experiment(model);
    const std::string name = path.stem().string();
    experiment.title = is_utf8(name) ? name : "Network";
    experiment.notes = "A network of " +
                       grouped(static_cast<std::int64_t>(list.network.node_count())) +
                       " nodes and " + grouped(std::ssize(list.network.edges)) + " edges.\n";
    experiment.script.start.network = std::make_shared<Network>(std::move(list.network));
    model.use_network(experiment.script.start, list.directed);
    return loaded;
}

}  // namespace throng
