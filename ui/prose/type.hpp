#pragma once

#include "typeset/layout.hpp"
#include "typeset/prose.hpp"

#include <QFont>

#include <array>

class QPainter;

namespace throng::ui {

/// Sets mathematics in an ordinary text font, and draws it as text and lines.
class Type {
public:
    /// Its size does not matter.
    explicit Type(const QFont& font);

    /// Throws InputError if it is not valid TeX.
    std::vector<tex::Box> set(const Equation& equation) const;
    tex::Box set_words(const QString& words) const;
    /// In the pen's colour. `em` is the size of the type, in the painter's units.
    void paint(QPainter& painter, const tex::Box& box, QPointF baseline, double em) const;

private:
    tex::Extent measure(std::string_view text, tex::Face face) const;

    /// By face.
    std::array<QFont, 4> fonts_;
    tex::Face words_face_;
};

/// The size of a font on a device, by default the screen.
double em_of(const QFont& font, const QPaintDevice* device = nullptr);

/// A stretch of a Prose's text, and the equation that follows it, if any does.
struct Stretch {
    QString words;
    const Equation* equation = nullptr;
};
QList<Stretch> stretches_of(const QString& text, const Prose& prose);

}  // namespace throng::ui
