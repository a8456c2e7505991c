#pragma once

#include "sweep/figure.hpp"

#include <QWidget>

#include <array>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;

namespace throng::ui {

class NumberField;

/// The set-up of a sweep that a figure can show.
class SweepForm : public QWidget {
    Q_OBJECT

public:
    SweepForm();

    /// With no sweep, it suggests one. Of one that `fits` not, it shows the first parameters.
    void show_sweep(const SharedModel& shared, const std::optional<Sweep>& sweep, MetricId charted,
                    Clock clock);
    static bool fits(const Sweep& sweep);
    /// Throws InputError if the form is at fault.
    Sweep sweep() const;
    SweepFigure figure() const;
    /// Ticks "until settled", or doubles its limit.
    void allow_longer();

Q_SIGNALS:
    /// At every keystroke, and when an edit is complete.
    void edited();
    void entered();

private:
    static constexpr std::size_t most_axes = 4;

    struct AxisFields {
        /// Whether it is crossed with those above, or moves with the last of them. Null in the
        /// first.
        QComboBox* joint = nullptr;
        QComboBox* parameter = nullptr;
        QLineEdit* values = nullptr;
    };

    void add_axis_rows(std::size_t index);
    void suggest_values(const AxisFields& fields) const;
    /// Hides the rows, and disables the fields, that have nothing to say.
    void show_what_applies();

    SharedModel model_;
    QFormLayout* form_;
    std::array<AxisFields, most_axes> axes_;
    NumberField* repeats_;
    QComboBox* continuation_;
    NumberField* length_;
    QComboBox* length_unit_;
    NumberField* average_last_;
    QCheckBox* statistics_;
    QCheckBox* until_settled_;
    NumberField* limit_;
    QComboBox* metric_;
    QComboBox* statistic_;
    QCheckBox* curves_;
};

}  // namespace throng::ui
