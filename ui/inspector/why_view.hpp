#pragma once

#include "document/document.hpp"
#include "theme/theme.hpp"

#include <QWidget>

namespace throng::ui {

/// The selected agent's Explanation: a sentence, its figures in the colours of their arrows, and a
/// diagram.
class WhyView : public QWidget {
    Q_OBJECT

public:
    WhyView(const Document& document, const Appearance& appearance);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void paint_row(QPainter& painter, const Explanation::Row& row, const QString& value,
                   const QRectF& box) const;

    const Document& document_;
    const Appearance& appearance_;
    std::optional<Explanation> why_;
    std::shared_ptr<const Plot> shown_with_;
};

}  // namespace throng::ui
