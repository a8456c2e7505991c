#pragma once

#include "model/model.hpp"

namespace throng {

/// Those that a file may name, in the order in which they are shown.
std::vector<SharedModel> all_models();

/// Throws InputError, naming the nearest, if there is none of that name.
SharedModel find_model(std::string_view name);

/// Adds a model to them for as long as it lasts. Experiments that use the model keep it after that.
class ModelRegistration {
public:
    /// Throws InputError if its key is taken, or it has no `count` or `time_step`.
    explicit ModelRegistration(SharedModel model);
    ModelRegistration(const ModelRegistration&) = delete;
    ModelRegistration(ModelRegistration&&) = delete;
    ModelRegistration& operator=(const ModelRegistration&) = delete;
    ModelRegistration& operator=(ModelRegistration&&) = delete;
    ~ModelRegistration();

private:
    SharedModel model_;
};

}  // namespace throng
