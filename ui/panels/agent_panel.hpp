#pragma once

#include "document/document.hpp"
#include "panels/agent_rows.hpp"
#include "panels/settings_model.hpp"

#include <QWidget>

#include <memory>

class QComboBox;
class QLabel;
class QMenu;

namespace throng::ui {

/// Adds, removes and edits agents, in a model that allows it.
class AgentPanel : public QWidget {
    Q_OBJECT

public:
    /// Its commands go in `menu` too.
    AgentPanel(Document& document, QMenu& menu);

Q_SIGNALS:
    /// Whoever knows where the view is looking should add it there.
    void agent_wanted();

private:
    /// What the rows were made for; when it changes, they are made again.
    struct Subject {
        std::optional<AgentId> agent;
        AgentId next_id = 0;
        std::size_t count = 0;
        friend bool operator==(const Subject&, const Subject&) = default;
    };

    void match_model();
    void refresh();
    void rebuild(const Subject& subject);

    Document& document_;
    QComboBox* chooser_;
    QLabel* hint_;
    QAction* add_;
    QAction* remove_;
    SettingsModel* settings_;
    std::optional<Subject> subject_;
    std::unique_ptr<AgentRows> rows_;
};

}  // namespace throng::ui
