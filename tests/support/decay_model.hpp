#pragma once

#include "model/model.hpp"

namespace throng::test {

/// A model from outside the core, which is made from text. Its dots start a unit from the origin,
/// and close on it at `rate`. Each line of the text is `NAME POWER`: a metric, which is their mean
/// distance to that power.
SharedModel decay_model(const std::string& text);

}  // namespace throng::test
