#include "experiment/lesson.hpp"

#include "experiment/experiment.hpp"

#include <tuple>

namespace throng {

bool operator==(const Page& a, const Page& b) {
    const auto plain = [](const Page& page) {
        return std::tie(page.title, page.question, page.watch, page.explanation, page.control,
                        page.paused);
    };
    return plain(a) == plain(b) && same_value(a.experiment, b.experiment) &&
           same_value(a.work, b.work);
}

bool operator==(const Lesson& a, const Lesson& b) {
    const auto plain = [](const Lesson& lesson) {
        return std::tie(lesson.pages, lesson.page, lesson.hide_answers, lesson.student,
                        lesson.showing);
    };
    return plain(a) == plain(b) && same_value(a.work, b.work);
}

std::size_t presumed_showing(const Lesson& lesson, const Model& model) {
    if (!lesson.student || lesson.page == 0) return 0;
    const auto& experiment = lesson.pages[lesson.page - 1].experiment;
    return experiment && experiment->model() == model ? lesson.page : 0;
}

std::shared_ptr<const Experiment> as_inner_experiment(Experiment experiment) {
    experiment.title.clear();
    experiment.notes.clear();
    experiment.lesson = {};
    experiment.comments.clear();
    return std::make_shared<const Experiment>(std::move(experiment));
}

}  // namespace throng
