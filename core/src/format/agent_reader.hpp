#pragma once

#include "format/toml_fields.hpp"
#include "model/model.hpp"

namespace throng {

/// `false` takes away a value that is not required.
FieldValue read_field(const Field& field, const FieldSpec& declared);

/// From a section whose keys are the model's agent fields.
ListedAgent read_agent(const Section& section, const Model& model);

std::shared_ptr<const Network> read_network(const Field& table);

}  // namespace throng
