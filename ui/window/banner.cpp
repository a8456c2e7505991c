#include "window/banner.hpp"

#include "common/strings.hpp"
#include "text/numbers.hpp"
#include "widgets/basic.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace throng::ui {
namespace {

constexpr qsizetype most_notices = 5;

}  // namespace

Banner::Banner(Document& document)
    : document_(document),
      text_(wrapped_label(StyleRole::Plain)),
      progress_(new QProgressBar),
      button_(new QPushButton) {
    setObjectName("banner");
    progress_->setTextVisible(false);
    progress_->setAccessibleName(tr("Progress of the replay"));
    auto* const grid = new QGridLayout(this);
    grid->setContentsMargins(12, 8, 8, 8);
    grid->setVerticalSpacing(0);
    grid->addWidget(text_, 0, 0);
    grid->setRowStretch(0, 1);
    grid->addWidget(progress_, 1, 0);
    grid->addWidget(button_, 0, 1, 2, 1);
    grid->setColumnStretch(0, 1);
    hide();

    connect(button_, &QPushButton::clicked, this, [this] {
        if (is_waiting()) {
            document_.cancel();
        } else {
            notices_.clear();
        }
        refresh();
    });
    connect(&document, &Document::notice, this, [this](const QString& message) {
        if (!notices_.contains(message) && notices_.size() < most_notices) notices_ << message;
        refresh();
    });
    connect(&document, &Document::opened, this, [this] {
        notices_.clear();
        refresh();
    });
    // A refusal is out of date once something else has been done.
    connect(&document.undo_stack(), &QUndoStack::indexChanged, this, [this] { notices_.clear(); });
    connect(&document, &Document::snapshot_changed, this, &Banner::refresh);
    connect(&document, &Document::slow_changed, this, &Banner::refresh);
}

bool Banner::is_waiting() const {
    return !document_.failure() && (document_.slow() || document_.snapshot()->destination);
}

void Banner::refresh() {
    const Snapshot& snapshot = *document_.snapshot();
    const auto failure = document_.failure();
    QStringList lines = notices_;
    if (failure)
        lines.prepend(
            tr("The run has stopped: %1. You can still save it, with all that you have done.")
                .arg(to_qt(*failure)));
    const bool replaying = snapshot.destination && !failure;
    if (replaying) {
        lines << tr("Replaying to step %1…").arg(to_qt(grouped(*snapshot.destination)));
        progress_->setValue(static_cast<int>(100 * snapshot.step / *snapshot.destination));
    }
    if (document_.slow() && !failure) {
        lines << tr("This step is taking a long time. %1")
                     .arg(snapshot.strain ? to_qt(*snapshot.strain)
                                          : tr("Fewer agents would be faster."));
    }
    text_->setText(lines.join('\n'));
    progress_->setVisible(replaying);
    button_->setVisible(is_waiting() || !notices_.isEmpty());
    button_->setText(is_waiting() ? tr("Cancel") : tr("Dismiss"));
    setVisible(!lines.empty());
}

}  // namespace throng::ui
