#include "document/commands.hpp"

namespace throng::ui {

void RunCommand::redo() {
    if (memo_) {
        post_([edit = edit_, memo = memo_](Session& session) {
            if (auto& made = *memo) session.redo(edit, *made);
        });
        return;
    }
    memo_ = std::make_shared<std::optional<Memo>>();
    post_([edit = edit_, memo = memo_](Session& session) { *memo = session.apply(edit); });
}

void RunCommand::undo() {
    post_([edit = edit_, memo = memo_](Session& session) {
        if (auto& made = *memo) session.undo(edit, *made);
    });
}

bool RunCommand::mergeWith(const QUndoCommand* later) {
    const auto& other = *static_cast<const RunCommand*>(later);
    if (!drag_ || drag_ != other.drag_ || edit_.index() != other.edit_.index()) return false;
    edit_ = other.edit_;
    return true;
}

}  // namespace throng::ui
