#pragma once

#include "base/function_ref.hpp"
#include "math/rect.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace throng {

/// Finds numbered rectangles by where they are. Its copies share it until one is changed.
class BoxIndex {
public:
    using Entry = std::pair<Rect, std::uint32_t>;

    BoxIndex() = default;
    explicit BoxIndex(std::span<const Entry> entries);
    /// Numbered from 0.
    explicit BoxIndex(std::span<const Rect> boxes);

    void insert(Rect box, std::uint32_t number);
    void erase(Rect box, std::uint32_t number);

    std::size_t size() const;
    /// The origin, if it is empty.
    Rect bounds() const;

    /// Calls `visit` with the number of each that meets `box`, in no set order.
    void for_each_meeting(Rect box, FunctionRef<void(std::uint32_t)> visit) const;
    /// The same numbers, ascending.
    std::vector<std::uint32_t> meeting(Rect box) const;

private:
    struct Tree;
    std::shared_ptr<Tree> tree_;
};

}  // namespace throng
