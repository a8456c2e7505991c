#include "panels/preset_gallery.hpp"

#include "export/thumbnail.hpp"
#include "widgets/basic.hpp"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>

namespace throng::ui {
namespace {

/// A heading has none.
constexpr int entry_role = Qt::UserRole;

}  // namespace

PresetGallery::PresetGallery(QWidget& parent, QList<PresetEntry> entries, const QString& search)
    : QDialog(&parent),
      entries_(std::move(entries)),
      search_(named<QLineEdit>("gallery_search", tr("Search the presets"))),
      tiles_(named<QListWidget>("gallery", tr("Presets"))),
      blurb_(wrapped_label(StyleRole::Muted)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Gallery"));
    const int line = fontMetrics().height();
    search_->setPlaceholderText(search_->accessibleName());
    search_->setClearButtonEnabled(true);
    search_->setText(search);
    tiles_->setViewMode(QListView::IconMode);
    tiles_->setMovement(QListView::Static);
    tiles_->setResizeMode(QListView::Adjust);
    tiles_->setIconSize(thumbnail_size.scaled(11 * line, 11 * line, Qt::KeepAspectRatio));
    tiles_->setSpacing(3);
    tiles_->setWordWrap(true);
    tiles_->setMouseTracking(true);
    tiles_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    tiles_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    tiles_->setVerticalScrollMode(QListView::ScrollPerPixel);
    blurb_->setFixedHeight(3 * line);
    blurb_->setAlignment(Qt::AlignTop);
    auto* const column = new QVBoxLayout(this);
    column->addWidget(search_);
    column->addWidget(tiles_, 1);
    column->addWidget(blurb_);
    resize(QSize(78 * line, 48 * line).boundedTo(parent.size() * 0.92));

    for (QWidget* part : {static_cast<QWidget*>(search_), tiles_->viewport()})
        part->installEventFilter(this);
    const auto describe = [this](const QListWidgetItem* item) {
        if (item != nullptr && item->data(entry_role).isValid())
            blurb_->setText(entries_[item->data(entry_role).toInt()].blurb);
    };
    connect(tiles_, &QListWidget::currentItemChanged, this, describe);
    connect(tiles_, &QListWidget::itemEntered, this, describe);
    const auto choose = [this] {
        if (current() != nullptr && isVisible()) accept();
    };
    connect(tiles_, &QListWidget::itemClicked, this, [choose](const QListWidgetItem* item) {
        if (item->data(entry_role).isValid()) choose();
    });
    connect(tiles_, &QListWidget::itemActivated, this, choose);
    connect(search_, &QLineEdit::returnPressed, this, choose);
    connect(search_, &QLineEdit::textChanged, this, &PresetGallery::fill);
    fill();
}

const PresetEntry* PresetGallery::current() const {
    const QVariant entry = tiles_->currentIndex().data(entry_role);
    return entry.isValid() ? &entries_[entry.toInt()] : nullptr;
}

void PresetGallery::fill() {
    tiles_->clear();
    blurb_->setText(tr("No preset has all of those words."));
    QFont bold = font();
    bold.setBold(true);
    QString shelf;
    for (int index = 0; index < entries_.size(); ++index) {
        const PresetEntry& entry = entries_.at(index);
        if (!entry.matches(search_->text())) continue;
        if (std::exchange(shelf, entry.shelf) != entry.shelf) {
            auto* const heading = new QListWidgetItem(shelf, tiles_);
            heading->setFlags({});
            heading->setFont(bold);
            heading->setTextAlignment(Qt::AlignLeft | Qt::AlignBottom);
        }
        auto* const tile = new QListWidgetItem(entry.thumbnail, entry.title, tiles_);
        tile->setData(entry_role, index);
        tile->setSizeHint(tiles_->iconSize() + QSize(12, 2 * fontMetrics().height() + 12));
    }
    fit_headings();
    tiles_->setCurrentRow(1);
    tiles_->verticalScrollBar()->setSingleStep(2 * fontMetrics().height());
}

/// As wide as the list, so that each begins a row.
void PresetGallery::fit_headings() {
    for (int row = 0; row < tiles_->count(); ++row) {
        if (!tiles_->item(row)->data(entry_role).isValid())
            tiles_->item(row)->setSizeHint(
                {tiles_->viewport()->width() - 12, 2 * fontMetrics().height()});
    }
}

bool PresetGallery::eventFilter(QObject* watched, QEvent* event) {
    if (watched != search_ && event->type() == QEvent::Resize) fit_headings();
    if (watched != search_ || event->type() != QEvent::KeyPress ||
        static_cast<const QKeyEvent*>(event)->key() != Qt::Key_Down)
        return false;
    tiles_->setFocus();
    return true;
}

}  // namespace throng::ui
