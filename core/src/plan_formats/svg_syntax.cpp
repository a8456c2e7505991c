#include "plan_formats/svg_syntax.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <array>
#include <charconv>
#include <memory>

namespace throng::plans::svg {
namespace {

[[noreturn]] void refuse_more_pieces() {
    throw InputError(Cause::OverLimit,
                     "the limit is " + grouped(limits::drawn_pieces) + " lines and curves");
}

/// Numbers need nothing between them where none is needed: "1-2.5.5" is three.
class Scanner {
public:
    explicit Scanner(std::string_view text) : rest_(text) { skip(); }

    bool at_end() const { return rest_.empty(); }
    bool at_number() const {
        return !at_end() && !is_letter(rest_.front()) && rest_.front() != ')';
    }
    std::string_view rest() const { return rest_; }

    char take_letter() {
        if (at_end()) fail("more");
        const char letter = rest_.front();
        drop(1);
        return letter;
    }
    std::string_view take_until(char end) {
        const std::size_t at = rest_.find(end);
        if (at == std::string_view::npos) fail("a name and a bracket");
        const std::string_view word = trimmed(rest_.substr(0, at));
        drop(at + 1);
        return word;
    }
    double number() {
        if (++count_ > 6 * limits::drawn_pieces) refuse_more_pieces();
        if (rest_.starts_with('+')) rest_.remove_prefix(1);
        double value = 0;
        const auto [stop, error] =
            std::from_chars(std::to_address(rest_.begin()), std::to_address(rest_.end()), value);
        if (error != std::errc() || !std::isfinite(value)) fail("a number");
        drop(stop - rest_.data());
        return value;
    }
    Vec2 point() {
        const double x = number();
        return {x, number()};
    }
    std::vector<double> numbers() {
        std::vector<double> all;
        while (at_number()) all.push_back(number());
        return all;
    }
    bool flag() {
        if (!rest_.starts_with('0') && !rest_.starts_with('1')) fail("0 or 1");
        return take_letter() == '1';
    }

    [[noreturn]] void fail(const std::string& wanted) const {
        throw InputError(Cause::Malformed,
                         "there should be " + wanted + ", but " +
                             (at_end() ? "it ends" : "there is " + in_quotes(rest_)));
    }

private:
    void skip() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n,"), rest_.size()));
    }
    void drop(std::size_t count) {
        rest_.remove_prefix(count);
        skip();
    }

