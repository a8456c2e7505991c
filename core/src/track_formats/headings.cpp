#include "track_formats/headings.hpp"

#include "text/numbers.hpp"
#include "text/spelling.hpp"
#include "tracks/tracks.hpp"

#include <algorithm>

namespace throng::tracking {
namespace {

/// Its usual short name; empty if the word is no unit that is known.
std::string_view known_unit(std::string_view word) {
    static const std::map<std::string, std::string_view, std::less<>> units = [] {
        std::map<std::string, std::string_view, std::less<>> all;
        for (const std::string_view spellings :
             {"m metre meter", "cm centimetre centimeter", "mm millimetre millimeter", "km",
              "ft feet", "in inch inches", "µm μm um micron", "px pix pixel", "s sec second",
              "µs μs us usec microsecond", "ms msec millisecond", "min minute", "h hr hour",
              "d day", "frame"}) {
            const Names words = split(spellings, ' ');
            for (const std::string_view each : words) {
                all[std::string(each)] = words.front();
                if (each.size() > 3) all[std::string(each) + 's'] = words.front();
            }
        }
        return all;
    }();
    const auto found = units.find(lower_case(word));
    return found != units.end() ? found->second : "";
}

std::vector<std::string> words_in(std::string_view line, std::string_view separators) {
    std::vector<std::string> words(1);
    for (const char letter : line) {
        if (separators.find(letter) == std::string_view::npos) {
            words.back() += letter;
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    if (words.back().empty()) words.pop_back();
    return words;
}

std::string joined(std::span<const std::string> words) {
    std::string text;
    for (const std::string& word : words) append_item(text, word, "_");
    return text;
}

/// The part of a line that may hold a frame rate: all after its name, or the word before "fps".
std::string_view words_about_rate(std::string_view line) {
    const std::size_t named =
        std::min({line.find("framerate"), line.find("frame rate"), line.find("frame_rate")});
    if (named != std::string_view::npos) return line.substr(named);
    if (line.starts_with("fps")) return line;
    if (!line.ends_with("fps")) return {};
    line = trimmed(line.substr(0, line.size() - 3));
    return line.substr(line.find_last_of(" \t:=;") + 1);
}

/// The number in a line such as "framerate: 25 fps" or "16fps".
std::optional<double> frame_rate_in(std::string_view line) {
    for (const std::string& word : words_in(words_about_rate(line), " \t:=;")) {
        std::string figures = word.substr(0, word.find_first_not_of("0123456789.,"));
        while (figures.ends_with(',')) figures.pop_back();
        std::ranges::replace(figures, ',', '.');
        const auto rate = parse_number(figures);
        if (rate && Tracks::frame_rates.contains(*rate)) return rate;
    }
    return std::nullopt;
}

/// As "X,Y,Z: coordinates (in metres)" and "in cm" are, and "height in cm" is not.
bool is_about_positions(std::span<const std::string> words) {
    const Names signs{"x",    "coordinate", "coordinates", "position", "positions",   "lengths",
                      "unit", "units",      "all",         "data",     "trajectories"};
    return words.size() == 2 || std::ranges::find_first_of(words, signs) != words.end();
}

}  // namespace

Heading::Heading(std::string_view cell) {
    if (const std::size_t mark = cell.find_first_of("([/"); mark != std::string_view::npos) {
        unit = unit_alone_in(cell.substr(mark + (cell[mark] == '/' ? 1 : 0)));
        cell = cell.substr(0, mark);
    }
    std::vector<std::string> words = words_in(lower_case(cell), " _.#-");
    if (unit.empty() && words.size() == 2 && !known_unit(words[1]).empty() &&
        std::ranges::count(Names{"x", "y", "t", "time"}, words[0]) > 0) {
        unit = known_unit(words.back());
        words.pop_back();
    }
    name = joined(words);
    if (words.size() == 1 && name.size() > 1 && is_digit(name[1]))
        words = {name.substr(0, 1), name.substr(1)};
    if (words.empty()) return;
    const auto role_of = [](const std::string& word) {
        if (word == "x" || word == "y") return word == "x" ? Role::X : Role::Y;
        return word == "score" || word == "likelihood" ? Role::Score : Role::Other;
    };
    const bool is_last = role_of(words.back()) != Role::Other;
    role = role_of(is_last ? words.back() : words.front());
    point = joined(std::span(words).subspan(is_last ? 0 : 1, words.size() - 1));
}

std::optional<std::size_t> column_called(std::span<const std::string_view> names,
                                         std::span<const Heading> headings) {
    for (const std::string_view name : names) {
        const auto found = std::ranges::find(headings, name, &Heading::name);
        if (found != headings.end()) return found - headings.begin();
    }
    return std::nullopt;
}

std::string unit_alone_in(std::string_view cell) {
    const std::vector<std::string> words = words_in(cell, " ()[]");
    if (words.size() != 1) return {};
    if (const std::string_view unit = known_unit(words.front()); !unit.empty())
        return std::string(unit);
    return words.front() != cell && is_name_of_unit(words.front()) ? words.front() : "";
}

void take_time_unit(std::string_view unit, Layout& layout) {
    const std::map<std::string_view, double> seconds{
        {"", 1}, {"s", 1}, {"µs", 1e-6}, {"ms", 0.001}, {"min", 60}, {"h", 3600}, {"d", 86'400}};
    if (const auto found = seconds.find(unit); found != seconds.end()) {
        layout.seconds_in_time_unit = found->second;
        return;
    }
    // In any other unit, they at least put the rows in order.
    if (!layout.frame) layout.frame = layout.time;
    layout.time.reset();
}

Remarks::Remarks(std::string_view text) {
    constexpr std::size_t most_bytes = 20'000;
    for (const std::string_view whole : split(text.substr(0, most_bytes), '\n')) {
        const std::string_view line =
            trimmed(whole.substr(std::min(whole.size(), whole.find_first_not_of("# \t"))));
        lines.push_back(words_in(line, " \t,;"));
        if (!frame_rate) frame_rate = frame_rate_in(lower_case(line));
        const std::vector<std::string> words = words_in(lower_case(line), " \t,;:=()[].");
        if (!is_about_positions(words)) continue;
        for (std::size_t at = 1; at < words.size() && unit.empty(); ++at) {
            const std::string_view said = known_unit(words[at]);
            if (std::ranges::count(Names{"in", "unit", "units"}, words[at - 1]) > 0 &&
                std::ranges::count(Names{"m", "cm", "mm", "px"}, said) > 0)
                unit = said;
        }
    }
}

}  // namespace throng::tracking
