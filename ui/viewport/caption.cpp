#include "viewport/caption.hpp"

#include "common/strings.hpp"
#include "widgets/basic.hpp"

#include <QBoxLayout>

namespace throng::ui {

Caption::Caption(const Document& document)
    : document_(document),
      words_(plain_label(StyleRole::Plain)),
      paused_(plain_label(StyleRole::Warning, tr("▮▮ Paused"))),
      clock_(plain_label(StyleRole::Muted)) {
    setObjectName("caption_row");
    setAttribute(Qt::WA_StyledBackground);
    words_->setObjectName("caption");
    words_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    paused_->setObjectName("pause_mark");
    clock_->setObjectName("class_clock");
    clock_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* const row = new QHBoxLayout(this);
    row->setContentsMargins(14, 6, 14, 0);
    row->addWidget(words_, 1);
    row->addWidget(paused_);
    row->addWidget(clock_);
    hide();
    connect(&document, &Document::snapshot_changed, this, [this] {
        // At the pace of the charts, because figures that change faster cannot be read.
        if (std::exchange(shown_with_, document_.snapshot()->plot) != document_.snapshot()->plot)
            refresh();
    });
    for (const auto signal : {&Document::playing_changed, &Document::lesson_changed})
        connect(&document, signal, this, &Caption::refresh);
}

void Caption::set_presenting(bool presenting) {
    presenting_ = presenting;
    refresh();
}

void Caption::refresh() {
    const Snapshot& snapshot = *document_.snapshot();
    // Compared runs have theirs in their headings.
    words_->setText(snapshot.panes.size() == 1 ? to_qt(snapshot.frame().caption) : QString());
    const bool has_class = presenting_ || !document_.lesson().pages.empty();
    paused_->setVisible(has_class && !document_.playing());
    clock_->setVisible(has_class);
    // Of fixed size, so that a new figure does not lay out the whole window again.
    clock_->setFixedSize(clock_->fontMetrics().size(0, tr("%1 s").arg("0000.0")));
    clock_->setText(tr("%1 s").arg(snapshot.seconds, 0, 'f', snapshot.seconds < 1e4 ? 1 : 0));
    setVisible(has_class || !words_->text().isEmpty());
}

}  // namespace throng::ui
