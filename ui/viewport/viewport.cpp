#include "viewport/viewport.hpp"

#include "base/limits.hpp"
#include "math/trig.hpp"
#include "scene/scene_overlay.hpp"
#include "strings.hpp"
#include "viewport/labels.hpp"

#include <QApplication>
#include <QMouseEvent>
#include <QOpenGLContext>
#include <QPainter>

#include <algorithm>
#include <cmath>

namespace throng::ui {
namespace {

constexpr std::pair needed_version{3, 3};
constexpr double zoom_per_notch = 1.2;
constexpr double pan_per_key = 40;
constexpr double pick_pixels = 16;
/// Less, so that an agent that has arrived at its target can still be picked, by its edge.
constexpr double grip_pixels = 8;

Vec2 pixel_of(const QSinglePointEvent& event) {
    return {event.position().x(), event.position().y()};
}

}  // namespace

Viewport::Viewport(Document& document, SceneTool& scene_tool, const Appearance& appearance)
    : document_(document), scene_tool_(scene_tool), appearance_(appearance) {
    setAccessibleName(tr("View of the run"));
    setAccessibleDescription(tr("The arrow keys pan, plus and minus zoom, and F fits the view."));
    setMinimumSize(240, 160);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    const auto refresh = [this] {
        report_pointer();
        update();
    };
    connect(&document, &Document::snapshot_changed, this, refresh);
    connect(&document, &Document::view_changed, this, refresh);
    connect(&appearance, &Appearance::changed, this, refresh);
    connect(&scene_tool, &SceneTool::changed, this, refresh);
    connect(&scene_tool, &SceneTool::draft_changed, this, refresh);
}

Viewport::~Viewport() {
    if (context() != nullptr) context()->disconnect(this);
    release_renderer();
}

void Viewport::request_opengl() {
    QSurfaceFormat format;
    format.setVersion(needed_version.first, needed_version.second);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    // Without this, a viewport loses its context whenever a dock floats.
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

std::optional<QString> Viewport::opengl_problem() {
    QOpenGLContext probe;
    const bool created = probe.create();
    // A request for one version can succeed as an older one.
    const auto version = probe.format().version();
    if (created && !probe.isOpenGLES() && version >= needed_version) return std::nullopt;
    const QString found =
        created ? tr("only %1.%2").arg(version.first).arg(version.second) : tr("none");
    return tr("Throng's window needs OpenGL 3.3, and this computer offers %1. Update the graphics "
              "driver, or draw in "
              "software by setting LIBGL_ALWAYS_SOFTWARE=1. throng-cli runs experiments without "
              "OpenGL.")
        .arg(found);
}

Projection Viewport::projection() const {
    return Projection::of(document_.view().camera, frame(), pixels());
}

bool Viewport::following() const {
    return follows(document_.view().camera, frame());
}

void Viewport::set_following(bool following) {
    document_.set_camera(
        following ? Camera{.mode = CameraMode::Follow, .zoom = document_.view().camera.zoom}
                  : fixed_camera(projection(), frame()));
}

void Viewport::fit() {
    // Agents may have been left outside an arena that has just been given an edge.
    const Rect all = frame().stage.including(frame().extent.low).including(frame().extent.high);
    const bool strayed =
        frame().enclosed && length(all.size()) > 1.1 * length(frame().stage.size());
    document_.set_camera(
        strayed ? fixed_camera(Projection::fitting(all, projection().pixels), frame()) : Camera());
}

void Viewport::zoom(double factor) {
    zoom_about(projection().pixels / 2, factor);
}

void Viewport::zoom_about(Vec2 pixel, double factor) {
    Camera camera = document_.view().camera;
    const double zoom =
        std::clamp(camera.zoom * factor, Camera::zoom_limits.low, Camera::zoom_limits.high);
    if (!following()) {
        Projection moved = projection();
        const Vec2 anchor = moved.to_world(pixel);
        moved.centre = anchor + (moved.centre - anchor) * (camera.zoom / zoom);
        camera.centre = fixed_camera(moved, frame()).centre;
    }
    camera.zoom = zoom;
    document_.set_camera(camera);
}

void Viewport::pan(Vec2 pixels) {
    Projection moved = projection();
    moved.centre = moved.to_world(moved.pixels / 2 - pixels);
    document_.set_camera(fixed_camera(moved, frame()));
}

void Viewport::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Viewport::release_renderer);
    try {
        renderer_.emplace();
    } catch (const std::runtime_error& error) {
        Q_EMIT document_.notice(tr("Nothing can be drawn: %1").arg(to_qt(error.what())));
    }
}

