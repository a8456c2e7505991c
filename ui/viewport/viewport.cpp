#include "viewport/viewport.hpp"

#include "common/strings.hpp"
#include "scene_editor/scene_overlay.hpp"

#include <QApplication>
#include <QOpenGLContext>
#include <QPainter>

#include <algorithm>

namespace throng::ui {
namespace {

constexpr std::pair needed_version{3, 3};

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
    // Left to itself, EGL on Wayland may choose OpenGL ES.
    format.setRenderableType(QSurfaceFormat::OpenGL);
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

std::vector<PaneLayout> Viewport::pane_layouts() const {
    return lay_out(document_.snapshot()->panes, document_.camera(), rect(), fontMetrics().height());
}

RunId Viewport::run_at(Vec2 pixel) const {
    const std::vector<PaneLayout> layouts = pane_layouts();
    const auto found = std::ranges::find_if(
        layouts, [&](const PaneLayout& pane) { return pane.box.contains(pixel.x, pixel.y); });
    return found != layouts.end() ? found - layouts.begin() : document_.snapshot()->focus;
}

bool Viewport::following() const {
    return follows(document_.camera(), frame());
}

void Viewport::set_following(bool following) {
    document_.set_camera(following
                             ? Camera{.mode = CameraMode::Follow, .zoom = document_.camera().zoom}
                             : fixed_camera(projection(), frame()));
}

void Viewport::follow_closely() {
    const std::optional<Explanation>& why = document_.snapshot()->why();
    if (!why) return;
    const Projection whole = Projection::of({CameraMode::Follow}, frame(), pixels());
    const double zoom =
        Projection::fitting(Rect{}.grown(why->reach), whole.pixels).scale / whole.scale;
    document_.set_camera(
        {.mode = CameraMode::Follow, .zoom = std::clamp(zoom, 1.0, Camera::zoom_limits.high)});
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
    zoom_about(projection().middle(), factor);
}

void Viewport::zoom_about(Vec2 pixel, double factor) {
    Camera camera = document_.camera();
    const double zoom =
        std::clamp(camera.zoom * factor, Camera::zoom_limits.low, Camera::zoom_limits.high);
    if (!following() && document_.snapshot()->panes[run_at(pixel)].obeys_camera) {
        Projection moved = pane_layouts()[run_at(pixel)].main;
        const Vec2 anchor = moved.to_world(pixel);
        moved.centre = anchor + (moved.centre - anchor) * (camera.zoom / zoom);
        camera.centre = fixed_camera(moved, frame()).centre;
    }
    camera.zoom = zoom;
    document_.set_camera(camera);
}

void Viewport::pan(Vec2 pixels) {
    Projection moved = projection();
    moved.centre = moved.to_world(moved.middle() - pixels);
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
    const Theme& theme = appearance_.theme();
    const std::vector<PaneLayout> layouts = pane_layouts();
    Renderer::clear(theme);
    double share_drawn = 1;
    for (RunId run = 0; run < layouts.size(); ++run) {
        const std::optional<Explanation>& why = snapshot.panes[run].why;
        share_drawn =
            std::min(share_drawn, renderer_->draw(snapshot.panes[run].frame, layouts[run],
                                                  why ? std::optional(why->position) : std::nullopt,
                                                  theme, {pixels(), devicePixelRatioF()}));
    }
    Q_EMIT painted(share_drawn);
    if (layouts.size() == 1 && frame().labels.empty() && !has_overlay(scene_tool_)) return;
    QPainter painter(this);
    paint_pane_text(painter, snapshot.panes, layouts, theme, snapshot.focus);
    painter.setClipRect(layouts[snapshot.focus].box);
    paint_overlay(painter, scene_tool_, projection(), theme, frame().length_unit);
}

}  // namespace throng::ui
