#pragma once

#include "export/export_dialog.hpp"
#include "painting/figure_painter.hpp"
#include "sweep/figure.hpp"

namespace throng::ui {

/// The titles, limits and scales of a figure.
class FigureDialog : public ExportDialog {
    Q_OBJECT

protected:
    FigureDialog(QWidget& parent, const QString& title, Suggestion suggestion);

    void add_style_rows(bool has_colour_bar);
    /// Null while it is being worked out.
    void show_diagram(std::shared_ptr<const Diagram> diagram);
    const Diagram& diagram() const { return *diagram_; }
    bool is_writing() const { return diagram_ && job().busy(); }
    virtual std::string csv() const = 0;

    Drawing drawing() const override;
    JobBar::Work writer(const std::filesystem::path& path) const override;
    void copy() const override;

private:
    struct AxisFields {
        QLineEdit* title = nullptr;
        NumberField* low = nullptr;
        NumberField* high = nullptr;
        QCheckBox* logarithmic = nullptr;

        AxisStyle style() const;
    };

    AxisFields add_axis_rows(const QString& name, const QString& label);

    std::shared_ptr<const Diagram> diagram_;
    QLineEdit* title_ = nullptr;
    AxisFields across_;
    AxisFields up_;
    std::optional<AxisFields> colour_;
    QCheckBox* marks_ = nullptr;
    QCheckBox* legend_ = nullptr;
    /// What was last said of the titles' mathematics.
    mutable QString problem_;
};

/// Any of a model's charts, with every sample up to the saved step.
class ChartDialog : public FigureDialog {
    Q_OBJECT

public:
    ChartDialog(QWidget& parent, Suggestion suggestion, ExperimentFile experiment, Step until,
                ChartId chart);

private:
    Provenance provenance() const override;
    std::string csv() const override { return csv_of(diagram()); }
    void record();

    ExperimentFile experiment_;
    Step until_;
    QComboBox* chart_;
    NumberField* seeds_;
};

class SweepFigureDialog : public FigureDialog {
    Q_OBJECT

public:
    SweepFigureDialog(QWidget& parent, Suggestion suggestion, SweepResults results,
                      SweepFigure figure);

private:
    Provenance provenance() const override;
    std::string csv() const override { return results_->csv(); }
    JobBar::Work writer(const std::filesystem::path& path) const override;

    std::shared_ptr<const SweepResults> results_;
};

Drawing drawing_of(std::shared_ptr<const Diagram> diagram, FigureStyle style, const Sheet& sheet);
Provenance provenance_of(const SweepPlan& plan);

}  // namespace throng::ui
