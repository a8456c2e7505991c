#pragma once

#include "prose/type.hpp"

namespace throng::ui {

/// Plain text that may have mathematics between dollar signs. What cannot be set stays as typed.
class Title {
public:
    Title(const QString& text, const QFont& font, const QPaintDevice* device = nullptr);

    /// If not, it is better drawn as any other text.
    bool has_mathematics() const { return has_mathematics_; }
    /// Why some of it stays as typed; empty if none does.
    const QString& problem() const { return problem_; }
    /// In as many lines as it needs.
    QSizeF size(double width) const;
    /// From the top. `share` of each line's spare width goes to its left.
    void paint(QPainter& painter, const QRectF& box, double share) const;

private:
    std::vector<tex::Box> lines(double width) const;

    Type type_;
    double em_;
    /// A line may break between any two.
    std::vector<tex::Box> pieces_;
    bool has_mathematics_ = false;
    QString problem_;
};

}  // namespace throng::ui
