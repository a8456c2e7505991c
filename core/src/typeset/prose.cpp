#include "typeset/prose.hpp"

#include "text/spelling.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace throng {
namespace {

constexpr auto nowhere = std::string_view::npos;

/// The lead byte of a Greek letter counts, but not those of scripts that put no spaces round
/// emphasis.
bool is_operand(std::string_view character) {
    return !character.empty() && (is_letter(character[0]) || is_digit(character[0]) ||
                                  character[0] == '\xCE' || character[0] == '\xCF');
}

class Scanner {
public:
    explicit Scanner(std::string_view source) : source_(source) {}

    Prose markdown() && {
        while (at_ < source_.size()) {
            if (!take_indented_code() && !take_code() && !take_equation() &&
                !take_bracketed_equation() && !take_product() && !take_picture())
                copy(source_[at_] == '\\' ? 2 : 1);
        }
        return std::move(prose_);
    }

    Prose plain_text() && {
        while (at_ < source_.size()) {
            if (rest().starts_with("\\$")) {
                ++at_;
                copy(1);
            } else if (!take_equation()) {
                copy(1);
            }
        }
        return std::move(prose_);
    }

private:
    std::string_view rest() const { return source_.substr(at_); }
    char letter_at(std::size_t place) const {
        return place < source_.size() ? source_[place] : ' ';
    }

    void copy(std::size_t count) {
        const std::string_view piece = rest().substr(0, count);
        prose_.text += piece;
        at_ += piece.size();
    }

    /// Remembered, so that many openings with no end cost one search.
    std::size_t next(const std::string& wanted, std::size_t from) {
        const auto [found, is_new] = next_.try_emplace(wanted);
        if (is_new || found->second < from) found->second = source_.find(wanted, from);
        return found->second;
    }

    std::size_t run_length() const {
        return std::min(rest().size(), rest().find_first_not_of(source_[at_]));
    }

    /// In a list, an indented paragraph only goes on with its item.
    bool take_indented_code() {
        if (at_ > 0 && source_[at_ - 1] != '\n') return false;
        const std::string_view line = rest().substr(0, rest().find('\n'));
        const bool begins_block =
            std::exchange(may_begin_block_, trimmed(line).empty() || line.starts_with('#'));
        if (trimmed(line).empty()) return false;
        if (!line.starts_with("    ") && !line.starts_with('\t')) {
            const std::string_view mark = trimmed(line).substr(0, trimmed(line).find(' '));
            const bool is_item =
                mark == "-" || mark == "*" || mark == "+" ||
                (is_digit(mark[0]) && (mark.ends_with('.') || mark.ends_with(')')));
            is_in_list_ = is_item || (is_in_list_ && (!begins_block || line.starts_with(' ')));
            return false;
        }
        if (!begins_block || is_in_list_) return false;
        may_begin_block_ = true;
        copy(line.size());
        return true;
    }

    bool take_code() {
        if (source_[at_] != '`' && !rest().starts_with("~~~")) return false;
        const std::size_t length = run_length();
        const std::size_t end =
            next(std::string(std::min<std::size_t>(length, 3), source_[at_]), at_ + length);
        const bool is_closed = end != nowhere && (length >= 3 || end < next("\n\n", at_));
        copy(is_closed ? end + length - at_ : length);
        return true;
    }

    /// Prices are left alone: a formula has no space inside either sign, and no digit after it.
    bool take_equation() {
        if (rest().starts_with("$$")) return take_between("$$", "$$", true);
        if (source_[at_] != '$' || letter_at(at_ + 1) == ' ') return false;
        if (is_digit(letter_at(at_ - 1)) && letter_at(at_ + 1) == '\n') return false;
        std::size_t end = next("$", at_ + 1);
        while (end != nowhere && source_[end - 1] == '\\') end = next("$", end + 1);
        if (end == nowhere || source_[end - 1] == ' ' || source_[end - 1] == '\n' ||
            is_digit(letter_at(end + 1)))
            return false;
        return add_equation(1, end, 1, false);
    }

