#pragma once

#include <malloc.h>

#include <map>
#include <string>
#include <vector>

namespace throng::benchmarks {

/// A figure that the documentation quotes: one benchmark's time for each agent, over another's.
struct Ratio {
    std::string description;
    std::string numerator;
    std::string denominator;
    std::string aim;
};

/// The counter in which every benchmark gives its result.
inline constexpr const char* ns_per_agent = "ns_per_agent";

inline double allocated_bytes() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// Each of these registers a model's benchmarks, and returns the ratios to report.
std::vector<Ratio> register_crowd();
std::vector<Ratio> register_flock();
std::vector<Ratio> register_index();
std::vector<Ratio> register_kuramoto();
std::vector<Ratio> register_lab();
std::vector<Ratio> register_swarmalators();
std::vector<Ratio> register_vicsek();

}  // namespace throng::benchmarks
