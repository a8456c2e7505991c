#pragma once

#include "experiment/sweep.hpp"

#include <QWidget>

#include <array>

class QComboBox;
class QLineEdit;

namespace throng::ui {

class NumberField;

/// The set-up of a sweep of one or two parameters.
class SweepForm : public QWidget {
    Q_OBJECT

public:
    SweepForm();

    /// With no sweep, it suggests one. Of more than two parameters, it shows the first two.
    void show_sweep(const SharedModel& shared, const std::optional<Sweep>& sweep, MetricId charted);
    /// Throws InputError if the form is at fault.
    Sweep sweep() const;
    MetricId chosen_metric() const;

Q_SIGNALS:
    /// At every keystroke, and when an edit is complete.
    void edited();
    void entered();

private:
    struct AxisFields {
        QComboBox* parameter = nullptr;
        QLineEdit* values = nullptr;
    };

    void suggest_values(const AxisFields& fields) const;

    SharedModel model_;
    std::array<AxisFields, 2> axes_;
    NumberField* repeats_;
    NumberField* seconds_;
    NumberField* average_last_;
    QComboBox* metric_;
};

}  // namespace throng::ui
