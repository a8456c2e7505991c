#pragma once

#include "format/presets.hpp"

#include <QStandardItemModel>
#include <QTreeView>

namespace throng::ui {

/// The lessons, and then the presets under the names of their models. A click or Enter chooses one.
class PresetBrowser : public QTreeView {
    Q_OBJECT

public:
    PresetBrowser();

    /// Highlights the preset that is open; null for none.
    void mark(const Preset* open);

Q_SIGNALS:
    void chosen(const throng::Preset& preset);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void choose(const QModelIndex& index);

    QStandardItemModel items_;
    /// One for each of all_presets().
    QList<QStandardItem*> rows_;
};

}  // namespace throng::ui
