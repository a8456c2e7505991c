#include "scene_editor/scene_tool.hpp"

#include <QApplication>

#include <algorithm>

namespace throng::ui {
namespace {

/// World units. Anything not snapped is rounded to this, which keeps files short.
constexpr double finest = 1e-3;
constexpr double closing_pixels = 9;

}  // namespace

SceneTool::SceneTool(Document& document) : document_(document) {
    connect(&document, &Document::edited_model_changed, this, [this] {
        selected_.reset();
        choose(nullptr);
    });
    connect(&document, &Document::agent_selected, this, [this] { select(std::nullopt); });
    // An undo may take away what is being dragged.
    connect(&document.undo_stack(), &QUndoStack::indexChanged, this, [this] { hold_.reset(); });
}

void SceneTool::choose(const Pen* pen) {
    pen_ = pen;
    if (pen != nullptr) selected_.reset();
    tip_.reset();
    drop_draft();
    Q_EMIT changed();
}

void SceneTool::set_snapping(bool snaps) {
    snaps_ = snaps;
    Q_EMIT changed();
}

const Feature* SceneTool::selected() const {
    return scene() != nullptr && selected_ ? scene()->find(*selected_) : nullptr;
}

void SceneTool::select(std::optional<FeatureId> id) {
    if (std::exchange(selected_, id) == id) return;
    if (id) document_.select(std::nullopt);
    Q_EMIT changed();
}

void SceneTool::erase_selected() {
    if (const Feature* const feature = selected())
        document_.edit_scene({EditScene::Verb::Erase, {.id = feature->id}});
}

bool SceneTool::draw(Geometry geometry) {
    const bool allowed =
        document_.edit_scene({EditScene::Verb::Draw, {{pen_->kind}, std::move(geometry)}});
    // The snapshot has yet to show it.
    if (allowed && scene() != nullptr) select(scene()->next_id(pen_->kind));
    return allowed;
}

bool SceneTool::redraw(const Feature& feature) {
    const Feature* const now = scene()->find(feature.id);
    return (now != nullptr && *now == feature) ||
           document_.edit_scene({EditScene::Verb::Redraw, feature});
}

std::optional<SceneTool::Hold> SceneTool::hold_at(Pointer pointer) const {
    if (scene() == nullptr) return std::nullopt;
    const Feature* const chosen = selected();
    if (const auto knob =
            chosen != nullptr ? knob_at(*chosen, pointer.place, pointer.scale) : std::nullopt)
        return Hold{*chosen, knob};
    if (const Feature* const feature = feature_edge_at(*scene(), pointer.place, pointer.scale))
        return Hold{*feature};
    // Inside anything else, a drag pans.
    if (chosen != nullptr && chosen == feature_round(*scene(), pointer.place)) return Hold{*chosen};
    return std::nullopt;
}

bool SceneTool::can_grab(Pointer pointer) const {
    return hold_at(pointer).has_value();
}

Vec2 SceneTool::settled(Pointer pointer) const {
    if (points_.size() > 2 &&
        length(pointer.place - points_.front()) * pointer.scale < closing_pixels)
        return points_.front();
    if (!snaps_ || !pointer.snaps) return on_grid(pointer.place, finest);
    return snapped(*scene(), pointer.place, pointer.scale,
                   hold_ ? std::optional(hold_->feature.id) : std::nullopt);
}

bool SceneTool::press(Pointer pointer) {
    // A pen can be taken up while a large plan is still opening.
    if (scene() == nullptr) return false;
    dragged_ = false;
    if (pen_ == nullptr) {
        hold_ = hold_at(pointer);
        if (!hold_) return false;
        select(hold_->feature.id);
    } else {
        const Vec2 point = settled(pointer);
        tip_ = point;
        if (points_.empty() || point != points_.back()) points_.push_back(point);
    }
    pressed_at_ = pointer.place;
    Q_EMIT draft_changed();
    return true;
}

void SceneTool::move(Pointer pointer) {
    if (scene() == nullptr || (pen_ == nullptr && !hold_)) return;
    tip_ = settled(pointer);
    if (pressed_at_) {
        const Vec2 moved = pointer.place - *pressed_at_;
        dragged_ = dragged_ || length(moved) * pointer.scale >= QApplication::startDragDistance();
        shift_ = on_grid(moved, snaps_ && pointer.snaps ? grid_pitch(pointer.scale) : finest);
    }
    Q_EMIT draft_changed();
}

void SceneTool::release() {
    if (hold_) {
        const auto edited = draft();
        drop_draft();
        tip_.reset();
        if (edited) redraw(*edited);
    } else if (dragged_ && points_.size() == 1) {
        finish(true);
    } else if (points_.size() > 3 && points_.back() == points_.front()) {
        finish(false);
    }
    pressed_at_.reset();
    dragged_ = false;
}

void SceneTool::click(Pointer pointer) {
    const Feature* const feature =
        scene() != nullptr ? feature_round(*scene(), pointer.place) : nullptr;
    select(feature != nullptr ? std::optional(feature->id) : std::nullopt);
}

bool SceneTool::double_click(Pointer pointer) {
    if (pen_ != nullptr) {
        finish(false);
        return true;
    }
    auto hold = hold_at(pointer);
    if (!hold) return false;
    if (hold->knob && hold->knob->kind == Knob::Kind::Corner) {
        Polyline& points = hold->feature.geometry.rings[hold->knob->ring];
        points.erase(points.begin() + static_cast<std::ptrdiff_t>(hold->knob->index));
        redraw(hold->feature);
    }
    return true;
}

bool SceneTool::press_key(int key) {
    const bool has_draft = !points_.empty() || hold_;
    if (key == Qt::Key_Escape && has_draft) {
        drop_draft();
    } else if (key == Qt::Key_Escape) {
        if (pen_ != nullptr) {
            choose(nullptr);
        } else {
            select(std::nullopt);
        }
    } else if (!points_.empty() && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        finish(false);
    } else if (!points_.empty() && key == Qt::Key_Backspace) {
        points_.pop_back();
        Q_EMIT draft_changed();
    } else {
        return false;
    }
    return true;
}

Geometry SceneTool::sketch(Polyline points, bool is_drag) const {
    points.erase(std::ranges::unique(points).begin(), points.end());
    if (pen_->stroke == Pen::Stroke::Line) return Geometry::line(std::move(points));
    const Rect box = Rect::round(points);
    if (is_drag && box.size().x > 0 && box.size().y > 0) return Geometry::rectangle(box);
    if (points.size() > 3 && points.front() == points.back()) points.pop_back();
    const bool closed = points.size() > 2 || pen_->stroke == Pen::Stroke::Polygon;
    return {{std::move(points)}, closed};
}

void SceneTool::finish(bool is_drag) {
    Polyline points = points_;
    if (is_drag && tip_) points.push_back(*tip_);
    drop_draft();
    const bool refused = points.size() > 1 && !draw(sketch(points, is_drag));
    // Corners that were clicked one by one are kept, for Backspace to put right.
    if (refused && !is_drag) points_ = std::move(points);
}

std::optional<Feature> SceneTool::draft() const {
    if (!tip_) return std::nullopt;
    if (!points_.empty()) {
        Polyline points = points_;
        points.push_back(*tip_);
        return Feature{.geometry = sketch(std::move(points), dragged_ && points_.size() == 1)};
    }
    if (!hold_ || !dragged_) return std::nullopt;
    if (hold_->knob) return with_knob_moved(hold_->feature, *hold_->knob, *tip_);
    Feature moved = hold_->feature;
    for (Polyline& ring : moved.geometry.rings) {
        // To a millionth, so that 0.1 + 0.2 is saved as 0.3.
        for (Vec2& point : ring) point = shift_ == Vec2{} ? point : on_grid(point + shift_, 1e-6);
    }
    return moved;
}

void SceneTool::forget_pointer() {
    if (points_.empty() && !hold_) tip_.reset();
    Q_EMIT draft_changed();
}

void SceneTool::drop_draft() {
    points_.clear();
    hold_.reset();
    Q_EMIT draft_changed();
}

}  // namespace throng::ui
