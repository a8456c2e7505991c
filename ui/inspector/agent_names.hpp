#pragma once

#include "document/snapshot.hpp"
#include "panels/field_rows.hpp"

#include <QString>

namespace throng::ui {

/// As "Runner".
QString capitalised_noun(const Model& model);

/// The first few hundred that can be picked up, the selected one, and those that it names.
std::vector<NamedAgent> listable_agents(const Model& model, const Snapshot& snapshot);

}  // namespace throng::ui
