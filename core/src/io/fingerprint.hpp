#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace throng {

/// Tells whether a file still holds what it did. Times of change would not: a copy or a sync moves
/// them for nothing, and a network drive may not move them at all.
class Fingerprint {
public:
    explicit Fingerprint(std::string_view bytes);
    explicit Fingerprint(std::uint64_t value) : value_(value) {}
    std::uint64_t value() const { return value_; }

    /// Whether there is something else at the path now. A file that has gone has nothing to lose.
    bool differs_from(const std::filesystem::path& path) const;

    friend bool operator==(const Fingerprint&, const Fingerprint&) = default;

private:
    std::uint64_t value_;
};

}  // namespace throng
