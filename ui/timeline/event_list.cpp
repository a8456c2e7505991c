#include "timeline/event_list.hpp"

#include "common/strings.hpp"
#include "text/numbers.hpp"
#include "widgets/actions.hpp"
#include "widgets/basic.hpp"

#include <QListWidget>
#include <QScreen>

#include <algorithm>

namespace throng::ui {

QString event_in_words(const Plot::Mark& event) {
    const QString what = to_qt(event.description);
    return EventList::tr("%1 s: %2")
        .arg(to_qt(fixed(event.place, 1)), what.left(1).toLower() + what.mid(1));
}

EventList::EventList(Document& document, QMenu& menu)
    : document_(document), popup_(new QWidget(this, Qt::Popup)), list_(new QListWidget(popup_)) {
    setObjectName("events");
    setToolTip(tr("List the changes made to this run, and go to any of them"));
    set_role(*this, StyleRole::Small);
    setFixedWidth(fontMetrics().horizontalAdvance(tr("%1 events").arg("000")) + 16);
    list_->setObjectName("event_list");
    list_->setAccessibleName(tr("Events"));
    popup_->setAttribute(Qt::WA_NoMouseReplay);
    list_->setUniformItemSizes(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    const auto show_count = [this] {
        setText(events().size() == 1 ? tr("1 event") : tr("%1 events").arg(events().size()));
    };
    connect(&document, &Document::snapshot_changed, this, show_count);
    show_count();
    connect(this, &QToolButton::clicked, this, &EventList::open_list);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated}) {
        connect(list_, signal, this, [this](const QListWidgetItem* item) {
            popup_->close();
            document_.seek(item->data(Qt::UserRole).toLongLong());
        });
    }
    add_action(menu, {"previous_event", tr("Previo&us Event"), {Qt::Key_BracketLeft}},
               [this] { go_to_previous(); });
    add_action(menu, {"next_event", tr("Ne&xt Event"), {Qt::Key_BracketRight}},
               [this] { go_to_next(); });
    add_action(menu, {"list_events", tr("&List Events"), {tr("Ctrl+L")}}, [this] { open_list(); });
}

void EventList::open_list() {
    list_->clear();
    const auto add = [&](const QString& text, Step step) {
        auto* const item = new QListWidgetItem(text, list_);
        item->setData(Qt::UserRole, static_cast<qlonglong>(step));
        if (step <= document_.sought_step()) list_->setCurrentItem(item);
    };
    add(event_in_words({0, tr("start").toStdString()}), 0);
    int widest = 12 * fontMetrics().height();
    for (const Plot::Mark& event : events()) {
        add(event_in_words(event), step_of(event));
        widest = std::max(widest, fontMetrics().horizontalAdvance(event_in_words(event)));
    }

    constexpr int most_rows = 14;
    list_->ensurePolished();
    const QSize size(widest + 44, std::min(list_->count(), most_rows) * list_->sizeHintForRow(0) +
                                      2 * list_->frameWidth());
    const QPoint corner = mapToGlobal(rect().topRight()) - QPoint(size.width(), size.height() + 4);
    list_->resize(size);
    popup_->setGeometry(
        {{std::max(corner.x(), screen()->availableGeometry().left()), corner.y()}, size});
    popup_->show();
    list_->setFocus();
    list_->scrollToItem(list_->currentItem());
}

void EventList::go_to_previous() {
    Step step = 0;
    for (const Plot::Mark& event : events()) {
        if (step_of(event) < document_.sought_step()) step = step_of(event);
    }
    document_.seek(step);
}

void EventList::go_to_next() {
    const auto next = std::ranges::find_if(events(), [&](const Plot::Mark& event) {
        return step_of(event) > document_.sought_step();
    });
    document_.seek(next != events().end() ? step_of(*next) : document_.snapshot()->reach);
}

}  // namespace throng::ui
