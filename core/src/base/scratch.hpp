#pragma once

namespace throng {

/// Working memory that a value keeps to avoid allocating, and that its copies start without.
template <class Memory>
class Scratch {
public:
    Scratch() = default;
    Scratch(const Scratch& /*other*/) {}
    Scratch(Scratch&&) noexcept = default;
    Scratch& operator=(const Scratch&) = delete;
    Scratch& operator=(Scratch&&) noexcept = default;
    ~Scratch() = default;

    Memory* operator->() const { return &memory_; }

private:
    mutable Memory memory_{};
};

}  // namespace throng
