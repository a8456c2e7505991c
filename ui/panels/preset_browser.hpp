#pragma once

#include "panels/preset_index.hpp"

#include <QStandardItemModel>
#include <QWidget>

class QLabel;
class QLineEdit;
class QMenu;
class QTreeView;

namespace throng::ui {

/// The lessons, and then the presets under the names of their models, with a search and a way to
/// the gallery. A click or Enter chooses one, or folds a group, which is remembered.
class PresetBrowser : public QWidget {
    Q_OBJECT

public:
    PresetBrowser();

    void populate(QMenu& menu);
    /// Highlights the preset that is open; null for none.
    void mark(const Preset* open);

Q_SIGNALS:
    void chosen(const throng::Preset& preset);
    /// A command has been given whose result is in this panel.
    void wanted();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void scroll_to_marked();
    void list_entries();
    void filter();
    void choose(const QModelIndex& index);
    void show_fold(const QModelIndex& group);
    void open_gallery();

    QList<PresetEntry> entries_;
    QStandardItemModel items_;
    /// One for each entry.
    QList<QStandardItem*> rows_;
    QLineEdit* search_;
    QTreeView* tree_;
    QLabel* nothing_;
};

}  // namespace throng::ui
