#include "importers/edge_list.hpp"

#include "format/reader.hpp"
#include "format/writer.hpp"
#include "fuzz/target.hpp"
#include "models/registry.hpp"

namespace throng::fuzz {

void read(std::string_view bytes) {
    const EdgeList list = parse_edge_list(bytes, "fuzz");
    const Model& model = *find_model("kuramoto");
    Experiment experiment = default_experiment(find_model(model.key));
    experiment.script.start.network = std::make_shared<Network>(list.network);
    model.use_network(experiment.script.start, list.directed);
    require(*parse_experiment(checked_toml(experiment), "saved").experiment.script.start.network ==
                list.network,
            "an imported network is saved whole");
}

}  // namespace throng::fuzz
