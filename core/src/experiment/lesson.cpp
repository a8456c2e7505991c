#include "experiment/lesson.hpp"

#include "experiment/experiment.hpp"

#include <tuple>

namespace throng {

bool operator==(const Page& a, const Page& b) {
    const auto plain = [](const Page& page) {
        return std::tie(page.title, page.question, page.watch, page.explanation, page.control,
                        page.paused);
    };
    return plain(a) == plain(b) &&
           (a.scene == b.scene || (a.scene && b.scene && *a.scene == *b.scene));
}

std::shared_ptr<const Experiment> as_scene(Experiment experiment) {
    experiment.title.clear();
    experiment.notes.clear();
    experiment.lesson = {};
    return std::make_shared<const Experiment>(std::move(experiment));
}

}  // namespace throng
