// How a Document moves through time.

#include "document/document.hpp"

#include <QSettings>

namespace throng::ui {
namespace {

constexpr const char* rewind_key = "rewind_megabytes";

}  // namespace

void Document::set_playing(bool playing) {
    if ((playing && failure()) || std::exchange(playing_, playing) == playing) return;
    worker_->set_playing(playing);
    watch_.start();
    Q_EMIT playing_changed();
}

void Document::set_speed(double speed) {
    if (View::speeds.contains(speed)) view_.speed = speed;
    worker_->set_speed(speed);
}

void Document::step_once() {
    set_playing(false);
    post([](Session& session) { session.head_for(session.run().step() + 1); });
}

void Document::seek(Step step) {
    set_playing(false);
    sought_ = step;
    seek_waits_ = true;
    // One at a time, so that a drag shows each picture and leaves no queue behind it.
    if (snapshot_->orders_done >= seek_order_) send_seek();
}

void Document::send_seek() {
    seek_waits_ = false;
    if (snapshot_->destination) worker_->cancel();
    post([step = sought_](Session& session) { session.head_for(step); });
    seek_order_ = worker_->orders_given();
}

Step Document::sought_step() const {
    return seek_waits_ || snapshot_->orders_done < seek_order_
               ? sought_
               : snapshot_->destination.value_or(snapshot_->step);
}

std::size_t Document::rewind_megabytes() {
    return QSettings()
        .value(rewind_key, static_cast<uint>(default_checkpoint_budget >> 20U))
        .toUInt();
}

void Document::set_rewind_megabytes(std::size_t megabytes) {
    QSettings().setValue(rewind_key, static_cast<uint>(megabytes));
    post([megabytes](Session& session) { session.set_checkpoint_budget(megabytes << 20U); });
}

void Document::replay() {
    post([](Session& session) { session.head_for(0); });
    set_playing(true);
}

void Document::run_to_end() {
    set_playing(false);
    post([](Session& session) { session.head_for_end(); });
    post([tell = messenger()](Session& session) {
        if (!session.ended())
            tell(tr("The run has not ended. Throng waits %1 s for it each time.")
                     .arg(longest_wait_for_end));
    });
}

void Document::trace_curve(ChartId chart) {
    set_charted(chart, true);
    push(tr("Trace the curve"), TraceCurve{chart});
    set_playing(true);
}

void Document::cancel() {
    set_playing(false);
    seek_waits_ = false;
    worker_->cancel();
}

}  // namespace throng::ui
