#pragma once

#include <QDockWidget>
#include <QMainWindow>

namespace throng::ui {

/// Where the panels are: by default, and as the user last left them.
class DockLayout {
public:
    struct Panels {
        QWidget* presets;
        QWidget* notes;
        QWidget* parameters;
        QWidget* display;
        QWidget* agent;
        QWidget* charts;
    };

    DockLayout(QMainWindow& window, const Panels& panels);

    /// One for each panel, to show or hide it.
    QList<QAction*> toggles() const;
    /// The agent panel is there only for models whose agents can be edited.
    void offer_agent_panel(bool offered);
    void raise_agent_panel();
    void arrange_as_new();
    void restore();
    void save() const;

private:
    QDockWidget* add(const QString& name, const QString& title, QWidget* panel);

    QMainWindow& window_;
    QDockWidget* presets_;
    QDockWidget* notes_;
    QDockWidget* parameters_;
    QDockWidget* display_;
    QDockWidget* agent_;
    QDockWidget* charts_;
};

}  // namespace throng::ui
