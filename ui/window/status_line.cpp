#include "window/status_line.hpp"

#include "common/strings.hpp"
#include "text/numbers.hpp"

#include <QLabel>

namespace throng::ui {
namespace {

/// Figures that change faster cannot be read.
constexpr int refresh_milliseconds = 100;
constexpr int counting_milliseconds = 1000;

}  // namespace

StatusLine::StatusLine(const Document& document)
    : document_(document),
      time_(add_field(tr("%1 s").arg("00000.0"))),
      step_(add_field(tr("step %1").arg("0,000,000"))),
      agents_(add_field(tr("%1 agents").arg("0,000,000"))),
      pace_(add_field(tr("State hash %1").arg("0000000000000000"))) {
    setSizeGripEnabled(false);
    pace_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    pace_->setToolTip(
        plain_tooltip(tr("Two runs with the same state hash agree to the last bit.")));
    connect(&document, &Document::snapshot_changed, this, &StatusLine::refresh);
    connect(&document, &Document::playing_changed, this, [this] {
        pace_->clear();
        start_counting();
    });
    since_refresh_.start();
    start_counting();
}

/// Of fixed size, so that a new figure does not lay out the whole window again.
QLabel* StatusLine::add_field(const QString& widest) {
    auto* const field = new QLabel;
    field->setFixedSize(fontMetrics().horizontalAdvance(widest) + 18, fontMetrics().height() + 2);
    addPermanentWidget(field);
    return field;
}

void StatusLine::refresh() {
    const Snapshot& snapshot = *document_.snapshot();
    const bool hurried =
        document_.playing() && snapshot.step > 0 && since_refresh_.elapsed() < refresh_milliseconds;
    if (hurried) return;
    since_refresh_.start();
    time_->setText(tr("%1 s").arg(snapshot.seconds, 0, 'f', document_.playing() ? 1 : 2));
    step_->setText(tr("step %1").arg(to_qt(grouped(snapshot.step))));
    agents_->setText(
        snapshot.agents == 1
            ? tr("1 agent")
            : tr("%1 agents").arg(to_qt(grouped(static_cast<std::int64_t>(snapshot.agents)))));

    if (snapshot.state_hash) {
        pace_->setText(tr("State hash %1").arg(to_qt(hexadecimal(*snapshot.state_hash))));
    } else if (snapshot.step < counted_from_) {
        start_counting();
    } else if (counting_.elapsed() >= counting_milliseconds) {
        const double seconds = static_cast<double>(counting_.elapsed()) / 1000;
        const auto steps = static_cast<double>(snapshot.step - counted_from_);
        pace_->setText(
            tr("%1 steps/s     %2 frames/s")
                .arg(to_qt(rounded(steps / seconds, 2)), to_qt(rounded(frames_ / seconds, 2))));
        start_counting();
    }
}

void StatusLine::start_counting() {
    counting_.start();
    counted_from_ = document_.snapshot()->step;
    frames_ = 0;
}

}  // namespace throng::ui
