#pragma once

#include "document/worker.hpp"

#include <QUndoCommand>

#include <functional>
#include <memory>

namespace throng::ui {

/// Which drag of a slider an edit came from, if any. One drag is undone as one edit.
using Drag = std::optional<int>;

/// An edit to the run. What undoing it takes is known only to the worker, which fills in the
/// record.
class RunCommand : public QUndoCommand {
public:
    using Post = std::function<void(Command)>;

    RunCommand(const QString& text, Edit edit, SharedModel terms, Drag drag, Post post)
        : QUndoCommand(text),
          edit_(std::move(edit)),
          terms_(std::move(terms)),
          drag_(drag),
          post_(std::move(post)) {}

    void redo() override;
    void undo() override;
    int id() const override { return 1; }
    bool mergeWith(const QUndoCommand* later) override;

private:
    Edit edit_;
    SharedModel terms_;
    Drag drag_;
    Post post_;
    /// Empty inside if the session refused the edit.
    std::shared_ptr<std::optional<UndoRecord>> undo_record_;
};

/// A change to something that the window itself holds, made by swapping old and new.
class SwapCommand : public QUndoCommand {
public:
    SwapCommand(const QString& text, Drag drag, std::function<void()> swap)
        : QUndoCommand(text), drag_(drag), swap_(std::move(swap)) {}

    void redo() override { swap_(); }
    void undo() override { swap_(); }
    int id() const override { return 2; }
    bool mergeWith(const QUndoCommand* later) override {
        return drag_ && drag_ == static_cast<const SwapCommand*>(later)->drag_;
    }

private:
    Drag drag_;
    std::function<void()> swap_;
};

}  // namespace throng::ui
