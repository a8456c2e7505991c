#include "scene_editor/bounds_fields.hpp"

#include "base/limits.hpp"
#include "common/strings.hpp"
#include "model/setting.hpp"
#include "text/numbers.hpp"
#include "widgets/basic.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

namespace throng::ui {

BoundsFields::BoundsFields() {
    const std::array<std::pair<const char*, QString>, 4> names{{{"left", tr("Left")},
                                                                {"bottom", tr("Bottom")},
                                                                {"wide", tr("Width")},
                                                                {"high", tr("Height")}}};
    auto* const grid = new QGridLayout(this);
    grid->setContentsMargins({});
    for (int field = 0; field < 4; ++field) {
        const auto& [name, label] = names.at(field);
        fields_.at(field) = named<QLineEdit>(name, label);
        grid->addWidget(plain_label(StyleRole::Muted, label), field / 2, 2 * (field % 2));
        grid->addWidget(fields_.at(field), field / 2, 2 * (field % 2) + 1);
        connect(fields_.at(field), &QLineEdit::editingFinished, this,
                [this, field] { submit(field); });
    }
}

void BoundsFields::show_bounds(std::optional<Rect> bounds) {
    setVisible(bounds.has_value());
    const Rect box = bounds.value_or(Rect());
    values_ = {box.low.x, box.low.y, box.size().x, box.size().y};
    for (std::size_t field = 0; field < fields_.size(); ++field) {
        fields_.at(field)->setText(to_qt(exact(std::round(values_.at(field) * 1e6) / 1e6)));
        fields_.at(field)->setCursorPosition(0);
        // A level line has no height to stretch.
        fields_.at(field)->setEnabled(field < 2 || values_.at(field) > 0);
    }
}

void BoundsFields::submit(std::size_t field) {
    QLineEdit& editor = *fields_.at(field);
    if (!editor.isModified()) return;
    editor.setModified(false);
    const std::string text = editor.text().toStdString();
    const Setting rule{.limits = {field < 2 ? -limits::coordinate : 1e-3, limits::coordinate}};
    const std::optional<double> number = parse_value(rule, text);
    if (!number) {
        Q_EMIT refused(editor.accessibleName() + ' ' + to_qt(refusal(rule, text)));
        return;
    }
    auto values = values_;
    values.at(field) = *number;
    const Vec2 corner{values[0], values[1]};
    Q_EMIT edited({corner, corner + Vec2{values[2], values[3]}});
}

}  // namespace throng::ui
