#pragma once

#include "drawing/trails.hpp"
#include "run/history.hpp"

#include <optional>
#include <variant>

namespace throng {

/// Makes the current parameters the start, and clears the events.
struct Restart {
    std::optional<std::uint64_t> new_seed;
};

/// Something that a user does, and may undo.
using Edit = std::variant<SetParameter, Act, Restart>;

/// What a Session needs to undo an edit, and then to redo it.
struct Memo {
    struct Moment {
        Script script;
        Step step = 0;
    };

    /// For a live parameter, which is undone by setting it back.
    double old_value = 0;
    /// For anything else, which is undone by going back.
    std::optional<Moment> before;
    std::optional<Moment> at_undo;
};

/// A run that someone is watching and editing: it keeps the trails and the charts' history in
/// step with the run through every edit, undo and replay.
///
/// Nothing here takes more than one step. To reach an earlier moment it jumps back and sets a
/// destination, and the caller then calls `advance` until there is none.
class Session {
public:
    explicit Session(Script script);

    const Run& run() const { return run_; }
    const Trails& trails() const { return trails_; }
    const History& history() const { return history_; }
    History& history() { return history_; }

    bool advance(const std::stop_token& stop = {});

    void head_for(Step destination);
    std::optional<Step> destination() const { return destination_; }
    void abandon_destination();

    Memo apply(const Edit& edit);
    void undo(const Edit& edit, Memo& memo);
    void redo(const Edit& edit, Memo& memo);

    /// Recorded only while the model follows the pointer, and never over events still to come.
    /// Returns whether it was.
    bool point_at(std::optional<Vec2> pointer);

private:
    Memo::Moment moment() const { return {run_.script(), run_.step()}; }
    void go_to(const Memo::Moment& moment);
    void start_trails();
    std::optional<Vec2> recorded_pointer() const;

    Run run_;
    Trails trails_;
    History history_;
    std::optional<Step> destination_;
};

}  // namespace throng