void Viewport::release_renderer() {
    if (!renderer_) return;
    makeCurrent();
    renderer_.reset();
    doneCurrent();
}

void Viewport::paintGL() {
    if (!renderer_) return;
    const Snapshot& snapshot = *document_.snapshot();
    const auto selected =
        snapshot.selected ? given<Vec2>(snapshot.selected_fields.front()) : std::nullopt;
    Q_EMIT painted(renderer_->draw(frame(), document_.view().camera, selected, appearance_.theme(),
                                   {pixels(), devicePixelRatioF()}));
    if (frame().labels.empty() && !has_overlay(scene_tool_)) return;
    QPainter painter(this);
    paint_labels(painter, frame(), projection(), appearance_.theme());
    paint_overlay(painter, scene_tool_, projection(), appearance_.theme(), frame().length_unit);
}

void Viewport::wheelEvent(QWheelEvent* event) {
    zoom_about(pixel_of(*event), std::pow(zoom_per_notch, event->angleDelta().y() / 120.0));
}

Vec2 Viewport::place_at(Vec2 pixel) const {
    const auto recordable = [](double place) {
        return std::round(100 * std::clamp(place, -limits::coordinate, limits::coordinate)) / 100 +
               0.0;
    };
    const Vec2 world = projection().to_world(pixel);
    return {recordable(world.x), recordable(world.y)};
}

std::optional<AgentId> Viewport::agent_at(Vec2 pixel) const {
    const Projection view = projection();
    std::optional<AgentId> nearest;
    double least = pick_pixels;
    for (const Handle& handle : document_.snapshot()->handles) {
        const double distance = length(view.to_pixel(handle.position) - pixel);
        if (distance < least) nearest = handle.id;
        least = std::min(least, distance);
    }
    return nearest;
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
    const Vec2 aside = direction_at(0.382 * document_.snapshot()->next_id) * (0.3 * height());
    document_.add_agent(place_at(projection().pixels / 2 + aside));
}

SceneTool::Pointer Viewport::pointer_of(const QMouseEvent& event) const {
    return {projection().to_world(pixel_of(event)), projection().scale,
            !event.modifiers().testFlag(Qt::ShiftModifier)};
}

void Viewport::show_cursor(const QMouseEvent& event) {
    const bool grabs = agent_at(pixel_of(event)) || grip_at(pixel_of(event)) ||
                       scene_tool_.can_grab(pointer_of(event));
    const Qt::CursorShape selecting = grabs ? Qt::OpenHandCursor : Qt::ArrowCursor;
    setCursor(scene_tool_.pen() != nullptr ? Qt::CrossCursor : selecting);
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (on_scene_) return;
    const Vec2 pixel = pixel_of(*event);
    const bool is_left = event->button() == Qt::LeftButton;
    const bool on_agent = scene_tool_.pen() == nullptr && (agent_at(pixel) || grip_at(pixel));
    on_scene_ = is_left && !on_agent && scene_tool_.press(pointer_of(*event));
    if (on_scene_) return;
    dragged_from_ = pixel;
    if (!is_left) return;
    held_ = agent_at(pixel);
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
    dragging_ = true;
    setCursor(Qt::ClosedHandCursor);
    dragged_from_ = pixel;
    if (gripped_) {
        for (const ChangeAgent& change :
             drag_grips(document_.model(), grips_, *gripped_, place_at(pixel)))
            document_.change_agent(change);
    } else if (held_) {
        document_.change_agent({*held_, 0, place_at(pixel)});
    } else {
        pan(moved);
    }
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && std::exchange(on_scene_, false)) scene_tool_.release();
    if (dragged_from_ && !held_ && !gripped_ && !dragging_) {
        document_.select(std::nullopt);
        if (scene_tool_.pen() == nullptr) scene_tool_.click(pointer_of(*event));
    }
    document_.set_dragging(false);
    dragged_from_.reset();
    held_.reset();
    gripped_.reset();
    dragging_ = false;
    unsetCursor();
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && scene_tool_.double_click(pointer_of(*event))) return;
    const bool adds = document_.model().list_agents != nullptr && !agent_at(pixel_of(*event));
    adds ? document_.add_agent(place_at(pixel_of(*event))) : mousePressEvent(event);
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
        default: QOpenGLWidget::keyPressEvent(event);
    }
}

void Viewport::report_pointer() {
    document_.point_at(pointer_ ? std::optional(place_at(*pointer_)) : std::nullopt);
}

}  // namespace throng::ui
