#pragma once

#include "model/model.hpp"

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
        QWidget* scene;
        QWidget* charts;
    };

    DockLayout(QMainWindow& window, const Panels& panels);

    /// One for each panel, to show or hide it.
    QList<QAction*> toggles() const;
    /// The agent and scene panels are there only for models that have a use for them.
    void offer_panels_for(const Model& model);
    void raise_agent_panel();
    void raise_scene_panel();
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
    QDockWidget* scene_;
    QDockWidget* charts_;
};

}  // namespace throng::ui
