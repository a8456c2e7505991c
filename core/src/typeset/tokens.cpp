#include "typeset/tokens.hpp"

#include "base/input_error.hpp"
#include "text/spelling.hpp"

#include <algorithm>

namespace throng::tex {

void Tokens::pass_spaces() {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\n")));
}

std::string_view Tokens::peek() {
    pass_spaces();
    if (rest_.empty()) return {};
    const bool is_command = rest_.size() > 1 && rest_[0] == '\\';
    std::size_t end = is_command ? 2 : 1;
    const bool is_word = is_command && is_letter(rest_[1]);
    while (end < rest_.size() &&
           (is_word ? is_letter(rest_[end]) : continues_character(rest_[end])))
        ++end;
    return rest_.substr(0, end);
}

std::string_view Tokens::take() {
    const std::string_view token = peek();
    rest_.remove_prefix(token.size());
    return token;
}

bool Tokens::take_if(std::string_view token) {
    return peek() == token && !take().empty();
}

void Tokens::pass_length() {
    const std::size_t end = rest_.find(']');
    const bool is_length = rest_.starts_with('[') && end != std::string_view::npos && end > 3 &&
                           is_digit(rest_[end - 3]) && is_letter(rest_[end - 2]) &&
                           is_letter(rest_[end - 1]);
    if (is_length) rest_.remove_prefix(end + 1);
}

std::string Tokens::take_words(std::string_view command) {
    if (!take_if("{"))
        throw InputError(Cause::Malformed, std::string(command) + " needs {braces} after it");
    std::string words;
    for (std::size_t at = 0, depth = 1; at < rest_.size(); ++at) {
        if (rest_[at] == '\\' && at + 1 < rest_.size() && !is_letter(rest_[at + 1])) {
            ++at;
            words += rest_[at] == ',' || rest_[at] == ';' ? ' ' : rest_[at];
        } else if (rest_[at] == '{') {
            ++depth;
        } else if (rest_[at] != '}') {
            words += rest_[at] == '\n' || rest_[at] == '~' ? ' ' : rest_[at];
        } else if (--depth == 0) {
            rest_.remove_prefix(at + 1);
            return words;
        }
    }
    throw InputError(Cause::Malformed, "a { has no }");
}

}  // namespace throng::tex
