#include "panels/doctor_panel.hpp"

#include "common/strings.hpp"
#include "panels/choice_menu.hpp"
#include "widgets/actions.hpp"
#include "widgets/basic.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace throng::ui {

DoctorPanel::DoctorPanel(Document& document, const LessonPlayer& player, QMenu& menu)
    : document_(document),
      player_(player),
      cure_(add_action(menu, {"cure", tr("Apply the &Doctor's Fix"), {Qt::Key_D}},
                       [this] {
                           if (const auto found = shown_) document_.cure(*found);
                       })),
      muting_(menu.addMenu(tr("&Mute a Diagnosis"))),
      headline_(wrapped_label(StyleRole::Muted)),
      details_(new QWidget),
      reason_(wrapped_label(StyleRole::Plain)),
      fix_(wrapped_label(StyleRole::Muted)) {
    setObjectName("doctor");
    headline_->setObjectName("diagnosis");
    auto* const apply = new QPushButton(tr("Fix it (D)"));
    apply->setToolTip(tr("Undo takes it back."));
    auto* const mute = new QPushButton(tr("It is meant"));
    mute->setObjectName("mute");
    mute->setToolTip(tr("Mute this diagnosis in this experiment"));
    connect(apply, &QPushButton::clicked, cure_, &QAction::trigger);
    connect(mute, &QPushButton::clicked, this, [this] {
        if (shown_) document_.set_muted(shown_->ailment, true);
    });

    auto* const grid = new QGridLayout(details_);
    grid->setContentsMargins({});
    grid->addWidget(reason_, 0, 0, 1, 2);
    grid->addWidget(fix_, 1, 0, 1, 2);
    grid->addWidget(apply, 2, 0);
    grid->addWidget(mute, 2, 1);
    auto* const column = new QVBoxLayout(this);
    column->setContentsMargins(12, 5, 10, 5);
    column->setSpacing(4);
    column->addWidget(headline_);
    column->addWidget(details_);

    connect(&document, &Document::edited_model_changed, this, &DoctorPanel::list_ailments);
    for (const auto signal : {&Document::snapshot_changed, &Document::view_changed})
        connect(&document, signal, this, &DoctorPanel::refresh);
    connect(&player, &LessonPlayer::changed, this, &DoctorPanel::refresh);
    list_ailments();
}

void DoctorPanel::list_ailments() {
    const std::vector<Ailment>& ailments = document_.model().ailments;
    muting_->menuAction()->setEnabled(!ailments.empty());
    list_choices(*muting_, "mute_", ailments, document_, &View::muted, &Document::set_muted);
    refresh();
}

std::optional<Diagnosis> DoctorPanel::diagnosis() const {
    for (const Diagnosis& found : document_.snapshot()->diagnoses) {
        if (std::ranges::count(document_.view().muted, found.ailment) == 0) return found;
    }
    return std::nullopt;
}

void DoctorPanel::refresh() {
    const Model& model = document_.edited_model();
    const bool speaks = !model.ailments.empty() && document_.edits_first_model() &&
                        document_.theory() == Theory::Shown && !player_.keeps_a_secret();
    const bool has_muted = !document_.snapshot()->diagnoses.empty();
    shown_ = speaks ? diagnosis() : std::nullopt;
    setVisible(speaks);
    cure_->setEnabled(shown_.has_value());
    details_->setVisible(shown_.has_value());
    set_role(*headline_, shown_ ? StyleRole::Warning : StyleRole::Muted);
    if (!shown_) {
        headline_->setText(has_muted ? tr("Doctor: muted") : tr("Doctor: nothing amiss"));
        return;
    }
    headline_->setText(tr("Doctor: %1").arg(translated(model.ailments[shown_->ailment].label)));
    reason_->setText(to_qt(shown_->reason));
    fix_->setText(to_qt(fix_in_words(*shown_, model)) + '.');
}

}  // namespace throng::ui
