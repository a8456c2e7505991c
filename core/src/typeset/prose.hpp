#pragma once

#include <string>
#include <string_view>
#include <vector>

// Finds the mathematics in what a teacher has written.

namespace throng {

struct Equation {
    /// With its dollar signs, or whatever else marks it off.
    std::string typed;
    std::string tex;
    /// Whether it has a line to itself.
    bool is_display = false;
};

struct Prose {
    /// Each equation's place is held by its number between these two, which are for private use.
    static constexpr std::string_view opens = "\xEE\x80\x80";
    static constexpr std::string_view closes = "\xEE\x80\x81";

    std::string text;
    std::vector<Equation> equations;
    /// What it calls the pictures that it shows.
    std::vector<std::string> pictures;
};

/// Leaves code alone, and keeps Markdown from taking the stars of K*r*sin for emphasis.
Prose from_markdown(std::string_view markdown);
/// For a title, in which only dollar signs mean anything.
Prose from_plain_text(std::string_view text);

}  // namespace throng
