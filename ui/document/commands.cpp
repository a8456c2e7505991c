#include "document/commands.hpp"

namespace throng::ui {

void RunCommand::redo() {
    if (memo_) {
        post_([edit = edit_, memo = memo_](Session& session) { session.redo(edit, *memo); });
        return;
    }
    memo_ = std::make_shared<Memo>();
    post_([edit = edit_, memo = memo_](Session& session) { *memo = session.apply(edit); });
}

void RunCommand::undo() {
    post_([edit = edit_, memo = memo_](Session& session) { session.undo(edit, *memo); });
}

bool RunCommand::mergeWith(const QUndoCommand* later) {
    const auto& other = *static_cast<const RunCommand*>(later);
    const auto* const mine = std::get_if<SetParameter>(&edit_);
    const auto* const theirs = std::get_if<SetParameter>(&other.edit_);
    if (!drag_ || drag_ != other.drag_ || mine == nullptr || theirs == nullptr) return false;
    edit_ = other.edit_;
    return true;
}

}  // namespace throng::ui
