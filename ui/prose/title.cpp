#include "prose/title.hpp"

#include "base/input_error.hpp"
#include "common/strings.hpp"
#include "text/spelling.hpp"

namespace throng::ui {

Title::Title(const QString& text, const QFont& font, const QPaintDevice* device)
    : type_(font), em_(em_of(font, device)) {
    if (!text.contains('$')) return;
    const Prose prose = from_plain_text(text.toStdString());
    has_mathematics_ = to_qt(prose.text) != text;
    pieces_.emplace_back();
    const auto add_words = [this](const QString& words) {
        const QStringList all = words.split(' ');
        for (qsizetype index = 0; index < all.size(); ++index) {
            const bool is_last = index + 1 == all.size();
            pieces_.back().append(type_.set_words(is_last ? all[index] : all[index] + ' '));
            if (!is_last) pieces_.emplace_back();
        }
    };
    std::size_t unset = 0;
    for (const auto& [words, equation] : stretches_of(to_qt(prose.text), prose)) {
        add_words(words);
        if (equation == nullptr) continue;
        try {
            for (tex::Box& piece : type_.set(*equation)) pieces_.back().append(std::move(piece));
        } catch (const InputError& error) {
            problem_ = to_qt(excerpt(equation->typed) + ": " + error.what());
            add_words(to_qt(equation->typed));
            if (++unset == prose.equations.size()) has_mathematics_ = false;
        }
    }
}

std::vector<tex::Box> Title::lines(double width) const {
    std::vector<tex::Box> all;
    for (const tex::Box& piece : pieces_) {
        if (all.empty() || (all.back().width + piece.width) * em_ > width)
            all.push_back({.height = 0.93, .depth = 0.24});
        all.back().append(piece);
    }
    return all;
}

QSizeF Title::size(double width) const {
    QSizeF size(0, 0);
    for (const tex::Box& line : lines(width))
        size = {std::max(size.width(), line.width * em_),
                size.height() + (line.height + line.depth) * em_};
    return size;
}

void Title::paint(QPainter& painter, const QRectF& box, double share) const {
    double top = box.top();
    for (const tex::Box& line : lines(box.width())) {
        const double em = std::min(em_, box.width() / std::max(line.width, 1.0));
        type_.paint(painter, line,
                    {box.left() + share * (box.width() - line.width * em), top + line.height * em_},
                    em);
        top += (line.height + line.depth) * em_;
    }
}

}  // namespace throng::ui
