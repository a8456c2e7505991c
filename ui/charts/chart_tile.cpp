#include "charts/chart_tile.hpp"

#include "charts/chart_view.hpp"
#include "strings.hpp"
#include "text/spelling.hpp"
#include "theme/style.hpp"

#include <QBoxLayout>
#include <QLabel>

namespace throng::ui {

ChartTile::ChartTile(Document& document, MetricId metric, const Appearance& appearance)
    : metric_(document.model().metrics[metric]),
      view_(new ChartView(document.model(), metric, appearance)),
      latest_(new QLabel) {
    view_->setObjectName(to_qt(metric_.key));
    auto* const title = new QLabel(translated(metric_.label));
    title->setProperty("role", "title");
    title->setToolTip(plain_tooltip(translated(metric_.help)));
    latest_->setProperty("role", "muted");
    latest_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    if (!metric_.reference.empty()) {
        const std::vector<Metric>& metrics = document.model().metrics;
        reference_note_ =
            "   ╌╌ " + translated(metrics[index_of(metric_.reference, metrics)].label);
    }
    QToolButton* const show_all = icon_button("fit", tr("Show the whole run"));
    QToolButton* const remove =
        icon_button("close", tr("Remove the chart of %1").arg(title->text()));
    show_all->hide();

    auto* const header = new QHBoxLayout;
    header->setContentsMargins(14, 2, 8, 0);
    header->setSpacing(8);
    header->addWidget(title);
    header->addWidget(latest_, 1);
    header->addWidget(show_all);
    header->addWidget(remove);
    auto* const column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(view_, 1);
    view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setMinimumHeight(8 * fontMetrics().height());

    connect(view_, &ChartView::zoomed, show_all, &QWidget::setVisible);
    connect(show_all, &QToolButton::clicked, view_, &ChartView::show_all);
    connect(remove, &QToolButton::clicked, this,
            [&document, metric] { document.set_charted(metric, false); });
}

void ChartTile::show_plot(std::shared_ptr<const Plot> plot) {
    view_->show_plot(std::move(plot));
    const Plot::Curve* const curve = view_->curve();
    QString text = curve != nullptr && !curve->points.empty()
                       ? with_unit(curve->points.back().y, metric_)
                       : "–";
    text += curve != nullptr && !curve->complete ? tr("   filling in the past…") : reference_note_;
    latest_->setText(text);
}

}  // namespace throng::ui
