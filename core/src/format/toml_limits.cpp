#include "format/toml_limits.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <utility>

namespace throng {
namespace {

/// The `agents` of `pages.experiment."Agents"`.
std::string last_part(std::string_view key) {
    key = trimmed(key.substr(key.find_last_of(".[") + 1));
    if (key.size() > 1 && (key.front() == '"' || key.front() == '\''))
        key = key.substr(1, key.size() - 2);
    return canonical(key);
}

/// Follows the brackets and keys, and no more of the syntax.
class LimitScanner {
public:
    LimitScanner(std::string_view text, const std::string& source) : text_(text), source_(source) {}

    void scan() {
        while (at_ < text_.size()) {
            const char letter = text_[at_];
            if (letter == '"' || letter == '\'') {
                pass_string();
            } else if (letter == '#') {
                at_ = text_.find('\n', at_);
            } else {
                take(letter);
                ++at_;
            }
        }
    }

private:
    void pass_string() {
        const std::size_t end = end_of_string(text_, at_);
        if (key_ == "walkable" || key_ == "obstacles" || key_ == "exits") {
            points_ += std::ranges::count(text_.substr(at_, end - at_), ',');
            // Repeated points do not count, so the reader of shapes decides all but the plainest
            // cases.
            if (points_ > 4 * limits::wall_vertices)
                fail("the limit of " + grouped(limits::wall_vertices) + " vertices is passed");
        }
        at_ = end;
    }

    void take(char letter) {
        switch (letter) {
            case '[':
            case '{': open(); break;
            case ']':
            case '}': close(); break;
            case '.': ++dots_; break;
            case ',': dots_ = 0; break;
            case '=':
                if (depth_ == 0 && key_.empty()) key_ = last_part(line_so_far());
                dots_ = 0;
                break;
            case '\n':
                if (depth_ == 0) {
                    key_.clear();
                    items_ = points_ = 0;
                }
                line_start_ = at_ + 1;
                dots_ = 0;
                break;
            default: return;
        }
        // toml++ recurses for every bracket, and for every dot in a key.
        if (depth_ + dots_ > limits::nesting)
            fail("nesting is over the limit of " + std::to_string(limits::nesting) + " deep");
    }

    void open() {
        if (++depth_ != 2) return;
        ++items_;
        if (items_ > limits::listed_agents && key_ == "agents") fail(too_many_agents());
        if (items_ > limits::edges && key_ == "edges") fail(too_many_edges());
    }

    void close() {
        const bool ends_heading = depth_ == 2 && key_.empty();
        depth_ = std::max(0, depth_ - 1);
        if (!ends_heading) return;
        const std::string name = last_part(line_so_far());
        // Each page, variant and inner experiment may list agents of its own.
        if (name == "pages" || name == "variants") agent_headings_ = 0;
        if (name != "agents") return;
        if (std::exchange(agents_heading_, line_so_far()) != line_so_far()) agent_headings_ = 0;
        if (++agent_headings_ > limits::listed_agents) fail(too_many_agents());
    }

    /// Only its end, which is all that a key of interest needs.
    std::string_view line_so_far() const {
        const std::size_t length = std::min<std::size_t>(at_ - line_start_, 80);
        return text_.substr(at_ - length, length);
    }

    [[noreturn]] void fail(const std::string& problem) const {
        const auto line = std::ranges::count(text_.substr(0, at_), '\n') + 1;
        throw InputError(Cause::OverLimit, problem, {source_, static_cast<std::size_t>(line)});
    }

    std::string_view text_;
    const std::string& source_;
    std::size_t at_ = 0;
    std::size_t line_start_ = 0;
    int depth_ = 0;
    int dots_ = 0;
    /// Whose value is being passed, and how many lists or tables, and points in text, that has held
    /// so far.
    std::string key_;
    std::size_t items_ = 0;
    std::size_t points_ = 0;
    /// The latest heading of an agent, and how many like it there have been in a row.
    std::string_view agents_heading_;
    std::size_t agent_headings_ = 0;
};

}  // namespace

std::size_t end_of_string(std::string_view text, std::size_t start) {
    const char quote = text[start];
    const bool multiline = text.substr(start, 3) == std::string(3, quote);
    const std::string_view closer = text.substr(start, multiline ? 3 : 1);
    std::size_t at = start + closer.size();
    while (at < text.size() && (text[at] != quote || !text.substr(at).starts_with(closer))) {
        if (text[at] == '\n' && !multiline) return at;
        at += quote == '"' && text[at] == '\\' ? 2 : 1;
    }
    at += closer.size();
    while (multiline && at < text.size() && text[at] == quote) ++at;
    return at;
}

void check_toml_limits(std::string_view text, const std::string& source) {
    LimitScanner(text, source).scan();
}

std::string too_many_agents() {
    return "too many agents are listed: the limit is " + grouped(limits::listed_agents) +
           "; use `count` for more";
}

std::string too_many_edges() {
    return "there are too many edges: the limit is " + grouped(limits::edges) + " edges";
}

}  // namespace throng
