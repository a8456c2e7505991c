#include "panels/preset_browser.hpp"

#include "common/strings.hpp"
#include "export/thumbnail.hpp"

#include <QKeyEvent>

namespace throng::ui {

namespace {

QIcon untinted_icon(const QString& file) {
    QIcon picture(file);
    picture.addFile(file, {}, QIcon::Selected);
    return picture;
}

}  // namespace

PresetBrowser::PresetBrowser() {
    setObjectName("presets");
    setAccessibleName(tr("Presets"));
    QFont bold = font();
    bold.setBold(true);
    const int line = fontMetrics().height();
    setIconSize(thumbnail_size.scaled(4 * line, 2 * line, Qt::KeepAspectRatio));
    QStandardItem* group = nullptr;
    for (const Preset& preset : all_presets()) {
        const Experiment experiment = preset.load();
        const bool is_lesson = preset.shelf == lessons_shelf;
        const QString shelf = is_lesson ? tr("Lessons") : translated(experiment.model().title);
        if (group == nullptr || group->text() != shelf) {
            group = new QStandardItem(shelf);
            group->setFont(bold);
            group->setSizeHint({0, line * 3 / 2});
            items_.insertRow(is_lesson ? 0 : items_.rowCount(), group);
        }
        const QString thumbnail = ":/thumbnails/" + to_qt(preset.name) + ".png";
        rows_ << new QStandardItem(untinted_icon(thumbnail), translated(experiment.title));
        rows_.back()->setToolTip(
            "<img src=" + thumbnail + '>' +
            plain_tooltip(translated(experiment.notes).section("\n\n", 0, 0).remove('*')));
        rows_.back()->setSizeHint({0, iconSize().height() + 4});
        group->appendRow(rows_.back());
    }
    setModel(&items_);
    setHeaderHidden(true);
    setIndentation(0);
    setWordWrap(true);
    setMinimumHeight(3 * line);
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
    if (!viewport()->rect().contains(visualRect(index))) scrollTo(index);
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
