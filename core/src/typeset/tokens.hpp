#pragma once

#include <string>
#include <string_view>

namespace throng::tex {

/// TeX a piece at a time: a command with its backslash, or one character. Spaces are passed over.
class Tokens {
public:
    explicit Tokens(std::string_view source) : rest_(source) {}

    /// Empty at the end.
    std::string_view peek();
    std::string_view take();
    bool take_if(std::string_view token);
    /// One such as [4pt], if it comes at once.
    void pass_length();
    /// What stands between the braces that come next, with its spaces. Throws InputError, which
    /// names `command`, if there are none.
    std::string take_words(std::string_view command);

private:
    void pass_spaces();

    std::string_view rest_;
};

}  // namespace throng::tex
