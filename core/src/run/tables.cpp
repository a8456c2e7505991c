#include "run/tables.hpp"

#include "run/batch.hpp"
#include "text/spelling.hpp"

namespace throng {
namespace {

Names joined(Names first, const Names& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace

MetricsTable::MetricsTable(const std::filesystem::path& path, const Model& model, Theory theory)
    : csv_(path, joined({"step", "time"}, keys_of(model.metrics))), theory_(theory) {}

void MetricsTable::add(const Run& run, const std::stop_token& stop) {
    auto readings = measure_all(run, stop);
    if (!readings) return;
    withhold_theory(run.script().model(), theory_, *readings);
    csv_ << static_cast<double>(run.step()) << run.clock().seconds_at(run.step());
    for (const Reading reading : *readings) csv_ << reading;
    csv_.end_row();
}

TrajectoryTable::TrajectoryTable(const std::filesystem::path& path, Clock clock, Step every)
    : every_(every) {
    if (canonical(path.extension().string()) != ".txt") {
        csv_ = std::make_unique<CsvWriter>(path, Names{"step", "time", "id", "x", "y"});
        return;
    }
    // Nothing else may go in the header: PedPy searches all of it for the unit.
    pedpy_ = std::make_unique<OutputFile>(path);
    pedpy_->write("# framerate: " + exact(1 / clock.seconds_at(every)) +
                  " fps\n# id frame x/m y/m z/m\n");
}

void TrajectoryTable::add(const Run& run, const std::stop_token& stop) {
    const double seconds = run.clock().seconds_at(run.step());
    const std::string frame = std::to_string(run.step() / every_);
    const auto write_row = [&](const AgentRow& agent) {
        const auto [x, y] = agent.position;
        if (csv_) {
            *csv_ << static_cast<double>(run.step()) << seconds << agent.id << x << y;
            csv_->end_row();
        } else {
            pedpy_->write(std::to_string(agent.id) + '\t' + frame + '\t' + exact(x) + '\t' +
                          exact(y) + "\t0\n");
        }
    };
    run.simulation().for_each_agent(write_row, stop);
}

StateTable::StateTable(const std::filesystem::path& path, const Model& model)
    : csv_(path, joined({"id", "x", "y"}, keys_of(model.columns))) {}

void StateTable::add(const Run& run, const std::stop_token& stop) {
    const auto write_row = [&](const AgentRow& agent) {
        csv_ << agent.id << agent.position.x << agent.position.y;
        for (const Reading value : agent.columns) csv_ << value;
        csv_.end_row();
    };
    run.simulation().for_each_agent(write_row, stop);
}

}  // namespace throng
