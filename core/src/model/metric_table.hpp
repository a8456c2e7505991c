#pragma once

#include "model/simulation.hpp"

#include <initializer_list>
#include <vector>

namespace throng {

/// Binds declared metrics to the functions that read them from a `Subject`.
template <class Subject>
class MetricTable {
public:
    struct Row {
        Reading (*read)(Subject&);
        Metric metric;
    };

    MetricTable(std::initializer_list<Row> rows) : rows_(rows) {}

    std::vector<Metric> metrics() const {
        std::vector<Metric> all;
        all.reserve(rows_.size());
        for (const Row& row : rows_) all.push_back(row.metric);
        return all;
    }

    void measure(Subject& subject, std::span<const MetricId> metrics,
                 std::span<Reading> readings) const {
        for (std::size_t index = 0; index < metrics.size(); ++index) {
            readings[index] = rows_[metrics[index]].read(subject);
        }
    }

private:
    std::vector<Row> rows_;
};

}  // namespace throng
