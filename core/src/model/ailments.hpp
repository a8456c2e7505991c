#pragma once

#include "model/setting.hpp"

#include <optional>
#include <string>
#include <vector>

namespace throng {

using AilmentId = std::size_t;

/// A way in which a run goes wrong that the doctor knows.
struct Ailment {
    std::string key;
    std::string label;
    /// Seconds for which its signs must last, so that a start or a scatter is not taken for it.
    double patience = 4;
    /// Seconds for which they may be absent, in one that comes and goes.
    double memory = 1;
    std::string help;
};

/// The signs of an ailment, at one step.
struct Finding {
    std::string reason;
    /// All the parameters, as they should be.
    Values cure;
    bool needs_restart = false;
};

/// One for each of a model's ailments, or none at all.
using Findings = std::vector<std::optional<Finding>>;

/// Binds declared ailments to the functions that look for them in a `Subject`.
template <class Subject>
class AilmentTable {
public:
    struct Row {
        std::optional<Finding> (*look_for)(Subject&);
        Ailment ailment;
    };

    AilmentTable(std::initializer_list<Row> rows) : rows_(rows) {}

    std::vector<Ailment> ailments() const {
        std::vector<Ailment> all;
        all.reserve(rows_.size());
        for (const Row& row : rows_) all.push_back(row.ailment);
        return all;
    }

    Findings examine(Subject& subject) const {
        Findings findings;
        for (const Row& row : rows_) findings.push_back(row.look_for(subject));
        return findings;
    }

private:
    std::vector<Row> rows_;
};

}  // namespace throng
