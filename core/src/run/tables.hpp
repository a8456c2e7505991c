#pragma once

#include "io/csv_writer.hpp"
#include "run/run.hpp"

// A run's numbers as CSV files. Nothing appears at a path until `commit`.

namespace throng {

/// step,time,<metrics>
class MetricsTable {
public:
    MetricsTable(const std::filesystem::path& path, const Model& model);
    void add(const Run& run, const std::stop_token& stop);
    void commit() { csv_.commit(); }

private:
    CsvWriter csv_;
};

/// step,time,id,x,y
class TrajectoryTable {
public:
    explicit TrajectoryTable(const std::filesystem::path& path);
    void add(const Run& run, const std::stop_token& stop);
    void commit() { csv_.commit(); }

private:
    CsvWriter csv_;
};

/// id,x,y,<the model's columns>
class StateTable {
public:
    StateTable(const std::filesystem::path& path, const Model& model);
    void add(const Run& run, const std::stop_token& stop);
    void commit() { csv_.commit(); }

private:
    CsvWriter csv_;
};

}  // namespace throng
