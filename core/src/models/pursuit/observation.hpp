#pragma once

#include "model/explanation.hpp"
#include "model/metric_table.hpp"
#include "model/past.hpp"
#include "model/setting_table.hpp"
#include "models/pursuit/theory.hpp"

namespace throng::pursuit {

/// One state of a pursuit, beside what theory expects of it.
struct Observation {
    const Pursuit& pursuit;
    std::span<const std::optional<Chase>> chases;
    double now = 0;
};

const MetricTable<const Observation>& metric_table();

/// Measured against exact, in a sentence.
std::string caption(const Observation& observation);
std::string caption_without_theory(const Observation& observation);

struct Look {
    bool paths = true;
    bool chase_lines = true;
};

const SettingTable<Look>& look_table();

struct Subject {
    Observation observation;
    std::vector<Handle> handles;
    Rect stage;
    Step web_interval = 1;
};

Frame draw(const Subject& subject, const Look& look, const Paths& paths);

/// The runner must exist.
Explanation explain(const Pursuit& pursuit, AgentId id, Frame& frame);

}  // namespace throng::pursuit
