#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>

namespace throng {

/// Union-find in borrowed memory. Each set is named by its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::span<std::uint32_t> parents) : parents_(parents) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    std::uint32_t find(std::uint32_t member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        a = find(a);
        b = find(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

    /// Leaves the name of each member's set in the borrowed memory.
    void flatten() {
        for (std::uint32_t& parent : parents_) parent = parents_[parent];
    }

private:
    std::span<std::uint32_t> parents_;
};

}  // namespace throng