    std::string_view rest_;
    std::size_t count_ = 0;
};

Affine transform_called(std::string_view name, std::vector<double> n) {
    const std::size_t count = n.size();
    n.resize(std::max<std::size_t>(count, 6));
    const Vec2 slant = direction_at(n[0] / 360);
    if (name == "matrix" && count == 6) return {{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
    if (name == "translate") return Affine::shift({n[0], n[1]});
    if (name == "scale") return Affine::scale({n[0], count > 1 ? n[1] : n[0]});
    if (name == "rotate")
        return Affine::shift({n[1], n[2]}) * Affine::turn(n[0]) * Affine::shift({-n[1], -n[2]});
    if (name == "skewX") return {.y = {slant.y / slant.x, 1}};
    if (name == "skewY") return {.x = {1, slant.y / slant.x}};
    throw InputError(Cause::Malformed, "there is no transform " + in_quotes(name) + " of " +
                                           std::to_string(count) + " numbers");
}

class PathReader {
public:
    explicit PathReader(std::string_view text) : scanner_(text) {}

    std::vector<Stroke> read() {
        while (!scanner_.at_end()) {
            const Scanner before = scanner_;
            const char letter = scanner_.take_letter();
            is_relative_ = letter >= 'a';
            char command = static_cast<char>(is_relative_ ? letter - 'a' + 'A' : letter);
            if (std::string_view(strokes_.empty() ? "M" : "MZLHVCSQTA").find(command) ==
                std::string_view::npos)
                before.fail("a command of a path");
            do {
                follow(command);
                last_ = command;
                if (command == 'M') command = 'L';
            } while (command != 'Z' && scanner_.at_number());
        }
        return std::move(strokes_);
    }

private:
    Vec2 here() const { return strokes_.empty() ? Vec2{} : strokes_.back().end(); }
    Vec2 base() const { return is_relative_ ? here() : Vec2{}; }
    Vec2 point() { return base() + scanner_.point(); }
    /// The last handle, mirrored, if the last command was one of these two.
    Vec2 mirrored(char plain, char smooth) const {
        return last_ == plain || last_ == smooth ? here() * 2 - handle_ : here();
    }

    void follow(char command) {
        if (++pieces_ > limits::drawn_pieces) refuse_more_pieces();
        if (command == 'M') {
            strokes_.emplace_back(point());
            return;
        }
        if (last_ == 'Z') strokes_.emplace_back(here());
        Stroke& stroke = strokes_.back();
        switch (command) {
            case 'Z': stroke.close(); break;
            case 'L': stroke.line_to(point()); break;
            case 'H': stroke.line_to({base().x + scanner_.number(), here().y}); break;
            case 'V': stroke.line_to({here().x, base().y + scanner_.number()}); break;
            case 'A': arc(stroke); break;
            case 'C':
            case 'S': {
                const Vec2 first = command == 'C' ? point() : mirrored('C', 'S');
                handle_ = point();
                stroke.curve_to(first, handle_, point());
                break;
            }
            default: {
                handle_ = command == 'Q' ? point() : mirrored('Q', 'T');
                const Vec2 to = point();
                stroke.curve_to((here() + handle_ * 2) / 3, (to + handle_ * 2) / 3, to);
            }
        }
    }

    /// In axes that make the ellipse a unit circle, it is an arc on a chord.
    void arc(Stroke& stroke) {
        const Vec2 radii = scanner_.point();
        const double tilt = scanner_.number();
        const bool is_large = scanner_.flag();
        const double sense = scanner_.flag() ? 1 : -1;
        const Vec2 to = point();
        const Vec2 size{std::abs(radii.x), std::abs(radii.y)};
        const Vec2 half =
            (Affine::scale({1 / size.x, 1 / size.y}) * Affine::turn(-tilt))((to - here()) / 2);
        if (!std::isnormal(length(half))) {
            stroke.line_to(to);
            return;
        }
        // One that is too small to reach grows until it does.
        const double radius = std::max(1.0, length(half));
        const double rise = std::sqrt(std::max(0.0, 1 - dot(half, half)));
        const Vec2 outward = -half - left_of(unit(half)) * (rise * (is_large ? -sense : sense));
        const Affine axes = Affine::turn(tilt) * Affine::scale(size * radius);
        const double small = 2 * turns_of({rise, length(half)});
        stroke.arc_to(Affine::shift(here() - axes(unit(outward))) * axes, turns_of(outward),
                      sense * (is_large ? 1 - small : small), to);
    }

    Scanner scanner_;
    std::vector<Stroke> strokes_;
    bool is_relative_ = false;
    char last_ = 0;
    Vec2 handle_;
    std::size_t pieces_ = 0;
};

}  // namespace

std::vector<double> parse_numbers(std::string_view text) {
    Scanner scanner(text);
    std::vector<double> numbers = scanner.numbers();
    if (!scanner.at_end()) scanner.fail("a number");
    return numbers;
}

Affine parse_transform(std::string_view text) {
    Affine whole;
    for (Scanner scanner(trimmed(text) == "none" ? "" : text); !scanner.at_end();) {
        const std::string_view name = scanner.take_until('(');
        whole = whole * transform_called(name, scanner.numbers());
        if (!scanner.rest().starts_with(')')) scanner.fail("a closing bracket");
        scanner.take_letter();
    }
    return whole;
}

std::vector<Stroke> parse_path(std::string_view text) {
    return PathReader(text).read();
}

std::optional<Length> parse_length(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, double>, 5> to_an_inch{
        {{"mm", 25.4}, {"cm", 2.54}, {"in", 1}, {"pt", 72}, {"pc", 6}}};
    if (trimmed(text) == "auto") return std::nullopt;
    Scanner scanner(text);
    const double number = scanner.number();
    const std::string unit = lower_case(trimmed(scanner.rest()));
    if (unit.empty() || unit == "px") return Length{number};
    for (const auto& [name, count] : to_an_inch) {
        if (unit == name) return Length{number * 96 / count, true};
    }
    if (unit == "%") return Length{.share = number / 100};
    if (unit != "em" && unit != "ex") scanner.fail("a unit of SVG's");
    return std::nullopt;
}

}  // namespace throng::plans::svg
