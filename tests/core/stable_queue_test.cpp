#include "base/stable_queue.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <numeric>

namespace throng {
namespace {

RC_GTEST_PROP(StableQueue, GivesWhatAStableSortDoes, ()) {
    const auto keys = *rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 4));
    std::vector<std::size_t> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    StableQueue<int, std::size_t> queue;
    for (const std::size_t index : order) queue.push(keys[index], index);

    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return keys[index]; });
    for (const std::size_t index : order) {
        RC_ASSERT(queue.least_key() == keys[index]);
        RC_ASSERT(queue.pop() == index);
    }
    RC_ASSERT(queue.empty());
}

}  // namespace
}  // namespace throng
