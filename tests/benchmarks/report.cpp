#include "report.hpp"

#include "text/numbers.hpp"

namespace throng::benchmarks {
namespace {

/// Google Benchmark 1.8 renamed it.
bool has_failed(const auto& run) {
    if constexpr (requires { run.skipped; }) {
        return run.skipped != 0;
    } else {
        return run.error_occurred;
    }
}

}  // namespace

void Report::ReportRuns(const std::vector<Run>& runs) {
    for (const Run& run : runs) {
        failed_ = failed_ || has_failed(run);
        const bool is_median = run.aggregate_name == "median" || run.repetitions == 1;
        if (is_median || has_failed(run)) ConsoleReporter::ReportRuns({run});
        if (is_median && !has_failed(run)) medians_.emplace(run.run_name.function_name, run);
    }
}

void Report::print_tables(std::ostream& out) const {
    out << "\n| What | Milliseconds | Ratio |\n|---|---|---|\n";
    for (const auto& [what, over, under] : ratios_) {
        if (!medians_.contains(over) || !medians_.contains(under)) continue;
        const double first = medians_.at(over).GetAdjustedRealTime();
        const double second = medians_.at(under).GetAdjustedRealTime();
        out << "| " << what << " | " << rounded(first) << " / " << rounded(second) << " | "
            << rounded(first / second) << " |\n";
    }
    out << "\n| What | Measured |\n|---|---|\n";
    for (const auto& [what, benchmark, counter] : figures_) {
        if (!medians_.contains(benchmark)) continue;
        out << "| " << what << " | " << rounded(medians_.at(benchmark).counters.at(counter))
            << " |\n";
    }
}

}  // namespace throng::benchmarks
