#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace throng {

/// Numbered values, each worked out when it is first asked for. Any number of threads may ask.
template <class Value>
class MemoTable {
public:
    explicit MemoTable(std::size_t size = 0) { reset(size); }

    template <class Make>
    const Value& get(std::size_t number, const Make& make) const {
        Entry& entry = entries_[number];
        std::call_once(entry.made, [&] {
            entry.value.reset(new Value(make()));
            const std::scoped_lock lock(mutex_);
            known_.push_back(number);
        });
        return *entry.value;
    }

    /// Forgets them, in a time that follows how many were known and not how many there may be.
    void reset(std::size_t size) {
        for (const std::size_t number : known_) {
            std::destroy_at(&entries_[number]);
            std::construct_at(&entries_[number]);
        }
        known_.clear();
        if (size > entries_.size()) entries_ = std::vector<Entry>(size + entries_.size() / 2);
    }

private:
    struct Entry {
        std::once_flag made;
        std::unique_ptr<const Value> value;
    };

    mutable std::vector<Entry> entries_;
    mutable std::mutex mutex_;
    mutable std::vector<std::size_t> known_;
};

}  // namespace throng
