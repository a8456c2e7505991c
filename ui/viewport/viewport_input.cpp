// What the pointer and the keys do in a Viewport.

#include "base/limits.hpp"
#include "drawing/agents_in_frame.hpp"
#include "math/trig.hpp"
#include "viewport/viewport.hpp"

#include <QApplication>
#include <QMouseEvent>

#include <algorithm>
#include <cmath>

namespace throng::ui {
namespace {

constexpr double zoom_per_notch = 1.2;
constexpr double pan_per_key = 40;
constexpr double pick_pixels = 16;
/// Less, so that an agent that has arrived at its target can still be picked, by its edge.
constexpr double grip_pixels = 8;

Vec2 pixel_of(const QSinglePointEvent& event) {
    return {event.position().x(), event.position().y()};
}

}  // namespace

void Viewport::wheelEvent(QWheelEvent* event) {
    zoom_about(pixel_of(*event), std::pow(zoom_per_notch, event->angleDelta().y() / 120.0));
}

Vec2 Viewport::place_at(Vec2 pixel, const Projection& projection) {
    const auto recordable = [](double place) {
        return std::round(100 * std::clamp(place, -limits::coordinate, limits::coordinate)) / 100 +
               0.0;
    };
    const Vec2 world = projection.to_world(pixel);
    return {recordable(world.x), recordable(world.y)};
}

std::optional<AgentId> Viewport::agent_at(Vec2 pixel) const {
    if (document_.snapshot()->agents == 0) return std::nullopt;
    const Projection view = projection();
    return agent_near(frame(), view.to_world(pixel),
                      std::max(pick_pixels / view.scale, 0.7 * agent_size(frame())));
}

/// In a crowd only the selected one is, or there would be nowhere left to pan by.
std::optional<AgentId> Viewport::movable_agent_at(Vec2 pixel) const {
    const Model& model = document_.edited_model();
    if (model.list_agents != nullptr) return agent_at(pixel);
    const std::optional<Explanation>& why = document_.snapshot()->why();
    const bool is_there = why && length(projection().to_pixel(why->position) - pixel) < pick_pixels;
    const bool has_position =
        !model.agent_fields.empty() && model.agent_fields.front().kind == FieldKind::Point;
    return is_there && has_position ? document_.snapshot()->selected : std::nullopt;
}

std::optional<Vec2> Viewport::grip_at(Vec2 pixel) const {
    const Projection view = projection();
    std::optional<Vec2> nearest;
    double least = grip_pixels;
    for (const Grip& grip : document_.snapshot()->grips) {
        const double distance = length(view.to_pixel(grip.position) - pixel);
        if (distance < least) nearest = grip.position;
        least = std::min(least, distance);
    }
    return nearest;
}

void Viewport::add_agent_in_view() {
    // Each a little further round, so that they do not land on one another.
    const Vec2 aside = direction_at(0.382 * document_.snapshot()->next_id) *
                       (0.3 * std::min(projection().pixels.x, projection().pixels.y));
    document_.add_agent(place_at(projection().middle() + aside));
}

SceneTool::Pointer Viewport::pointer_of(const QMouseEvent& event) const {
    return {projection().to_world(pixel_of(event)), projection().scale,
            !event.modifiers().testFlag(Qt::ShiftModifier)};
}

void Viewport::show_cursor(const QMouseEvent& event) {
    const bool grabs = movable_agent_at(pixel_of(event)) || grip_at(pixel_of(event)) ||
                       scene_tool_.can_grab(pointer_of(event));
    const Qt::CursorShape selecting = grabs ? Qt::OpenHandCursor : Qt::ArrowCursor;
    setCursor(scene_tool_.pen() != nullptr ? Qt::CrossCursor : selecting);
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (on_scene_) return;
    const Vec2 pixel = pixel_of(*event);
    if (run_at(pixel) != document_.snapshot()->focus) {
        document_.set_focus(run_at(pixel));
        refocused_ = true;
        dragged_from_ = pixel;
        return;
    }
    const bool is_left = event->button() == Qt::LeftButton;
    const bool on_agent =
        scene_tool_.pen() == nullptr && (movable_agent_at(pixel) || grip_at(pixel));
    on_scene_ = is_left && !on_agent && scene_tool_.press(pointer_of(*event));
    if (on_scene_) return;
    dragged_from_ = pixel;
    if (!is_left) return;
    held_ = movable_agent_at(pixel);
    gripped_ = grip_at(pixel);
    grips_ = document_.snapshot()->grips;
    if (held_) document_.select(held_);
    if (held_ || gripped_) document_.set_dragging(true);
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    const Vec2 pixel = pixel_of(*event);
    pointer_ = pixel;
    report_pointer();
    if (!dragged_from_) {
        scene_tool_.move(pointer_of(*event));
        show_cursor(*event);
        return;
    }
    const Vec2 moved = pixel - *dragged_from_;
    // A click that slips a little must not move an agent, or stop the camera following.
    if (!dragging_ && length(moved) < QApplication::startDragDistance()) return;
    // A camera that followed what is held would run away from the pointer.
    if (!dragging_ && (held_ || gripped_) && following()) set_following(false);
    dragging_ = true;
    setCursor(Qt::ClosedHandCursor);
    dragged_from_ = pixel;
    if (gripped_) {
        for (const ChangeAgent& change :
             drag_grips(document_.edited_model(), grips_, *gripped_, place_at(pixel)))
            document_.change_agent(change);
    } else if (held_) {
        document_.change_agent({*held_, 0, place_at(pixel)});
    } else {
        pan(moved);
    }
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && std::exchange(on_scene_, false)) scene_tool_.release();
    if (dragged_from_ && !held_ && !gripped_ && !dragging_ && !refocused_) {
        const bool is_drawing = scene_tool_.pen() != nullptr;
        const std::optional<AgentId> agent = is_drawing ? std::nullopt : agent_at(pixel_of(*event));
        document_.select(agent);
        if (!is_drawing && !agent) scene_tool_.click(pointer_of(*event));
    }
    document_.set_dragging(false);
    dragged_from_.reset();
    held_.reset();
    gripped_.reset();
    dragging_ = refocused_ = false;
    unsetCursor();
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && scene_tool_.double_click(pointer_of(*event))) return;
    const bool adds =
        document_.edited_model().list_agents != nullptr && !agent_at(pixel_of(*event));
    if (adds) {
        document_.add_agent(place_at(pixel_of(*event)));
    } else {
        mousePressEvent(event);
    }
}

void Viewport::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    scene_tool_.forget_pointer();
    report_pointer();
}

void Viewport::keyPressEvent(QKeyEvent* event) {
    if (scene_tool_.press_key(event->key())) return;
    switch (event->key()) {
        case Qt::Key_Left: pan({pan_per_key, 0}); break;
        case Qt::Key_Right: pan({-pan_per_key, 0}); break;
        case Qt::Key_Up: pan({0, pan_per_key}); break;
        case Qt::Key_Down: pan({0, -pan_per_key}); break;
        default: QWidget::keyPressEvent(event);
    }
}

void Viewport::report_pointer() {
    if (!pointer_) {
        document_.point_at(std::nullopt);
        return;
    }
    // Digits finer than a tenth of a pixel would only swell the file.
    const double per_unit = std::pow(10, std::ceil(std::log10(10 * projection().scale)));
    const Vec2 place = place_at(*pointer_, pane_layouts()[run_at(*pointer_)].main) * per_unit;
    document_.point_at(Vec2{std::round(place.x), std::round(place.y)} / per_unit);
}

}  // namespace throng::ui
