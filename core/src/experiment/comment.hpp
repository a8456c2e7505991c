#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace throng {

/// One line of someone's remarks in a file, and what it is about.
struct Comment {
    enum class Side : std::uint8_t { Top, Above, Beside, Below };

    /// From its `#` on.
    std::string text;
    Side side = Side::Top;
    /// The tables, key and items that lead to the value that it is about.
    std::vector<std::string> path;
    /// Which of the values with that path, as events may share one.
    std::size_t occurrence = 0;

    friend bool operator==(const Comment&, const Comment&) = default;
};

}  // namespace throng
