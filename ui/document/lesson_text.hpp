#pragma once

#include "experiment/lesson.hpp"

#include <string>
#include <vector>

namespace throng::ui {

/// What a teacher writes, as opposed to what a student does.
struct LessonText {
    std::string title;
    std::string notes;
    std::vector<Page> pages;
    bool hide_answers = false;
    std::shared_ptr<const Pictures> pictures;
    Personal personal;

    friend bool operator==(const LessonText&, const LessonText&) = default;
};

}  // namespace throng::ui
