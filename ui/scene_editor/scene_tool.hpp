#pragma once

#include "document/document.hpp"
#include "scene_editor/pens.hpp"
#include "scene_editor/picking.hpp"

namespace throng::ui {

/// Turns presses and drags into edits to the scene. Nothing is changed until a shape is finished or
/// let go.
class SceneTool : public QObject {
    Q_OBJECT

public:
    explicit SceneTool(Document& document);

    struct Pointer {
        Vec2 place;
        /// Pixels in a world unit.
        double scale = 1;
        bool snaps = true;
    };

    /// Null while it selects.
    const Pen* pen() const { return pen_; }
    void choose(const Pen* pen);
    bool snaps() const { return snaps_; }
    void set_snapping(bool snaps);

    /// Null unless it exists.
    const Feature* selected() const;
    void select(std::optional<FeatureId> id);
    void erase_selected();
    /// With the pen in hand. Each returns whether the edit was allowed.
    bool draw(Geometry geometry);
    bool redraw(const Feature& feature);

    /// Whether the press is its own. If so, the moves and the release that follow are too.
    bool press(Pointer pointer);
    void move(Pointer pointer);
    void release();
    /// A click that nothing else wanted.
    void click(Pointer pointer);
    /// Finishes a shape, or removes a corner. Returns whether there was either to do.
    bool double_click(Pointer pointer);
    bool press_key(int key);
    bool can_grab(Pointer pointer) const;

    /// The shape being drawn or dragged, as it would be if finished now.
    std::optional<Feature> draft() const;
    /// Where the next point would go.
    std::optional<Vec2> tip() const { return tip_; }
    void forget_pointer();

Q_SIGNALS:
    /// The pen, the snapping or the selection.
    void changed();
    void draft_changed();

private:
    struct Hold {
        Feature feature;
        /// Nothing if it is held whole.
        std::optional<Knob> knob;
    };

    const Scene* scene() const { return document_.snapshot()->scene.get(); }
    std::optional<Hold> hold_at(Pointer pointer) const;
    Vec2 settled(Pointer pointer) const;
    Geometry sketch(Polyline points, bool is_drag) const;
    void finish(bool is_drag);
    void drop_draft();

    Document& document_;
    const Pen* pen_ = nullptr;
    bool snaps_ = true;
    std::optional<FeatureId> selected_;

    Polyline points_;
    std::optional<Vec2> tip_;
    std::optional<Hold> hold_;
    Vec2 shift_;
    std::optional<Vec2> pressed_at_;
    bool dragged_ = false;
};

}  // namespace throng::ui
