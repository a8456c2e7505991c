#include "format/comments.hpp"

#include "base/function_ref.hpp"
#include "format/reader_parts.hpp"
#include "format/toml_limits.hpp"
#include "format/toml_syntax.hpp"
#include "text/numbers.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

namespace throng {
namespace {

using Path = std::vector<std::string>;
using Side = Comment::Side;

/// A line of the text, with any others that a string runs on over.
struct Line {
    /// Of the first, from 1.
    std::size_t number = 1;
    std::string_view code;
    std::string_view comment;

    bool has_code() const { return !trimmed(code).empty(); }
    bool is_blank() const { return !has_code() && comment.empty(); }
};

std::vector<Line> lines_of(std::string_view text) {
    std::vector<Line> lines;
    for (std::size_t number = 1; !text.empty();) {
        std::size_t end = text.find_first_of("\"'#\n");
        while (end < text.size() && (text[end] == '"' || text[end] == '\''))
            end = text.find_first_of("\"'#\n", end_of_string(text, end));
        const std::string_view code = text.substr(0, end);
        text.remove_prefix(code.size());
        lines.push_back({number, code, text.substr(0, text.find('\n'))});
        text.remove_prefix(std::min(text.size(), lines.back().comment.size() + 1));
        number += 1 + std::ranges::count(code, '\n');
    }
    return lines;
}

std::set<std::size_t> commented_among(std::span<const Line> lines) {
    std::set<std::size_t> numbers;
    for (const Line& line : lines) {
        if (!line.comment.empty()) numbers.insert(line.number);
    }
    return numbers;
}

/// Events come and go and pages are moved, so those are known by their step or title.
std::string name_of_item(const toml::node& item, std::string_view list, std::size_t index) {
    const toml::table* const table = item.as_table();
    if (table == nullptr) return std::to_string(index);
    for (const auto& [key, value] : *table) {
        const std::string name = canonical(key.str());
        if (list == "pages" && name == "title" && !value.value_or(std::string()).empty())
            return '"' + value.value_or(std::string()) + '"';
        if (list == "events" && name == "step")
            return "at step " + exact(value.value_or(parse_number(value.value_or("")).value_or(0)));
    }
    return std::to_string(index);
}

/// Calls `visit` with each value, and goes on into those for which it returns true.
using Visit = FunctionRef<bool(const Path&, const toml::node&)>;

void walk(const toml::node& node, Path& path, Visit visit) {
    if (!visit(path, node)) return;
    const auto enter = [&](std::string name, const toml::node& inner) {
        path.push_back(std::move(name));
        walk(inner, path, visit);
        path.pop_back();
    };
    if (const toml::table* const table = node.as_table()) {
        for (const auto& [key, value] : *table) enter(canonical(key.str()), value);
    } else if (const toml::array* const items = node.as_array()) {
        for (std::size_t index = 0; index < items->size(); ++index)
            enter(name_of_item((*items)[index], path.back(), index), (*items)[index]);
    }
}

/// The run at the top of a file moves to a `work` table when another is shown, so its values have
/// the paths that they would have there.
void walk_file(const toml::table& document, const Lesson& lesson, Visit visit) {
    Path shown{"work"};
    if (lesson.showing > 0) {
        const std::string& title = lesson.pages[lesson.showing - 1].title;
        shown = {"pages", title.empty() ? std::to_string(lesson.showing - 1) : '"' + title + '"',
                 "work"};
    }
    for (const auto& [key, value] : document) {
        Path path = find_name(key.str(), keys_of_a_run()) ? shown : Path();
        path.push_back(canonical(key.str()));
        walk(value, path, visit);
    }
}

struct Anchor {
    Path path;
    std::size_t occurrence = 0;
    /// A table gives way to a key of its own on the same line.
    bool gives_way = false;
};

/// For each line on which a value starts, the one that a comment there is about.
std::map<std::size_t, Anchor> anchors_in(const toml::table& document, const Lesson& lesson,
                                         const std::set<std::size_t>& commented) {
    std::map<std::size_t, Anchor> anchors;
    std::map<Path, std::size_t> seen;
    walk_file(document, lesson, [&](const Path& path, const toml::node& node) {
        const bool holds_keys =
            node.is_table() ||
            (node.is_array_of_tables() && !node.as_array()->front().as_table()->is_inline());
        const Anchor anchor{path, seen[path]++, holds_keys};
        const auto [there, is_new] = anchors.try_emplace(node.source().begin.line, anchor);
        if (!is_new && there->second.gives_way) there->second = anchor;
        // A list may hold millions of numbers.
        const auto next_comment = commented.lower_bound(node.source().begin.line);
        return holds_keys ||
               (next_comment != commented.end() && *next_comment < node.source().end.line);
    });
    return anchors;
}

/// The lines on which each comment's value, and the tables round it, start.
std::map<Path, std::vector<std::size_t>> lines_for(std::span<const Comment> comments,
                                                   const std::string& text, const Lesson& lesson) {
    std::map<Path, std::vector<std::size_t>> lines;
    for (const Comment& comment : comments) {
        for (Path path = comment.path; !path.empty(); path.pop_back()) lines[path];
    }
    walk_file(parse_toml(text, "the experiment"), lesson,
              [&](const Path& path, const toml::node& node) {
                  const auto wanted = lines.find(path);
                  if (wanted != lines.end()) wanted->second.push_back(node.source().begin.line);
                  return wanted != lines.end();
              });
    return lines;
}

std::string naming(std::span<const std::string> lost, std::string_view text) {
    std::string names;
    for (const std::string& name : lost) {
        if (name != "work") names += ' ' + excerpt(name);
    }
    return '#' + names + ": " + std::string(trimmed(text.substr(1)));
}

}  // namespace

std::vector<Comment> comments_in(std::string_view text, const toml::table& document,
                                 const Lesson& lesson) {
    if (text.find('#') == std::string_view::npos) return {};
    const std::vector<Line> lines = lines_of(text);
    const std::set<std::size_t> commented = commented_among(lines);
    if (commented.empty()) return {};
    const auto anchors = anchors_in(document, lesson, commented);

    std::vector<Comment> comments;
    const auto keep = [&](const Line& line, Side side, std::size_t about) {
        if (line.comment.empty()) return;
        Comment& comment = comments.emplace_back(Comment{std::string(trimmed(line.comment))});
        if (const auto next = anchors.upper_bound(about); next != anchors.begin())
            comment = {comment.text, side, std::prev(next)->second.path,
                       std::prev(next)->second.occurrence};
    };
    // Lines of comment alone are about what follows, unless they only trail after something.
    std::size_t last_code = 0;
    for (auto line = lines.begin(); line != lines.end();) {
        if (line->has_code()) {
            last_code = line->number;
            keep(*line, Side::Beside, last_code);
            ++line;
            continue;
        }
        const auto next = std::find_if(line, lines.end(), std::mem_fn(&Line::has_code));
        const auto gap = std::find_if(line, next, std::mem_fn(&Line::is_blank));
        const bool ends_something = next == lines.end() || !anchors.contains(next->number);
        for (; line != next; ++line) {
            const bool trails = last_code == 0 || ends_something || (gap != next && line < gap);
            if (trails) {
                keep(*line, Side::Below, last_code);
            } else {
                keep(*line, Side::Above, next->number);
            }
        }
    }
    return comments;
}

std::string with_comments(const std::string& text, std::span<const Comment> comments,
                          const Lesson& lesson) {
    if (comments.empty()) return text;
    struct Remarks {
        std::string above;
        std::string beside;
        std::string below;
    };
    const auto lines_by_path = lines_for(comments, text, lesson);
    std::map<std::size_t, Remarks> by_line;
    std::string top;
    for (const Comment& comment : comments) {
        Path path = comment.path;
        while (!path.empty() && lines_by_path.at(path).empty()) path.pop_back();
        const auto lost = std::span(comment.path).subspan(path.size());
        const std::string said = lost.empty() ? comment.text : naming(lost, comment.text);
        if (path.empty()) {
            top += said + '\n';
            continue;
        }
        const std::vector<std::size_t>& numbers = lines_by_path.at(path);
        Remarks& remarks = by_line[numbers[std::min(comment.occurrence, numbers.size() - 1)]];
        if (!lost.empty() || comment.side == Side::Above) {
            remarks.above += said + '\n';
        } else if (comment.side == Side::Beside) {
            remarks.beside += "  " + said;
        } else {
            remarks.below += said + '\n';
        }
    }

    std::string result = top;
    const std::vector<Line> lines = lines_of(text);
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        const Remarks remarks =
            by_line.contains(line->number) ? by_line.at(line->number) : Remarks();
        result += remarks.above + std::string(line->code) + remarks.beside + '\n' + remarks.below;
        // Without a gap, they would be read as being about the next line.
        if (!remarks.below.empty() && line + 1 != lines.end() && !line[1].is_blank())
            result += '\n';
    }
    return result;
}

}  // namespace throng
