#include "widgets/job_bar.hpp"

#include "common/strings.hpp"
#include "text/numbers.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace throng::ui {

JobBar::JobBar()
    : message_(wrapped_label(StyleRole::Muted)),
      bar_(new QProgressBar),
      cancel_(new QPushButton(tr("Cancel"))) {
    setObjectName("job");
    message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    message_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    bar_->setRange(0, 1000);
    bar_->setTextVisible(false);
    bar_->setAccessibleName(tr("Progress"));
    cancel_->setAutoDefault(false);
    setMinimumHeight(2 * fontMetrics().height() + 4);

    auto* const grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(0);
    grid->addWidget(message_, 0, 0);
    grid->addWidget(bar_, 1, 0);
    grid->addWidget(cancel_, 0, 1, 2, 1);
    grid->setColumnStretch(0, 1);
    grid->setRowStretch(0, 1);

    clock_.setInterval(100);
    connect(&clock_, &QTimer::timeout, this, &JobBar::show_progress);
    connect(cancel_, &QPushButton::clicked, this, [this] { thread_.request_stop(); });
    set_busy(false);
}

void JobBar::start(const QString& doing, Work work, std::function<void()> succeeded) {
    abandon();
    doing_ = doing;
    share_ = 0;
    elapsed_.start();
    set_busy(true);
    show_progress();

    thread_ = std::jthread([this, generation = generation_, work = std::move(work),
                            succeeded = std::move(succeeded)](const std::stop_token& stop) {
        std::function<void()> outcome = succeeded;
        try {
            work(Progress(stop, [this](double share) { share_ = share; }));
        } catch (const Cancelled&) {
            outcome = [this] { say(tr("Cancelled. No file was written or changed.")); };
        } catch (const std::bad_alloc&) {
            outcome = [this] { complain(tr("There is not enough memory.")); };
        } catch (const std::exception& error) {
            outcome = [this, reason = to_qt(error.what())] { complain(reason); };
        }
        const auto finish = [this, generation, outcome] {
            if (generation != generation_) return;
            abandon();
            outcome();
        };
        QMetaObject::invokeMethod(this, finish, Qt::QueuedConnection);
    });
}

void JobBar::abandon() {
    ++generation_;
    thread_ = {};
    say({});
    set_busy(false);
    Q_EMIT ticked();
}

void JobBar::set_busy(bool busy) {
    if (busy) {
        clock_.start();
    } else {
        clock_.stop();
    }
    bar_->setVisible(busy);
    cancel_->setVisible(busy);
    Q_EMIT busy_changed();
}

void JobBar::show_progress() {
    const double share = share_;
    const std::string left = time_left(static_cast<double>(elapsed_.elapsed()) / 1000, share);
    bar_->setValue(static_cast<int>(share * bar_->maximum()));
    say(tr("%1: %2%").arg(doing_).arg(static_cast<int>(100 * share)) +
        (left.empty() ? "" : ", " + to_qt(left)));
    Q_EMIT ticked();
}

void JobBar::show_message(const QString& text, StyleRole role) {
    message_->setText(text);
    set_role(*message_, role);
}

}  // namespace throng::ui
