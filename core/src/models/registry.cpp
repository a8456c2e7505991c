#include "models/registry.hpp"

#include "base/input_error.hpp"
#include "text/spelling.hpp"

#include <array>

namespace throng {

std::span<const Model* const> all_models() {
#define THRONG_ADDRESS(name) &name##_model(),
    static const std::array models{THRONG_MODELS(THRONG_ADDRESS)};
    return models;
}

const Model& find_model(std::string_view name) {
    Names keys;
    for (const Model* model : all_models()) keys.push_back(model->key);
    if (const auto found = find_name(name, keys)) return *all_models()[*found];
    throw InputError("there is no model " + in_quotes(name) + suggestion(name, keys));
}

}  // namespace throng
