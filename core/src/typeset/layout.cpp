// After The TeXbook's appendix G, with the lengths of a sans-serif text font.

#include "typeset/layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace throng::tex {
namespace {

// In ems.
constexpr double axis_height = 0.3;
constexpr double rule_thickness = 0.06;
constexpr double thin_space = 3.0 / 18;
constexpr double medium_space = 4.0 / 18;
constexpr double thick_space = 5.0 / 18;

Class class_on_left(const Atom& atom) {
    return std::holds_alternative<Fenced>(atom.nucleus) ? Class::Open : atom.kind;
}

/// A sign with nothing to work on at one side, as in -x, is no binary operator.
std::vector<Class> classes_of(const Formula& atoms) {
    std::vector<Class> classes;
    std::optional<Class> before;
    for (const Atom& atom : atoms) {
        const bool has_operands =
            (before == Class::Ordinary || before == Class::Close) && &atom != &atoms.back();
        classes.push_back(atom.kind == Class::Binary && !has_operands ? Class::Ordinary
                                                                      : class_on_left(atom));
        if (std::holds_alternative<Space>(atom.nucleus)) continue;
        before = std::holds_alternative<Fenced>(atom.nucleus) ? Class::Close : classes.back();
    }
    return classes;
}

/// A product is not broken, since it would then read as a factor of all that went before.
bool parts_terms(const Atom& atom, Class kind) {
    const auto* const symbol = std::get_if<Symbol>(&atom.nucleus);
    return kind == Class::Relation ||
           (kind == Class::Binary && symbol != nullptr &&
            std::string_view("+−±∓").find(symbol->text) != std::string_view::npos);
}

double space_between(Class left, Class right, Style style) {
    using enum Class;
    if ((left == Operator && (right == Ordinary || right == Operator)) ||
        (right == Operator && (left == Ordinary || left == Close)))
        return thin_space;
    if (style >= Style::Script || left == Open || right == Close || right == Punctuation) return 0;
    if (left == Punctuation) return thin_space;
    if ((left == Relation) != (right == Relation)) return thick_space;
    return left == Binary || right == Binary ? medium_space : 0;
}

class Setter {
public:
    Setter(Measure measure, Style style)
        : measure_(measure),
          style_(style),
          em_(std::array{1.0, 1.0, 0.72, 0.58}.at(static_cast<std::size_t>(style))) {}

    std::vector<Box> pieces(const Formula& atoms) const {
        const std::vector<Class> classes = classes_of(atoms);
        std::vector<Box> all(1);
        std::optional<Class> before;
        int open_brackets = 0;
        bool is_between_bars = false;
        for (std::size_t index = 0; index < atoms.size(); ++index) {
            const Atom& atom = atoms[index];
            const Class kind = classes[index];
            const bool is_fenced = std::holds_alternative<Fenced>(atom.nucleus);
            if (const auto* const space = std::get_if<Space>(&atom.nucleus);
                space != nullptr && atom.subscript.empty() && atom.superscript.empty()) {
                all.back().width += space->ems * em_;
                continue;
            }
            if (before) all.back().width += space_between(*before, kind, style_) * em_;
            // A display goes on with the sign, and a line of text after it.
            const std::size_t sign = style_ == Style::Display ? index : index - 1;
            if (before && before != kind && open_brackets == 0 && !is_between_bars &&
                parts_terms(atoms[sign], classes[sign]))
                all.emplace_back();
            all.back().append(with_scripts(atom));

            const auto* const symbol = std::get_if<Symbol>(&atom.nucleus);
            if (symbol != nullptr && kind == Class::Ordinary &&
                (symbol->text == "|" || symbol->text == "‖"))
                is_between_bars = !is_between_bars;
            if (kind == Class::Open && !is_fenced) ++open_brackets;
            if (kind == Class::Close && open_brackets > 0) --open_brackets;
            before = is_fenced ? Class::Close : kind;
        }
        return all;
    }