    bool take_bracketed_equation() {
        if (rest().starts_with("\\(")) return take_between("\\(", "\\)", false);
        if (rest().starts_with("\\[")) return take_between("\\[", "\\]", true);
        for (const std::string name :
             {"equation", "equation*", "align", "align*", "gather", "gather*"}) {
            if (source_[at_] != '\\' || !rest().starts_with("\\begin{" + name + '}')) continue;
            const std::string ending = "\\end{" + name + '}';
            const std::size_t end = next(ending, at_);
            return end != nowhere && add_equation(0, end + ending.size(), 0, true);
        }
        return false;
    }

    bool take_between(std::string_view opening, const std::string& ending, bool is_display) {
        const std::size_t end = next(ending, at_ + opening.size());
        return end != nowhere && add_equation(opening.size(), end, ending.size(), is_display);
    }

    bool add_equation(std::size_t opening, std::size_t end, std::size_t ending, bool is_display) {
        if (end > next("\n\n", at_)) return false;
        Equation equation{.typed = std::string(source_.substr(at_, end + ending - at_)),
                          .is_display = is_display};
        // In a quotation, each further line begins with its mark.
        for (std::size_t place = at_ + opening; place < end; ++place) {
            if (source_[place] != '>' || source_[place - 1] != '\n') equation.tex += source_[place];
        }
        ((prose_.text += Prose::opens) += std::to_string(prose_.equations.size())) += Prose::closes;
        prose_.equations.push_back(std::move(equation));
        at_ = end + ending;
        return true;
    }

    bool take_product() {
        if (source_[at_] != '*' && source_[at_] != '~') return false;
        const std::size_t length = run_length();
        std::size_t before = at_ - 1;
        while (before > 0 && continues_character(letter_at(before))) --before;
        const bool is_between_operands =
            at_ > 0 &&
            (is_operand(source_.substr(before)) || source_[before] == ')' ||
             source_[before] == ']') &&
            (is_operand(rest().substr(length)) || letter_at(at_ + length) == '(' ||
             letter_at(at_ + length) == '[');
        // But **K**uramoto closes what it has opened.
        const bool closes = source_[at_] == '*' && length == open_stars_ && length > 1;
        if (!is_between_operands || closes) {
            if (source_[at_] == '*') open_stars_ = closes ? 0 : length;
            copy(length);
            return true;
        }
        for (std::size_t count = 0; count < length; ++count) {
            prose_.text += '\\';
            copy(1);
        }
        return true;
    }

    bool take_picture() {
        if (!rest().starts_with("![")) return false;
        const std::size_t middle = next("]", at_);
        const std::size_t end =
            letter_at(middle + 1) == '(' && middle != nowhere ? next(")", middle) : nowhere;
        if (end != nowhere && end != last_picture_) {
            std::string_view name = trimmed(source_.substr(middle + 2, end - middle - 2));
            name = name.starts_with('<') ? name.substr(1, name.find('>') - 1)
                                         : name.substr(0, name.find(" \""));
            prose_.pictures.emplace_back(name);
            last_picture_ = end;
        }
        copy(2);
        // Qt drops a picture that has no description.
        if (letter_at(at_) == ']') prose_.text += "picture";
        return true;
    }

    std::string_view source_;
    std::size_t at_ = 0;
    std::size_t open_stars_ = 0;
    bool may_begin_block_ = true;
    bool is_in_list_ = false;
    std::size_t last_picture_ = nowhere;
    std::map<std::string, std::size_t> next_;
    Prose prose_;
};

}  // namespace

Prose from_markdown(std::string_view markdown) {
    return Scanner(markdown).markdown();
}

Prose from_plain_text(std::string_view text) {
    return Scanner(text).plain_text();
}

}  // namespace throng
