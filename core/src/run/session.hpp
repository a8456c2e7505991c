#pragma once

#include "drawing/past.hpp"
#include "run/history.hpp"

#include <optional>
#include <variant>

namespace throng {

/// Makes the current parameters, and the scene and agents as edited, the start, and clears the
/// events.
struct Restart {
    std::optional<std::uint64_t> new_seed;
};

/// Steps the parameter of a ResponseChart across its range, at high speed.
struct TraceCurve {
    ChartId chart = 0;
};

/// Something that a user does, and may undo.
using Edit = std::variant<SetParameter, Act, AddAgent, ChangeAgent, RemoveAgent, EditScene, Restart,
                          TraceCurve>;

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
    const Past& past() const { return past_; }
    const History& history() const { return history_; }
    History& history() { return history_; }

    void chart(std::vector<ChartId> charts);
    const std::vector<ChartId>& charts() const { return charts_; }

    /// The speed at which to play, while a curve is being traced.
    std::optional<double> hurry() const {
        return past_.hurried ? std::optional(hurried_speed_) : std::nullopt;
    }
    bool advance(const std::stop_token& stop = {});

    void head_for(Step destination);
    /// Until the model has finished, or for `longest_wait_for_end`.
    void head_for_end();
    std::optional<Step> destination() const { return destination_; }
    void abandon_destination();

    /// Throws InputError, with nothing changed, if the edit is not allowed.
    Memo apply(const Edit& edit);
    void undo(const Edit& edit, Memo& memo);
    void redo(const Edit& edit, Memo& memo);

    /// Recorded only while the model follows the pointer, and never over events still to come.
    /// Returns whether it was.
    bool point_at(std::optional<Vec2> pointer);

private:
    Memo::Moment moment() const { return {run_.script(), run_.step()}; }
    void go_to(const Memo::Moment& moment);
    void set_destination(std::optional<Step> destination);
    void restart(std::optional<std::uint64_t> new_seed, std::optional<SetParameter> change);
    void start_tracing(ChartId chart);
    Trails new_trails() const;
    void forget_past();
    void observe_paths();
    std::optional<Vec2> recorded_pointer() const;

    Run run_;
    Past past_;
    std::vector<ChartId> charts_;
    History history_;
    std::optional<Step> destination_;
    bool stops_at_end_ = false;
    double hurried_speed_ = 1;
};

}  // namespace throng
