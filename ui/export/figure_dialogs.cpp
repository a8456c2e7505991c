#include "export/figure_dialogs.hpp"

#include "export/clip.hpp"
#include "model/chart_catalogue.hpp"
#include "session/chart_replay.hpp"
#include "widgets/basic.hpp"
#include "widgets/number_field.hpp"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLabel>

namespace throng::ui {

FigureDialog::FigureDialog(QWidget& parent, const QString& title, Suggestion suggestion)
    : ExportDialog(parent, title, Subject::Chart,
                   {Format::Pdf, Format::Svg, Format::Png, Format::Csv}, std::move(suggestion)) {}

void FigureDialog::add_style_rows(bool has_colour_bar) {
    title_ = named<QLineEdit>("title", tr("Title"));
    title_->setPlaceholderText(tr("none; TeX goes in $…$"));
    add_row(tr("Title"), {title_});
    across_ = add_axis_rows("x", tr("X axis"));
    up_ = add_axis_rows("y", tr("Y axis"));
    if (has_colour_bar) colour_ = add_axis_rows("colour", tr("Colour bar"));
    marks_ = tick_box("marks", tr("Mark events"), true);
    legend_ = tick_box("legend", tr("Legend"), true);
    add_row({}, {marks_, legend_});
}

FigureDialog::AxisFields FigureDialog::add_axis_rows(const QString& name, const QString& label) {
    const AxisFields fields{
        named<QLineEdit>(name + "_title", tr("%1 title").arg(label)),
        new NumberField(name + "_low", tr("%1 start").arg(label), AxisStyle::limits),
        new NumberField(name + "_high", tr("%1 end").arg(label), AxisStyle::limits),
        named<QCheckBox>(name + "_log", tr("%1 logarithmic").arg(label))};
    fields.logarithmic->setText(tr("Log"));
    for (NumberField* end : {fields.low, fields.high}) end->setPlaceholderText(tr("auto"));
    add_row(label, {fields.title});
    add_row({}, {fields.low, new QLabel(tr("to")), fields.high, fields.logarithmic});
    return fields;
}

AxisStyle FigureDialog::AxisFields::style() const {
    return {title->text().toStdString(), low->value_if_given(), high->value_if_given(),
            logarithmic->isChecked()};
}

void FigureDialog::show_diagram(std::shared_ptr<const Diagram> diagram) {
    diagram_ = std::move(diagram);
    refresh();
    if (!diagram_) return;
    if (!across_.title->isModified()) across_.title->setText(translated(diagram_->across.title));
    if (!up_.title->isModified()) up_.title->setText(translated(diagram_->up.title));
    if (const auto& map = diagram_->heat_map; map && colour_ && !colour_->title->isModified())
        colour_->title->setText(translated(map->colour.title));
    for (const auto& [box, axis] : {std::pair(across_.logarithmic, &diagram_->across),
                                    std::pair(up_.logarithmic, &diagram_->up)}) {
        if (axis->is_logarithmic || !box->isEnabled()) box->setChecked(axis->is_logarithmic);
        box->setEnabled(!axis->is_logarithmic);
    }
    marks_->setEnabled(!diagram_->marks.empty());
}

Drawing FigureDialog::drawing() const {
    if (!diagram_) return {};
    const FigureStyle style{title_->text(),      across_.style(),
                            up_.style(),         colour_ ? colour_->style() : AxisStyle(),
                            marks_->isChecked(), legend_->isChecked()};
    const QString problem = problem_in(style);
    if (std::exchange(problem_, problem) != problem && !job().busy()) job().complain(problem);
    return drawing_of(diagram_, style, sheet());
}

JobBar::Work FigureDialog::writer(const std::filesystem::path& path) const {
    if (format() != Format::Csv) return ExportDialog::writer(path);
    return [path, bytes = QByteArray::fromStdString(csv())](const Progress& /*progress*/) {
        write_bytes(path, bytes);
    };
}

void FigureDialog::copy() const {
    if (format() == Format::Csv) {
        QGuiApplication::clipboard()->setText(to_qt(csv()));
    } else {
        ExportDialog::copy();
    }
}

ChartDialog::ChartDialog(QWidget& parent, Suggestion suggestion, ExperimentFile experiment,
                         Step until, ChartId chart)
    : FigureDialog(parent, tr("Export Chart"), std::move(suggestion)),
      experiment_(std::move(experiment)),
      until_(until),
      chart_(named<QComboBox>("chart", tr("Chart"))),
      seeds_(new NumberField("seeds", tr("Seeds"), {1, most_seeds}, Kind::Whole)) {
    for (const Chart& declared : all_charts(experiment_.model()))
        chart_->addItem(translated(declared.label));
    chart_->setCurrentIndex(static_cast<int>(chart));
    chart_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    chart_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    seeds_->set_value(1);
    add_row(tr("Chart"), {chart_});
    add_row(tr("Seeds"), {seeds_, plain_label(StyleRole::Muted, tr("more give a band"))});
    add_style_rows(false);

    connect(chart_, &QComboBox::currentIndexChanged, this, &ChartDialog::record);
    connect(seeds_, &QLineEdit::textChanged, this, &ChartDialog::record);
    // A new replay would take the place of the export.
    connect(&job(), &JobBar::busy_changed, this, [this] {
        chart_->setEnabled(!is_writing());
        seeds_->setEnabled(!is_writing());
    });
    record();
}

void ChartDialog::record() {
    show_diagram(nullptr);
    job().abandon();
    try {
        auto diagram = std::make_shared<Diagram>();
        const auto work = [diagram, experiment = experiment_, chart = chart_->currentIndex(),
                           until = until_,
                           seeds = static_cast<int>(seeds_->value())](const Progress& progress) {
            *diagram = record_diagram(experiment, chart, until, seeds, progress);
        };
        job().start(tr("Replaying for every sample"), work,
                    [this, diagram] { show_diagram(diagram); });
    } catch (const InputError& error) {
        job().complain(to_qt(error.what()));
    }
}

Provenance ChartDialog::provenance() const {
    return provenance_of(experiment_.script.start, until_);
}

SweepFigureDialog::SweepFigureDialog(QWidget& parent, Suggestion suggestion, SweepResults results,
                                     SweepFigure figure)
    : FigureDialog(parent, tr("Export Sweep"), std::move(suggestion)),
      results_(std::make_shared<SweepResults>(std::move(results))) {
    auto diagram = std::make_shared<Diagram>(diagram_of(*results_, figure));
    add_style_rows(has_colour_bar(*diagram));
    show_diagram(std::move(diagram));
}

Provenance SweepFigureDialog::provenance() const {
    return provenance_of(results_->plan());
}

JobBar::Work SweepFigureDialog::writer(const std::filesystem::path& path) const {
    if (format() != Format::Csv) return FigureDialog::writer(path);
    return [path, results = results_](const Progress& /*progress*/) { results->write(path); };
}

Drawing drawing_of(std::shared_ptr<const Diagram> diagram, FigureStyle style, const Sheet& sheet) {
    return [diagram = std::move(diagram), style = std::move(style), theme = sheet.theme](
               QPainter& painter, QSizeF size) {
        paint_figure(painter, {{}, size}, *diagram, style, *theme);
    };
}

Provenance provenance_of(const SweepPlan& plan) {
    return provenance_of(plan.experiment().script.start,
                         plan.batch_of(plan.experiment().script).steps);
}

}  // namespace throng::ui