    Box operator()(const Symbol& symbol) const {
        const Extent extent = measure_(symbol.text, symbol.face);
        return {extent.advance * em_,
                extent.height * em_,
                extent.depth * em_,
                extent.overhang * em_,
                {{symbol.text, symbol.face, {}, {em_, em_}}}};
    }

    Box operator()(const LargeSymbol& symbol) const {
        if (symbol.height) return bracket(symbol.text, *symbol.height * em_);
        const Extent extent = measure_(symbol.text, Face::Upright);
        const bool is_slender = extent.advance < 0.6 * (extent.height + extent.depth);
        const double in_display = is_slender ? 1.9 : 1.45;
        const double height = (style_ == Style::Display ? in_display : 1.05) * em_;
        const double scale = height / std::max(extent.height + extent.depth, 0.1);
        return on_axis(symbol.text, {is_slender ? std::sqrt(scale * em_) : scale, scale});
    }

    Box operator()(const Space& space) const { return {.width = space.ems * em_}; }

    Box operator()(const Group& group) const {
        return in(group.style.value_or(style_)).row(group.body);
    }

    Box operator()(const Fraction& fraction) const {
        const Setter parts = in(static_cast<Style>(std::min(static_cast<int>(style_) + 1, 3)));
        Box above = parts.row(fraction.numerator);
        Box below = parts.row(fraction.denominator);
        const bool is_display = style_ == Style::Display;
        const double axis = axis_height * em_;
        const double gap = (is_display ? 0.17 : 0.1) * em_;
        const double side = 0.1 * em_;
        Box box{.width = std::max(above.width, below.width) + 3 * side};
        const double up = std::max((is_display ? 0.66 : 0.42) * em_, axis + gap + above.depth);
        const double down = std::max((is_display ? 0.66 : 0.34) * em_, below.height + gap - axis);
        centre(box, std::move(above), up);
        centre(box, std::move(below), -down);
        if (fraction.has_rule) box.draw({{{side, axis}, {box.width - side, axis}}, rule()});
        return box;
    }

    Box operator()(const Radical& radical) const {
        Box inside = row(radical.radicand);
        Box index = in(Style::ScriptScript).row(radical.index);
        const double top = std::max(inside.height, 0.6 * em_) + 0.15 * em_;
        const double bottom = -std::max(inside.depth, 0.05 * em_);
        const double hook = bottom + std::min(0.45 * (top - bottom), 0.7 * em_);
        const double left = std::max(0.05 * em_, index.width - 0.25 * em_);
        const double sign = left + 0.55 * em_ + 0.06 * (top - bottom);
        const double right = sign + inside.width + inside.italic_correction + 0.12 * em_;
        Box box{.width = right + 0.08 * em_};
        box.put(std::move(inside), {sign + 0.06 * em_, 0});
        box.put(std::move(index), {0, hook + 0.15 * em_});
        box.draw({{{left, hook - 0.06 * em_},
                   {left + 0.12 * em_, hook},
                   {left + 0.3 * em_, bottom},
                   {sign, top},
                   {right, top}},
                  rule()});
        return box;
    }

