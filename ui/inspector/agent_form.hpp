#pragma once

#include "document/document.hpp"
#include "panels/field_rows.hpp"
#include "panels/settings_model.hpp"

#include <QWidget>

#include <memory>

class QLineEdit;
class QPushButton;

namespace throng::ui {

/// The selected agent's values, each of which can be changed.
class AgentForm : public QWidget {
    Q_OBJECT

public:
    explicit AgentForm(Document& document);

private:
    /// What the rows were made for; when it changes, they are made again.
    struct Subject {
        std::optional<AgentId> agent;
        std::vector<NamedAgent> everyone;
        std::vector<std::size_t> shape;

        friend bool operator==(const Subject&, const Subject&) = default;
    };

    void arrange();
    void match_model();
    void refresh();
    void rebuild(Subject subject);
    std::optional<std::size_t> field_of_kind(FieldKind kind) const;
    void submit(FieldRows::Edit edit);
    void submit_name();
    void add_part(std::size_t field, std::size_t kind);

    Document& document_;
    QLineEdit* name_;
    QPushButton* add_part_;
    SettingsModel* settings_;
    Subject subject_;
    /// The agent as it will be once the worker has caught up, so that quick edits build on each
    /// other.
    ListedAgent fields_;
    std::unique_ptr<FieldRows> rows_;
};

}  // namespace throng::ui
