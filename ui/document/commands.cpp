#include "document/commands.hpp"

namespace throng::ui {

void RunCommand::redo() {
    if (undo_record_) {
        post_([edit = edit_, undo_record = undo_record_](Session& session) {
            if (auto& made = *undo_record) session.redo(edit, *made);
        });
        return;
    }
    undo_record_ = std::make_shared<std::optional<UndoRecord>>();
    post_([edit = edit_, terms = terms_, undo_record = undo_record_](Session& session) {
        *undo_record = session.apply(edit, terms);
    });
}

void RunCommand::undo() {
    post_([edit = edit_, undo_record = undo_record_](Session& session) {
        if (auto& made = *undo_record) session.undo(edit, *made);
    });
}

bool RunCommand::mergeWith(const QUndoCommand* later) {
    const auto& other = *static_cast<const RunCommand*>(later);
    if (!drag_ || drag_ != other.drag_ || edit_.index() != other.edit_.index()) return false;
    edit_ = other.edit_;
    return true;
}

}  // namespace throng::ui
