#pragma once

#include "drawing/agents_in_frame.hpp"
#include "panels/field_rows.hpp"
#include "viewport/viewport.hpp"

#include <QWidget>

class QComboBox;
class QLabel;
class QMenu;
class QTabWidget;

namespace throng::ui {

/// Chooses one agent, shows why it does what it does, and edits it.
class Inspector : public QWidget {
    Q_OBJECT

public:
    /// Its commands go in `menu` too.
    Inspector(Document& document, Viewport& viewport, const Appearance& appearance, QMenu& menu);

private:
    void add_commands(QMenu& menu);
    void arrange();
    void match_model();
    void refresh();
    void select_beside(Along way);

    Document& document_;
    Viewport& viewport_;
    QComboBox* chooser_;
    QLabel* hint_;
    QTabWidget* tabs_;
    QAction* next_ = nullptr;
    QAction* previous_ = nullptr;
    QAction* follow_ = nullptr;
    QAction* release_ = nullptr;
    QAction* add_ = nullptr;
    QAction* remove_ = nullptr;
    std::vector<NamedAgent> listed_;
};

}  // namespace throng::ui
