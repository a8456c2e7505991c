#include "experiment/edge_list.hpp"

#include "experiment/reader.hpp"
#include "experiment/writer.hpp"
#include "fuzz/target.hpp"

namespace throng::fuzz {

void read(std::string_view bytes) {
    const EdgeList list = parse_edge_list(bytes, "fuzz");
    const Model& model = find_model("kuramoto");
    Experiment experiment = default_experiment(model);
    experiment.script.start.network = std::make_shared<Network>(list.network);
    model.use_network(experiment.script.start, list.directed);
    require(*parse_experiment(checked_toml(experiment), "saved").experiment.script.start.network ==
                list.network,
            "an imported network is saved whole");
}

}  // namespace throng::fuzz
