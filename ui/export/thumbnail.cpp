#include "export/thumbnail.hpp"

#include "export/clip.hpp"
#include "painting/frame_painter.hpp"

#include <QPainter>

namespace throng::ui {
namespace {

/// Time to take shape; or less, where the run would be over by then.
constexpr double seconds_in = 13;
constexpr double seconds_into_a_short_run = 7;
/// Drawn this much smaller and enlarged, which keeps lines and glyphs bold enough for an icon.
constexpr double boldness = 1.6;
constexpr double closest = 2.5;

/// The stage, or less of it where a crowd would otherwise be a speck.
Rect subject_of(const Frame& frame, const Model& model) {
    if (model.wake.paths || !model.wake.trails || model.has_end) return frame.stage;
    const Vec2 least = frame.stage.size() / (2 * closest);
    return frame.extent.including(frame.extent.centre() - least)
        .including(frame.extent.centre() + least);
}

}  // namespace

QImage thumbnail_of(const Experiment& experiment) {
    Experiment plain = experiment;
    plain.view.selected.reset();
    const Shot shot = Filming(plain, false)
                          .shot_at(Clock(experiment.script.start)
                                       .steps_in(experiment.model().has_end
                                                     ? seconds_into_a_short_run
                                                     : seconds_in * experiment.view.speed));
    QImage image(thumbnail_size, QImage::Format_RGB32);
    image.fill(Theme::dark().canvas);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(boldness, boldness);
    const Vec2 cell{image.width() / boldness / static_cast<double>(shot.panes.size()),
                    image.height() / boldness};
    // A view's usual border would be most of so small a picture.
    constexpr Vec2 border{14, 14};
    for (const Pane& pane : shot.panes) {
        Projection projection =
            Projection::fitting(subject_of(pane.frame, experiment.model()), cell + border);
        projection.pixels = cell;
        paint_frame(painter, pane.frame, {{}, projection, {}}, Theme::dark());
        painter.translate(cell.x, 0);
    }
    return image;
}

}  // namespace throng::ui
