#pragma once

#include "base/function_ref.hpp"
#include "math/rect.hpp"

#include <cstdint>
#include <memory>
#include <span>

namespace throng {

/// Finds rectangles by where they are. It never changes, and its copies share it.
class BoxIndex {
public:
    BoxIndex() = default;
    explicit BoxIndex(std::span<const Rect> boxes);

    /// Calls `visit` with the place in the list of each that meets `box`, in no set order.
    void for_each_meeting(Rect box, FunctionRef<void(std::uint32_t)> visit) const;

private:
    struct Tree;
    std::shared_ptr<const Tree> tree_;
};

}  // namespace throng
