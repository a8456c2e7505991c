#include "report.hpp"
#include "text/numbers.hpp"

#include <throng/execution.hpp>

#include <benchmark/benchmark.h>

#include <iostream>

namespace {

using throng::benchmarks::ns_per_agent;

/// Prints as usual, and keeps each benchmark's median.
class Collector : public benchmark::ConsoleReporter {
public:
    Collector() : ConsoleReporter(OO_Tabular) {}

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            failed = failed || run.error_occurred;
            const bool summary = run.aggregate_name == "median" || run.repetitions == 1;
            if (summary || run.error_occurred) ConsoleReporter::ReportRuns({run});
            if (summary && !run.error_occurred) {
                medians[run.run_name.function_name] = run.counters.at(ns_per_agent);
            }
        }
    }

    std::map<std::string, double> medians;
    bool failed = false;
};

}  // namespace

int main(int argc, char** argv) {
    // Interleaving spreads a noisy spell over all the contenders. Later flags override these.
    std::string interleave = "--benchmark_enable_random_interleaving=true";
    std::string repeat = "--benchmark_repetitions=9";
    std::vector<char*> arguments{argv[0], interleave.data(), repeat.data()};
    arguments.insert(arguments.end(), argv + 1, argv + argc);
    int count = static_cast<int>(arguments.size());
    benchmark::Initialize(&count, arguments.data());
    if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 2;

    using namespace throng::benchmarks;
    std::vector<Ratio> ratios;
    for (const auto register_some :
         {register_flock, register_index, register_crowd, register_kuramoto, register_vicsek,
          register_swarmalators, register_lab})
        std::ranges::move(register_some(), std::back_inserter(ratios));
    Collector collector;
    const std::size_t ran = benchmark::RunSpecifiedBenchmarks(&collector);

    std::cout << "\n| Ratio | Measured | Aim |\n|---|---|---|\n";
    for (const auto& [description, numerator, denominator, aim] : ratios) {
        if (!collector.medians.contains(numerator) || !collector.medians.contains(denominator))
            continue;
        const double ratio = collector.medians[numerator] / collector.medians[denominator];
        std::cout << "| " << description << " | " << throng::rounded(ratio) << " | " << aim
                  << " |\n";
    }
    return collector.failed || ran == 0 ? 1 : 0;
}