    Box operator()(const Accented& accented) const {
        using enum Accented::Accent;
        Box box = row(accented.base);
        const double gap = 0.13 * em_;
        if (accented.accent == Frame) return framed(std::move(box), 2 * gap);
        // Over a slanted letter it goes a little to the right.
        const bool leans = box.letters.size() == 1 && (box.letters[0].face == Face::Italic ||
                                                       box.letters[0].face == Face::BoldItalic);
        const double middle = box.width / 2 + (leans ? 0.16 * box.height : 0);
        const double half = std::max(0.17 * em_, box.width / 2 - 0.12 * em_);
        const double y = box.height + gap;
        const double left = middle - half;
        const double right = middle + half;
        const auto line = [&](std::vector<Vec2> points) { box.draw({std::move(points), rule()}); };
        const auto dot = [&](double x) {
            box.draw({{{x, y + rule() / 2}, {x, y + rule() / 2}}, 2.2 * rule()});
        };
        switch (accented.accent) {
            case Hat: line({{left, y}, {middle, y + gap}, {right, y}}); break;
            case Tilde: line(wave(left, right, y + gap / 2, gap / 3)); break;
            case Bar: line({{left - gap / 2, y}, {right + gap / 2, y}}); break;
            case Arrow:
                line({{left, y + gap / 2}, {right + gap / 2, y + gap / 2}});
                line({{right - gap / 2, y + 1.2 * gap},
                      {right + gap / 2, y + gap / 2},
                      {right - gap / 2, y - 0.2 * gap}});
                break;
            case Dot: dot(middle); break;
            case TwoDots:
                dot(middle - gap);
                dot(middle + gap);
                break;
            case Underline:
                line({{gap / 2, -box.depth - gap}, {box.width - gap / 2, -box.depth - gap}});
                break;
            case Slash: line({{left, -std::max(box.depth, 0.0)}, {right, y}}); break;
            case Frame: break;
        }
        return box;
    }

    Box operator()(const Fenced& fenced) const {
        Box body = row(fenced.body);
        const double axis = axis_height * em_;
        const double height = 2 * std::max(body.height - axis, body.depth + axis) + 0.08 * em_;
        Box box = bracket(fenced.open, height);
        box.append(std::move(body));
        box.append(bracket(fenced.close, height));
        return box;
    }

    Box operator()(const Table& table) const {
        const bool is_paired = table.columns == Table::Columns::Paired;
        std::vector<std::vector<Box>> rows;
        std::vector<double> widths;
        for (const std::vector<Formula>& cells : table.rows) {
            std::vector<Box>& boxes = rows.emplace_back();
            widths.resize(std::max(widths.size(), cells.size()));
            for (Formula cell : cells) {
                // So that a sign at its start is spaced as if the cell before were there.
                if (is_paired && boxes.size() % 2 == 1) cell.insert(cell.begin(), {Group()});
                boxes.push_back(row(cell));
                widths[boxes.size() - 1] = std::max(widths[boxes.size() - 1], boxes.back().width);
            }
        }
        Box stack;
        for (std::vector<Box>& boxes : rows) {
            const bool is_first = &boxes == rows.data();
            Box line = table_row(std::move(boxes), widths, table.columns);
            const double drop = is_first ? 0 : stack.depth + 0.25 * em_ + line.height;
            stack.put(std::move(line), {0, -drop});
        }
        if (rows.size() == 1) return stack;
        const double lift = axis_height * em_ - (stack.height - stack.depth) / 2;
        Box box;
        box.put(std::move(stack), {0, lift});
        return box;
    }

private:
    Setter in(Style style) const { return {measure_, style}; }
    double rule() const { return rule_thickness * std::sqrt(em_); }

    Box row(const Formula& atoms) const {
        Box box;
        for (Box& piece : pieces(atoms)) box.append(std::move(piece));
        return box;
    }

    Box table_row(std::vector<Box> cells, std::span<const double> widths,
                  Table::Columns columns) const {
        const bool is_paired = columns == Table::Columns::Paired;
        Box line{.height = 0.75 * em_, .depth = 0.22 * em_};
        double left = 0;
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const bool ends_flush = is_paired && column % 2 == 0;
            const double usual_share = columns == Table::Columns::Centred ? 0.5 : 0;
            const double share = ends_flush ? 1 : usual_share;
            const double indent = share * (widths[column] - cells[column].width);
            line.put(std::move(cells[column]), {left + indent, 0});
            line.width = left + widths[column];
            left = line.width + (ends_flush ? 0 : em_);
        }
        return line;
    }

    static void centre(Box& box, Box part, double y) {
        const double left = (box.width - part.width) / 2;
        box.put(std::move(part), {left, y});
        box.italic_correction = 0;
    }

