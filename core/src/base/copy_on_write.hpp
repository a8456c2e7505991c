#pragma once

#include <memory>

namespace throng {

/// The object, ready to be changed: it is copied first if anyone else holds it.
template <class Object>
Object& unshared(std::shared_ptr<Object>& holder) {
    // Counting through a copy orders this after whatever another thread did before it let go.
    if (std::shared_ptr(holder).use_count() > 2) holder = std::make_shared<Object>(*holder);
    return *holder;
}

}  // namespace throng
