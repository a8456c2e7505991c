#include "experiment/experiment.hpp"

#include "text/numbers.hpp"
#include "text/spelling.hpp"

namespace throng {

Experiment default_experiment(const Model& model) {
    Experiment experiment{
        .script = {.start = {.model = &model, .parameters = initial_values(model.parameters)}},
        .view = {.settings = initial_values(model.view_settings)}};
    for (const std::string_view key : model.first_charts) {
        experiment.view.charts.push_back(index_of(key, model.charts));
    }
    return experiment;
}

std::optional<std::string> replay_discrepancy(const Model& model, const Saved& saved,
                                              std::uint64_t state_hash) {
    if (saved.revision != model.revision) {
        return "It was saved with revision " + std::to_string(saved.revision) +
               " of the model's arithmetic, and this is revision " +
               std::to_string(model.revision) +
               (saved.state_hash == state_hash ? ", but it replays to the same state."
                                               : ", so the replay may differ from the original.");
    }
    if (!saved.state_hash || *saved.state_hash == state_hash) return std::nullopt;
    return "The replay does not match the saved run: the state hash at step " +
           std::to_string(saved.step) + " is " + hexadecimal(state_hash) + ", not " +
           hexadecimal(*saved.state_hash) + ". The file may have been edited since it was saved.";
}

}  // namespace throng
