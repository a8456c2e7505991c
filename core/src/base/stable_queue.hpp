#pragma once

#include <cstddef>
#include <queue>
#include <utility>

namespace throng {

/// A priority queue that gives the least key first, and equal keys in the order in which they came.
/// std::priority_queue leaves that order to each standard library, so runs would differ.
template <class Key, class Value>
class StableQueue {
public:
    bool empty() const { return heap_.empty(); }
    const Key& least_key() const { return heap_.top().key; }

    void push(Key key, Value value) { heap_.push({std::move(key), pushed_++, std::move(value)}); }

    Value pop() {
        Value least = heap_.top().value;
        heap_.pop();
        return least;
    }

private:
    struct Entry {
        Key key;
        std::size_t number;
        Value value;
        friend bool operator<(const Entry& a, const Entry& b) {
            return a.key != b.key ? b.key < a.key : b.number < a.number;
        }
    };

    std::priority_queue<Entry> heap_;
    std::size_t pushed_ = 0;
};

}  // namespace throng
