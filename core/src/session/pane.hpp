#pragma once

#include "drawing/frame.hpp"
#include "model/explanation.hpp"

namespace throng {

/// One run's part of the view.
struct Pane {
    Frame frame;
    // These are empty unless runs are being compared.
    std::string label;
    /// Its model, if there are several, and its values of the parameters in which the runs differ.
    std::string differences;

    /// Of the selected agent, if this run has it.
    std::optional<Explanation> why;
    /// False for a run that is on other ground than the one in focus, and so is shown whole.
    bool obeys_camera = true;
};

/// Tells compared runs apart, the same over their panes and in the charts.
inline constexpr ColourMap run_colours = ColourMap::Categories;
constexpr float run_tone(std::size_t run) {
    return category_tone(static_cast<int>(run));
}

}  // namespace throng