    Box framed(Box inside, double margin) const {
        const double top = inside.height + margin;
        const double bottom = -inside.depth - margin;
        Box box{.width = inside.width + 3 * margin};
        const double left = margin / 2;
        const double right = box.width - left;
        centre(box, std::move(inside), 0);
        box.draw(
            {{{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}}, rule()});
        return box;
    }

    static std::vector<Vec2> wave(double left, double right, double y, double amplitude) {
        constexpr std::array heights{-0.6, 0.5, 1.0, 0.7, 0.0, -0.7, -1.0, -0.5, 0.6};
        std::vector<Vec2> points;
        points.reserve(heights.size());
        for (const double height : heights)
            points.push_back(
                {std::lerp(left, right, static_cast<double>(points.size()) / (heights.size() - 1)),
                 y + amplitude * height});
        return points;
    }

    Box on_axis(const std::string& text, Vec2 scale) const {
        const Extent extent = measure_(text, Face::Upright);
        const double lift = axis_height * em_ - (extent.height - extent.depth) * scale.y / 2;
        return {extent.advance * scale.x,
                extent.height * scale.y + lift,
                extent.depth * scale.y - lift,
                0,
                {{text, Face::Upright, {0, lift}, scale}}};
    }

    /// It is drawn out upwards far more than sideways, so that its line stays thin.
    Box bracket(const std::string& text, double height) const {
        if (text.empty()) return {.width = 0.1 * em_};
        const Extent extent = measure_(text, Face::Upright);
        const double growth = height / std::max(extent.height + extent.depth, 0.1) / em_;
        if (growth < 1.15) return (*this)(Symbol{text});
        return on_axis(text, {em_ * std::min(1.25, 0.9 + 0.1 * growth), em_ * growth});
    }

    Box with_scripts(const Atom& atom) const {
        Box box = std::visit(*this, atom.nucleus);
        if (atom.subscript.empty() && atom.superscript.empty()) return box;
        const Setter scripts = in(style_ < Style::Script ? Style::Script : Style::ScriptScript);
        Box above = scripts.row(atom.superscript);
        Box below = scripts.row(atom.subscript);
        if (atom.limits == Atom::Limits::Always ||
            (atom.limits == Atom::Limits::InDisplay && style_ == Style::Display)) {
            Box stack{.width = std::max({box.width, above.width, below.width})};
            const double up = box.height + 0.15 * em_ + above.depth;
            const double down = box.depth + 0.15 * em_ + below.height;
            centre(stack, std::move(box), 0);
            if (!atom.superscript.empty()) centre(stack, std::move(above), up);
            if (!atom.subscript.empty()) centre(stack, std::move(below), -down);
            return stack;
        }
        // Those of all single letters are level with each other.
        const bool is_letter = std::holds_alternative<Symbol>(atom.nucleus);
        const double up = std::max(
            {0.4 * em_, above.depth + 0.13 * em_, is_letter ? 0 : box.height - 0.38 * em_});
        double down = std::max(
            {0.17 * em_, below.height - 0.42 * em_, is_letter ? 0 : box.depth - 0.05 * em_});
        if (!atom.superscript.empty())
            down = std::max(down, below.height + 0.15 * em_ + above.depth - up);
        const double right = box.width;
        if (!atom.superscript.empty())
            box.put(std::move(above), {right + box.italic_correction, up});
        if (!atom.subscript.empty()) box.put(std::move(below), {right, -down});
        box.width += 0.05 * em_;
        box.italic_correction = 0;
        return box;
    }

    Measure measure_;
    Style style_;
    /// The size of the type, which is less in scripts.
    double em_;
};

}  // namespace

std::vector<Box> set_in_pieces(const Formula& formula, Style style, Measure measure) {
    return Setter(measure, style).pieces(formula);
}

}  // namespace throng::tex
