#pragma once

#include "prose/slide.hpp"
#include "theme/theme.hpp"

class QTextDocument;

namespace throng::ui {

/// Fills a document with a slide's passages, with their mathematics and pictures, in its default
/// font. They may come from anyone, so nothing that they name is fetched or run, and what cannot be
/// shown says why in its place. Returns where the last passage begins.
int compose(QTextDocument& document, const Slide& slide, const Theme& theme);

/// Gives Markdown's code the size of the text round it, and a block of it a ground of its own.
void style_code(QTextDocument& document, const Theme& theme);

}  // namespace throng::ui
