#pragma once

#include "plot/diagram.hpp"

namespace throng {

/// What the user may choose for an axis of a figure. Whatever is not given follows the data.
struct AxisStyle {
    static constexpr Range limits{-1e15, 1e15};

    /// Throws InputError if its ends are impossible.
    void check() const;

    std::optional<std::string> title;
    std::optional<double> low;
    std::optional<double> high;
    bool logarithmic = false;
};

/// An axis of a chart, in the window or in a figure, laid along some pixels.
struct AxisScale {
    struct Tick {
        double value = 0;
        /// Empty for a minor one.
        std::string label;

        friend bool operator==(const Tick&, const Tick&) = default;
    };

    enum class Fit : std::uint8_t {
        /// The axis ends where its values do.
        Tight,
        /// A little beyond them, so that no dot is cut.
        Padded,
        /// At round numbers, and holding 0.
        Round,
        /// At round numbers, wherever they are.
        RoundAbout,
        /// Half way to where the next value would be, for the cells of a heat map.
        Cells,
    };

    /// Holds `values` and the axis's own range. Throws InputError if the style's limits are
    /// impossible.
    static AxisScale fitted(const Diagram::Axis& axis, std::span<const double> values, Fit fit,
                            const AxisStyle& style);

    /// False for what a logarithmic axis has no place for.
    bool can_show(double value) const { return !logarithmic || value > 0; }
    double pixel(double value) const;
    /// For labels that need this many pixels each.
    std::vector<Tick> ticks(double spacing) const;

    Range range{0, 1};
    bool logarithmic = false;
    /// Where the ends of the range are.
    Range pixels{0, 1};
    /// Used as they are, if there are any.
    std::vector<Tick> fixed_ticks;
};

/// For curves. It holds those that were measured.
AxisScale scale_across(const Diagram& diagram, const AxisStyle& style);
/// For the axis upwards.
inline AxisScale::Fit usual_fit(const Diagram& diagram) {
    return diagram.has(Plot::Style::Cloud) ? AxisScale::Fit::RoundAbout : AxisScale::Fit::Round;
}
/// It holds what is on show `across`.
AxisScale scale_up(const Diagram& diagram, Range across, AxisScale::Fit fit,
                   const AxisStyle& style);

}  // namespace throng
