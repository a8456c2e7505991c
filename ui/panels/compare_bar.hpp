#pragma once

#include "document/document.hpp"
#include "theme/theme.hpp"

#include <QWidget>

class QCheckBox;
class QMenu;
class QToolButton;

namespace throng::ui {

/// Above the parameters while runs are compared: whose they are. It owns the commands to compare.
class CompareBar : public QWidget {
    Q_OBJECT

public:
    CompareBar(Document& document, const Appearance& appearance, QMenu& menu);

private:
    void refresh();
    void colour_buttons(const Theme& theme);
    void ask_for_name();

    Document& document_;
    QAction* compare_;
    QMenu* models_;
    /// Those that need runs to be compared.
    QList<QAction*> commands_;
    QList<QAction*> choices_;
    QList<QToolButton*> buttons_;
    QAction* tune_all_;
    QCheckBox* all_;
};

}  // namespace throng::ui
