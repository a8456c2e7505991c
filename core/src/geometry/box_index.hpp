#pragma once

#include "base/function_ref.hpp"
#include "math/rect.hpp"

#include <cstdint>
#include <memory>
#include <span>

namespace throng {

/// Finds rectangles by where they are. Its copies share it until one is added to.
class BoxIndex {
public:
    BoxIndex() = default;
    explicit BoxIndex(std::span<const Rect> boxes);

    /// It takes the next place in the list.
    void add(Rect box);

    /// Calls `visit` with the place in the list of each that meets `box`, in no set order.
    void for_each_meeting(Rect box, FunctionRef<void(std::uint32_t)> visit) const;

private:
    struct Tree;
    std::shared_ptr<Tree> tree_;
};

}  // namespace throng
