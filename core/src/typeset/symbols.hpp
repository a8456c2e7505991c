#pragma once

#include "text/spelling.hpp"
#include "typeset/formula.hpp"

namespace throng::tex {

/// What a command that takes no argument stands for. Its name has no backslash.
std::optional<Atom> named_symbol(std::string_view name);
Names symbol_names();

/// What one character stands for, which may be a Greek letter or a sign typed as itself.
Atom typed_symbol(std::string_view character);

}  // namespace throng::tex
