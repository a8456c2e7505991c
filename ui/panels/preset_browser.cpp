#include "panels/preset_browser.hpp"

#include "strings.hpp"

#include <QKeyEvent>

namespace throng::ui {

PresetBrowser::PresetBrowser() {
    setObjectName("presets");
    setAccessibleName(tr("Presets"));
    QFont bold = font();
    bold.setBold(true);
    const QSize row_size(0, fontMetrics().height() * 3 / 2);
    QStandardItem* group = nullptr;
    for (const Preset& preset : all_presets()) {
        const Experiment experiment = preset.load();
        if (group == nullptr || group->text() != translated(experiment.model().title)) {
            group = new QStandardItem(translated(experiment.model().title));
            group->setFont(bold);
            group->setSizeHint(row_size);
            items_.appendRow(group);
        }
        rows_ << new QStandardItem(translated(experiment.title));
        rows_.back()->setToolTip(
            plain_tooltip(translated(experiment.notes).section("\n\n", 0, 0).remove('*')));
        rows_.back()->setSizeHint(row_size);
        group->appendRow(rows_.back());
    }
    setModel(&items_);
    setHeaderHidden(true);
    setIndentation(0);
    setEditTriggers(NoEditTriggers);
    // The highlight shows what is open, which a click does not decide: the user may cancel.
    setSelectionMode(NoSelection);
    setExpandsOnDoubleClick(false);
    expandAll();
    connect(this, &QTreeView::clicked, this, &PresetBrowser::choose);
}

void PresetBrowser::mark(const Preset* open) {
    selectionModel()->clearSelection();
    if (open == nullptr) return;
    const QModelIndex index = rows_[open - all_presets().data()]->index();
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::Select);
    if (!viewport()->rect().contains(visualRect(index))) scrollTo(index, PositionAtCenter);
}

void PresetBrowser::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        choose(currentIndex());
    } else {
        QTreeView::keyPressEvent(event);
    }
}

void PresetBrowser::choose(const QModelIndex& index) {
    const qsizetype row = rows_.indexOf(items_.itemFromIndex(index));
    if (row < 0) {
        setExpanded(index, !isExpanded(index));
    } else {
        Q_EMIT chosen(all_presets()[row]);
    }
}

}  // namespace throng::ui
