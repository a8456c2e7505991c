#pragma once

#include "flags.hpp"

namespace throng::app {

/// The arguments of `summary`, as typed.
struct SummaryRequest {
    std::vector<std::string> files;
    Text against;
    Text time_limit;
};

/// The class's table. A bad file does not stop the rest: it is a row like any other.
std::string summary_command(const SummaryRequest& request);

}  // namespace throng::app
