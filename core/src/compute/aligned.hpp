#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace throng {

/// In bytes.
inline constexpr std::size_t cache_line = 64;

template <class Value>
struct LineAllocator {
    using value_type = Value;

    static Value* allocate(std::size_t count) {
        return static_cast<Value*>(operator new(count * sizeof(Value),
                                                std::align_val_t{cache_line}));
    }
    static void deallocate(Value* values, std::size_t /*count*/) {
        operator delete(values, std::align_val_t{cache_line});
    }
    friend bool operator==(LineAllocator, LineAllocator) = default;
};

/// It starts on a cache line, so that no vector of lanes straddles two.
template <class Value>
using AlignedVector = std::vector<Value, LineAllocator<Value>>;

}  // namespace throng
