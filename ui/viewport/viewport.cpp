#include "viewport/viewport.hpp"

#include "scene_editor/scene_overlay.hpp"
#include "viewport/opengl_canvas.hpp"
#include "viewport/raster_renderer.hpp"

#include <QPainter>

#include <algorithm>

namespace throng::ui {

Viewport::Viewport(Document& document, SceneTool& scene_tool, const Appearance& appearance)
    : document_(document), scene_tool_(scene_tool), appearance_(appearance) {
    setAccessibleName(tr("View of the run"));
    setAccessibleDescription(tr("The arrow keys pan, plus and minus zoom, and F fits the view."));
    setMinimumSize(240, 160);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    if (OpenGlCanvas::available()) use_opengl();
    const auto refresh = [this] {
        report_pointer();
        redraw();
    };
    connect(&document, &Document::snapshot_changed, this, refresh);
    connect(&document, &Document::view_changed, this, refresh);
    connect(&appearance, &Appearance::changed, this, refresh);
    connect(&scene_tool, &SceneTool::changed, this, refresh);
    connect(&scene_tool, &SceneTool::draft_changed, this, refresh);
}

std::vector<PaneLayout> Viewport::pane_layouts() const {
    return lay_out(document_.snapshot()->panes, document_.camera(), {{}, pixels()},
                   fontMetrics().height());
}

RunId Viewport::run_at(Vec2 pixel) const {
    const std::vector<PaneLayout> layouts = pane_layouts();
    const auto found = std::ranges::find_if(
        layouts, [&](const PaneLayout& pane) { return pane.box.contains(pixel); });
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
    Rect all = frame().stage.including(frame().extent.low).including(frame().extent.high);
    bool strayed = frame().enclosed && length(all.size()) > 1.1 * length(frame().stage.size());
    if (const auto& underlay = document_.view().underlay) {
        const auto& scene = document_.snapshot()->scene;
        all = bounds_of(*underlay, picture_of(*underlay).size());
        all = all.including(scene ? scene->bounds().value_or(all) : all);
        strayed = true;
    }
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

void Viewport::use_opengl() {
    canvas_ = new OpenGlCanvas(this);
    connect(canvas_, &OpenGlCanvas::painting, this, &Viewport::draw_with);
    connect(canvas_, &OpenGlCanvas::failed, this, [this](const QString& cause) {
        Q_EMIT document_.notice(tr("Nothing can be drawn: %1").arg(cause));
    });
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) {
    if (canvas_ != nullptr) canvas_->resize(size());
}

void Viewport::redraw() {
    if (canvas_ != nullptr) {
        canvas_->update();
    } else {
        update();
    }
}

template <class DrawPane>
void Viewport::draw_panes(const DrawPane& draw_pane) {
    const std::vector<PaneLayout> layouts = pane_layouts();
    double share_drawn = 1;
    for (RunId run = 0; run < layouts.size(); ++run) {
        const Pane& pane = document_.snapshot()->panes[run];
        const auto selected = pane.why ? std::optional(pane.why->position) : std::nullopt;
        share_drawn = std::min(share_drawn, draw_pane(pane.frame, layouts[run], selected));
    }
    Q_EMIT painted(share_drawn);
}

void Viewport::draw_with(OpenGlRenderer& renderer) {
    const Theme& theme = appearance_.theme();
    renderer.clear(theme);
    draw_panes([&](const Frame& frame, const PaneLayout& layout, std::optional<Vec2> selected) {
        return renderer.draw(frame, layout, selected, theme, {pixels(), devicePixelRatioF()});
    });
    // A painter is slow to start on OpenGL.
    if (document_.snapshot()->panes.size() == 1 && frame().labels.empty() &&
        !has_overlay(scene_tool_) && !document_.view().underlay)
        return;
    QPainter painter(canvas_);
    paint_text_and_tool(painter);
}

void Viewport::paintEvent(QPaintEvent* /*event*/) {
    if (canvas_ != nullptr) return;
    const Theme& theme = appearance_.theme();
    QPainter painter(this);
    painter.fillRect(rect(), theme.canvas);
    draw_panes([&](const Frame& frame, const PaneLayout& layout, std::optional<Vec2> selected) {
        return paint_pane(painter, frame, layout, selected, theme);
    });
    paint_text_and_tool(painter);
}

void Viewport::paint_text_and_tool(QPainter& painter) {
    const Snapshot& snapshot = *document_.snapshot();
    const Theme& theme = appearance_.theme();
    const std::vector<PaneLayout> layouts = pane_layouts();
    if (const auto& underlay = document_.view().underlay) {
        for (const PaneLayout& layout : layouts) {
            painter.setClipRect(box_of(layout));
            underlay_ink_.paint(painter, *underlay, layout.main, theme);
        }
        painter.setClipping(false);
    }
    paint_pane_text(painter, snapshot.panes, layouts, theme, snapshot.focus);
    painter.setClipRect(box_of(layouts[snapshot.focus]));
    paint_overlay(painter, scene_tool_, projection(), theme, frame().length_unit);
}

}  // namespace throng::ui
