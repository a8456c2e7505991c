#include "lesson/tour.hpp"

namespace throng::ui {
namespace {

template <class Control>
std::optional<Control> control_of(const Page& page) {
    const auto* const control = std::get_if<Control>(&page.control);
    return control != nullptr ? std::optional(*control) : std::nullopt;
}

}  // namespace

Tour::Tour(Document& document) : document_(document) {
    const auto take_up = [this] { start_page(source() && document_.shows(source())); };
    connect(&document, &Document::opened, this, take_up);
    connect(&document, &Document::lesson_changed, this, [this] {
        const bool moved = place_.first != document_.lesson().page ||
                           (page() != nullptr && place_.second != page()->scene);
        moved ? start_page() : reach(stage_);
    });
    take_up();
}

const Page* Tour::page() const {
    const Lesson& lesson = document_.lesson();
    return lesson.page > 0 ? &lesson.pages[lesson.page - 1] : nullptr;
}

std::optional<Cue> Tour::cue() const {
    return scene_is_set_ ? control_of<Cue>(*page()) : std::nullopt;
}

std::optional<Act> Tour::act() const {
    return scene_is_set_ ? control_of<Act>(*page()) : std::nullopt;
}

bool Tour::keeps_a_secret() const {
    return page() != nullptr && !page()->explanation.empty() && stage_ != Stage::Explained;
}

Tour::Move Tour::next_move() const {
    if (const Page* const open = page()) {
        if (open->scene && !scene_is_set_) return Move::SetScene;
        if (stage_ < Stage::Tried && (act() || cue().value_or(Cue()).value)) return Move::Try;
        if (keeps_a_secret() && document_.theory() == Theory::Shown) return Move::Explain;
    }
    const Lesson& lesson = document_.lesson();
    return lesson.page < lesson.pages.size() ? Move::NextPage : Move::None;
}

void Tour::advance() {
    switch (next_move()) {
        case Move::SetScene: enter_scene(); break;
        case Move::Try: try_control(); break;
        case Move::Explain: reach(Stage::Explained); break;
        case Move::NextPage: turn_to(document_.lesson().page + 1); break;
        case Move::None: break;
    }
}

void Tour::go_back() {
    if (page() == nullptr) return;
    stage_ != Stage::Asked && !page()->question.empty() ? start_page()
                                                        : turn_to(document_.lesson().page - 1);
}

void Tour::turn_to(std::size_t page_number) {
    document_.turn_to(page_number);
    // With nothing to predict, there is nothing to wait for.
    if (page() != nullptr && page()->question.empty()) enter_scene();
}

Document::Source Tour::source() const {
    return page() != nullptr ? page()->scene : nullptr;
}

bool Tour::has_work() const {
    return (page() == nullptr || source()) && document_.has_work_on(source());
}

bool Tour::resumes() const {
    return document_.lesson().student && source() && (has_work() || document_.shows(source()));
}

void Tour::enter_scene() {
    resumes() ? return_to_work() : set_scene();
}

void Tour::set_scene() {
    if (!source()) return;
    document_.set_scene(source(), !page()->paused);
    begin_watching();
}

void Tour::return_to_work() {
    if (has_work()) document_.return_to_work_on(source());
    if (source()) begin_watching();
}

void Tour::begin_watching() {
    scene_is_set_ = true;
    reach(Stage::Watching);
    Q_EMIT scene_was_set();
}

void Tour::reach(Stage stage) {
    stage_ = stage;
    Q_EMIT changed();
}

void Tour::start_page(bool scene_is_set) {
    place_ = {document_.lesson().page, source()};
    scene_is_set_ = scene_is_set;
    reach(scene_is_set ? Stage::Watching : Stage::Asked);
}

void Tour::try_control() {
    if (const auto action = act()) document_.act(action->action);
    const Cue hint = cue().value_or(Cue());
    if (hint.value) document_.set_parameter(hint.parameter, *hint.value);
    // The run may have come to its end while it was watched.
    if (!page()->paused) document_.set_playing(true);
    reach(Stage::Tried);
}

}  // namespace throng::ui
