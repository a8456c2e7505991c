#include "prose/slide.hpp"

#include "common/strings.hpp"

namespace throng::ui {

Slide slide_of(const std::string& title, const std::string& notes, const Lesson& lesson,
               Told told) {
    if (lesson.page == 0) return {to_qt(title), {{{}, to_qt(notes)}}, lesson.pictures};
    const Page& page = lesson.pages[lesson.page - 1];
    Slide slide{.title = to_qt(page.title), .pictures = lesson.pictures};
    const auto add = [&](const char* heading, const std::string& text, Told due) {
        if (told >= due && !text.empty())
            slide.passages.push_back({QCoreApplication::translate("Slide", heading), to_qt(text)});
    };
    const bool is_homework = lesson.student || page.expected;
    add(is_homework ? QT_TRANSLATE_NOOP("Slide", "Question")
                    : QT_TRANSLATE_NOOP("Slide", "Predict"),
        page.question, Told::Question);
    add(QT_TRANSLATE_NOOP("Slide", "Watch"), page.watch, Told::Watch);
    add(QT_TRANSLATE_NOOP("Slide", "Why"), page.explanation, Told::Explanation);
    return slide;
}

}  // namespace throng::ui
