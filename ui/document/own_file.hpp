#pragma once

#include "io/fingerprint.hpp"

#include <mutex>
#include <optional>

namespace throng::ui {

/// What a document's file held when it was last read or written. The thread that saves keeps it up
/// to date, so that a second save does not take the first for someone else's.
class OwnFile {
public:
    explicit OwnFile(std::optional<Fingerprint> contents) : contents_(contents) {}

    std::optional<Fingerprint> contents() const {
        const std::scoped_lock lock(mutex_);
        return contents_;
    }

    void now_holds(Fingerprint contents) {
        const std::scoped_lock lock(mutex_);
        contents_ = contents;
    }

    /// If what it held is not known, any file there counts as changed.
    bool has_changed(const std::filesystem::path& path) const {
        return contents().value_or(Fingerprint("")).differs_from(path);
    }

private:
    mutable std::mutex mutex_;
    std::optional<Fingerprint> contents_;
};

}  // namespace throng::ui
