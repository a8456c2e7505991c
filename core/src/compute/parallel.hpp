#pragma once

#include "base/function_ref.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace throng {

/// Indices from `begin` up to, but not including, `end`.
struct IndexRange {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    constexpr std::uint32_t size() const { return end - begin; }
};

/// The most floats that any instruction set holds in a vector. Arrays that kernels read or write
/// are this much longer than their contents, so that the last vector needs no special case.
inline constexpr std::uint32_t max_lanes = 16;

/// Crowds are worked on in chunks of this many agents, whatever the number of threads.
inline constexpr std::uint32_t chunk_size = 512;

enum class Threads : std::uint8_t { One, All };

constexpr Threads threads_from(std::size_t count, std::size_t threaded_size) {
    return count >= threaded_size ? Threads::All : Threads::One;
}

/// While one lives, its thread shares out no work: for when whole runs are side by side.
class OnOneThread {
public:
    OnOneThread();
    OnOneThread(const OnOneThread&) = delete;
    OnOneThread(OnOneThread&&) = delete;
    OnOneThread& operator=(const OnOneThread&) = delete;
    OnOneThread& operator=(OnOneThread&&) = delete;
    ~OnOneThread();
};

/// Calls `work` once for each of 0 to `parts` - 1, in any order.
void for_each_part(std::uint32_t parts, Threads threads, FunctionRef<void(std::uint32_t)> work);

constexpr std::uint32_t chunk_count(std::uint32_t size) {
    return (size + chunk_size - 1) / chunk_size;
}

constexpr IndexRange chunk_range(std::uint32_t chunk, std::uint32_t size) {
    return {chunk * chunk_size, std::min(size, (chunk + 1) * chunk_size)};
}

/// Calls `work` once for each chunk of 0 to `size` - 1, in any order.
template <class Work>
void for_each_chunk(std::uint32_t size, Threads threads, const Work& work) {
    for_each_part(chunk_count(size), threads,
                  [&](std::uint32_t chunk) { work(chunk_range(chunk, size)); });
}

}  // namespace throng
