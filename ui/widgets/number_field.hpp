#pragma once

#include "base/input_error.hpp"
#include "common/strings.hpp"
#include "model/setting.hpp"
#include "text/numbers.hpp"

#include <QLineEdit>

namespace throng::ui {

/// A field of a form, for a number that is read as a file's would be.
class NumberField : public QLineEdit {
public:
    NumberField(const QString& name, const QString& label, Range limits, Kind kind = Kind::Real)
        : rule_{.limits = limits, .kind = kind} {
        setObjectName(name);
        setAccessibleName(label);
        setToolTip(plain_tooltip(label + ": " + to_qt(allowed_values(rule_))));
        setAlignment(Qt::AlignRight);
        setMinimumWidth(3 * fontMetrics().height());
    }

    QSize sizeHint() const override {
        return {4 * fontMetrics().height(), QLineEdit::sizeHint().height()};
    }

    void set_value(double value) { setText(to_qt(exact(value))); }

    /// Throws InputError, naming the field, unless what is typed is allowed.
    double value() const {
        const std::string typed = text().toStdString();
        if (const auto number = parse_value(rule_, typed)) return *number;
        throw InputError(Cause::BadValue,
                         accessibleName().toStdString() + ' ' + refusal(rule_, typed) + '.');
    }

    std::optional<double> value_if_given() const {
        return text().trimmed().isEmpty() ? std::nullopt : std::optional(value());
    }

private:
    Setting rule_;
};

}  // namespace throng::ui
