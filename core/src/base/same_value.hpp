#pragma once

#include <memory>

namespace throng {

/// Whether both are null, or point to equal values.
template <class Value>
bool same_value(const std::shared_ptr<Value>& a, const std::shared_ptr<Value>& b) {
    return a == b || (a && b && *a == *b);
}

}  // namespace throng
