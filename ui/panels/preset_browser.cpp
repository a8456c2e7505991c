#include "panels/preset_browser.hpp"

#include "common/strings.hpp"
#include "export/thumbnail.hpp"
#include "panels/preset_gallery.hpp"
#include "widgets/actions.hpp"
#include "widgets/basic.hpp"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QSettings>
#include <QTreeView>

namespace throng::ui {
namespace {

constexpr const char* folded_key = "folded_shelves";
constexpr int shelf_role = Qt::UserRole;

}  // namespace

PresetBrowser::PresetBrowser()
    : entries_(preset_entries()),
      search_(named<QLineEdit>("preset_search", tr("Search the presets"))),
      tree_(named<QTreeView>("presets", tr("Presets"))),
      nothing_(wrapped_label(StyleRole::Muted, tr("No preset has all of those words."))) {
    search_->setPlaceholderText(tr("Search"));
    search_->setClearButtonEnabled(true);
    QToolButton* const gallery = icon_button("gallery", tr("Show the gallery (Ctrl+G)"));
    gallery->setIconSize({18, 18});
    nothing_->setAlignment(Qt::AlignCenter);
    auto* const top = new QHBoxLayout;
    top->setContentsMargins(8, 6, 6, 2);
    top->addWidget(search_, 1);
    top->addWidget(gallery);
    auto* const grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addLayout(top, 0, 0);
    grid->addWidget(tree_, 1, 0);
    grid->addWidget(nothing_, 1, 0);

    const int line = fontMetrics().height();
    tree_->setIconSize(thumbnail_size.scaled(4 * line, 2 * line, Qt::KeepAspectRatio));
    list_entries();
    tree_->setModel(&items_);
    tree_->setHeaderHidden(true);
    tree_->setIndentation(0);
    tree_->setWordWrap(true);
    tree_->setMinimumHeight(3 * line);
    tree_->setEditTriggers(QTreeView::NoEditTriggers);
    // The highlight shows what is open, which a click does not decide: the user may cancel.
    tree_->setSelectionMode(QTreeView::NoSelection);
    tree_->setExpandsOnDoubleClick(false);
    filter();

    for (QWidget* part : std::initializer_list<QWidget*>{tree_, search_})
        part->installEventFilter(this);
    connect(tree_, &QTreeView::clicked, this, &PresetBrowser::choose);
    for (const auto signal : {&QTreeView::expanded, &QTreeView::collapsed}) {
        connect(tree_, signal, this, [this](const QModelIndex& group) {
            show_fold(group);
            if (!search_->text().isEmpty()) return;
            QStringList folded = QSettings().value(folded_key).toStringList();
            folded.removeAll(group.data(shelf_role).toString());
            if (!tree_->isExpanded(group)) folded << group.data(shelf_role).toString();
            QSettings().setValue(folded_key, folded);
        });
    }
    connect(search_, &QLineEdit::textChanged, this, &PresetBrowser::filter);
    connect(gallery, &QToolButton::clicked, this, &PresetBrowser::open_gallery);
}

void PresetBrowser::populate(QMenu& menu) {
    add_action(menu, {"find_preset", tr("&Find a Preset"), {QKeySequence::Find}}, [this] {
        Q_EMIT wanted();
        search_->setFocus();
        search_->selectAll();
    });
    add_action(menu, {"open_gallery", tr("&Gallery…"), {tr("Ctrl+G")}}, [this] { open_gallery(); });
}

void PresetBrowser::list_entries() {
    QFont bold = font();
    bold.setBold(true);
    QStandardItem* group = nullptr;
    for (const PresetEntry& entry : std::as_const(entries_)) {
        if (group == nullptr || group->data(shelf_role) != entry.shelf) {
            group = new QStandardItem;
            group->setData(entry.shelf, shelf_role);
            group->setFont(bold);
            group->setSizeHint({0, fontMetrics().height() * 3 / 2});
            items_.appendRow(group);
        }
        rows_ << new QStandardItem(entry.thumbnail, entry.title);
        rows_.back()->setToolTip("<img src=" + entry.file_of_thumbnail + '>' +
                                 plain_tooltip(entry.blurb));
        rows_.back()->setSizeHint({0, tree_->iconSize().height() + 4});
        group->appendRow(rows_.back());
    }
}

void PresetBrowser::filter() {
    const QString search = search_->text().trimmed();
    QSet<const QStandardItem*> groups;
    for (qsizetype index = 0; index < rows_.size(); ++index) {
        const bool matches = entries_[index].matches(search);
        tree_->setRowHidden(rows_[index]->row(), rows_[index]->parent()->index(), !matches);
        if (matches) groups << rows_[index]->parent();
    }
    const QStringList folded =
        search.isEmpty() ? QSettings().value(folded_key).toStringList() : QStringList();
    for (int row = 0; row < items_.rowCount(); ++row) {
        const QModelIndex group = items_.index(row, 0);
        tree_->setRowHidden(row, {}, !groups.contains(items_.item(row)));
        tree_->setExpanded(group, !folded.contains(group.data(shelf_role).toString()));
        show_fold(group);
    }
    nothing_->setVisible(groups.isEmpty());
}

void PresetBrowser::show_fold(const QModelIndex& group) {
    const QString shelf = group.data(shelf_role).toString();
    items_.setData(group, tree_->isExpanded(group)
                              ? "▾ " + shelf
                              : QString("▸ %1 (%2)").arg(shelf).arg(items_.rowCount(group)));
}

void PresetBrowser::mark(const Preset* open) {
    tree_->selectionModel()->clearSelection();
    if (open == nullptr) return;
    const QModelIndex index =
        rows_[std::ranges::find(entries_, open, &PresetEntry::preset) - entries_.begin()]->index();
    // Scrolling to it would unfold its group.
    tree_->setAutoScroll(false);
    tree_->selectionModel()->setCurrentIndex(index, QItemSelectionModel::Select);
    tree_->setAutoScroll(true);
    if (isVisible()) scroll_to_marked();
}

void PresetBrowser::scroll_to_marked() {
    const QModelIndex index = tree_->selectionModel()->selectedIndexes().value(0);
    if (index.isValid() && tree_->isExpanded(index.parent())) tree_->scrollTo(index);
}

/// Once the dock has been given its height.
void PresetBrowser::showEvent(QShowEvent* /*event*/) {
    QMetaObject::invokeMethod(this, &PresetBrowser::scroll_to_marked, Qt::QueuedConnection);
}

bool PresetBrowser::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress) return false;
    const int key = static_cast<const QKeyEvent*>(event)->key();
    const bool is_enter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (watched == search_ && (is_enter || key == Qt::Key_Down)) {
        // One that is named so comes before one that only mentions it.
        const QString search = search_->text().trimmed();
        auto best = std::ranges::find_if(entries_, [&](const PresetEntry& entry) {
            return is_enter && entry.title.startsWith(search, Qt::CaseInsensitive);
        });
        if (best == entries_.end())
            best = std::ranges::find_if(
                entries_, [&](const PresetEntry& entry) { return entry.matches(search); });
        if (best == entries_.end()) return true;
        tree_->setCurrentIndex(rows_[best - entries_.begin()]->index());
        tree_->setFocus();
    } else if (!is_enter) {
        return false;
    }
    if (is_enter) choose(tree_->currentIndex());
    return true;
}

void PresetBrowser::choose(const QModelIndex& index) {
    const qsizetype row = rows_.indexOf(items_.itemFromIndex(index));
    if (row < 0) {
        tree_->setExpanded(index, !tree_->isExpanded(index));
    } else {
        Q_EMIT chosen(*entries_[row].preset);
    }
}

void PresetBrowser::open_gallery() {
    auto* const gallery = new PresetGallery(*window(), entries_, search_->text());
    connect(gallery, &QDialog::accepted, this,
            [this, gallery] { Q_EMIT chosen(gallery->choice()); });
    gallery->open();
}

}  // namespace throng::ui
