#include "plot/axis_scale.hpp"

#include "base/input_error.hpp"
#include "math/round_numbers.hpp"
#include "plot/curves.hpp"
#include "text/numbers.hpp"

#include <algorithm>

namespace throng {
namespace {

/// A heat map with no more columns than this has each one's value written.
constexpr std::size_t most_named_cells = 9;

/// With a true minus sign.
std::string as_label(std::string_view number) {
    std::string label;
    for (const char letter : number) label += letter == '-' ? "−" : std::string(1, letter);
    return label;
}

std::string power_of_ten(int power) {
    if (std::abs(power) <= 3) return as_label(exact(std::pow(10, power)));
    constexpr std::array raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::string label = power < 0 ? "10⁻" : "10";
    for (const char digit : std::to_string(std::abs(power))) label += raised.at(digit - '0');
    return label;
}

std::vector<AxisScale::Tick> linear_ticks(Range range, double most) {
    const double step = round_step_above((range.high - range.low) / std::max(most, 2.5));
    const int places = std::max(0, static_cast<int>(-std::floor(std::log10(step) + 1e-9)));
    const double first = std::ceil(range.low / step - 1e-9);
    std::vector<AxisScale::Tick> ticks;
    for (int index = 0; index <= std::floor(range.high / step + 1e-9) - first; ++index) {
        const double value = (first + index) * step + 0.0;
        ticks.push_back(
            {value, as_label(places > 6 || step > 1e6 ? rounded(value, 6) : fixed(value, places))});
    }
    return ticks;
}

std::vector<AxisScale::Tick> logarithmic_ticks(Range range, double most) {
    const double decades = std::log10(range.high) - std::log10(range.low);
    const int stride = static_cast<int>(std::ceil(decades / std::max(most, 2.0)));
    std::vector<AxisScale::Tick> ticks;
    for (int power = static_cast<int>(std::floor(std::log10(range.low)));
         power <= std::log10(range.high) + 1e-9; ++power) {
        for (int multiple = 1; multiple < (stride == 1 ? 10 : 2); ++multiple) {
            const double value = multiple * std::pow(10, power);
            if (value < range.low * (1 - 1e-9) || value > range.high * (1 + 1e-9)) continue;
            ticks.push_back({value});
            if (multiple == 1 && power % stride == 0) ticks.back().label = power_of_ten(power);
            if ((multiple == 2 || multiple == 5) && 3 * decades <= std::max(most, 4.0))
                ticks.back().label = as_label(rounded(value, 6));
        }
    }
    return ticks;
}

/// In the axis's own measure, which for a logarithmic one is powers of ten.
Range widened(Range range, std::span<const double> places, AxisScale::Fit fit, bool logarithmic) {
    if (fit == AxisScale::Fit::Round && !logarithmic) return rounded_out(range.including({0, 0}));
    if (fit == AxisScale::Fit::RoundAbout && !logarithmic) return rounded_out(range, 7);
    if (range.high - range.low <= 1e-9 * std::abs(range.high)) {
        const double room = std::max(0.5, std::abs(range.high) / 100);
        return {range.low - (fit == AxisScale::Fit::Tight ? 0 : room), range.high + room};
    }
    if (fit == AxisScale::Fit::Cells && places.size() > 1)
        return {range.low - (places[1] - places[0]) / 2,
                range.high + (places.back() - places.end()[-2]) / 2};
    const double margin = fit == AxisScale::Fit::Tight ? 0 : 0.025 * (range.high - range.low);
    return {range.low - margin, range.high + margin};
}

/// At each of a choice's options, or else at each of a few cells.
std::vector<AxisScale::Tick> named_ticks(const Diagram::Axis& axis, std::span<const double> cells) {
    std::vector<AxisScale::Tick> ticks;
    ticks.reserve(axis.names.size());
    for (std::size_t index = 0; index < axis.names.size(); ++index)
        ticks.push_back({static_cast<double>(index), axis.names[index]});
    if (!ticks.empty() || cells.size() > most_named_cells) return ticks;
    for (const double value : cells) ticks.push_back({value, as_label(rounded(value, 4))});
    return ticks;
}

}  // namespace

void AxisStyle::check() const {
    if (low && high && *high - *low <= 1e-12 * std::max(std::abs(*high), 1e-200))
        throw InputError(Cause::BadValue, "an axis cannot run from " + exact(*low) + " to " +
                                              exact(*high) + "; give the lower end first");
    if (logarithmic && std::min(low.value_or(1), high.value_or(1)) <= 0)
        throw InputError(Cause::BadValue, "a logarithmic axis must start above 0");
}

AxisScale AxisScale::fitted(const Diagram::Axis& axis, std::span<const double> values, Fit fit,
                            const AxisStyle& style) {
    AxisStyle whole = style;
    whole.logarithmic = style.logarithmic || axis.is_logarithmic;
    whole.check();
    AxisScale scale{.logarithmic = whole.logarithmic && axis.names.empty()};
    const auto place_of = [&](double value) {
        return scale.logarithmic ? std::log10(value) : value;
    };
    std::vector<double> places;
    for (const double value : values) {
        if (scale.can_show(value)) places.push_back(place_of(value));
    }
    if (axis.range && fit != Fit::Cells) {
        for (const double end : {axis.range->low, axis.range->high}) {
            if (scale.can_show(end)) places.push_back(place_of(end));
        }
    }
    Range range =
        places.empty() ? Range{0, 1} : Range{std::ranges::min(places), std::ranges::max(places)};
    range = axis.names.empty() ? widened(range, places, fit, scale.logarithmic)
                               : Range{range.low - 0.5, range.high + 0.5};

    const double span = range.high - range.low;
    if (style.low) range.low = place_of(*style.low);
    if (style.high) range.high = place_of(*style.high);
    if (range.high <= range.low)
        range = style.low ? Range{range.low, range.low + std::max(span, std::abs(range.low))}
                          : Range{range.high - std::max(span, std::abs(range.high)), range.high};
    const auto value_at = [&](double place) {
        return scale.logarithmic ? std::pow(10, std::clamp(place, -300.0, 300.0)) : place;
    };
    scale.range = {value_at(range.low), value_at(range.high)};

    scale.fixed_ticks = named_ticks(axis, fit == Fit::Cells ? values : std::span<const double>());
    std::erase_if(scale.fixed_ticks,
                  [&](const Tick& tick) { return !scale.range.contains(tick.value); });
    return scale;
}

double AxisScale::pixel(double value) const {
    // Far enough off the axis to be cut away, and no further.
    constexpr double furthest = 1e4;
    const double share = logarithmic ? (std::log(std::max(value, 1e-308)) - std::log(range.low)) /
                                           (std::log(range.high) - std::log(range.low))
                                     : (value - range.low) / (range.high - range.low);
    return std::lerp(pixels.low, pixels.high, std::clamp(share, -furthest, furthest));
}

std::vector<AxisScale::Tick> AxisScale::ticks(double spacing) const {
    if (!fixed_ticks.empty()) return fixed_ticks;
    const double most = std::abs(pixels.high - pixels.low) / spacing;
    return logarithmic && range.high > 6 * range.low ? logarithmic_ticks(range, most)
                                                     : linear_ticks(range, most);
}

AxisScale scale_across(const Diagram& diagram, const AxisStyle& style) {
    std::vector<double> places;
    for (const Plot::Curve& curve : diagram.curves) {
        if (curve.style == Plot::Style::Theory) continue;
        for (const Vec2 point : curve.points) places.push_back(point.x);
    }
    return AxisScale::fitted(diagram.across, places,
                             diagram.clock || diagram.has(Plot::Style::Bars)
                                 ? AxisScale::Fit::Tight
                                 : AxisScale::Fit::Padded,
                             style);
}

AxisScale scale_up(const Diagram& diagram, Range across, AxisScale::Fit fit,
                   const AxisStyle& style) {
    std::vector<double> values;
    for (const Plot::Curve& curve : diagram.curves) {
        for (std::size_t index = 0; index < curve.points.size(); ++index) {
            const auto [x, y] = curve.points[index];
            if (!across.contains(x)) continue;
            values.push_back(y);
            if (curve.spread.empty() || diagram.up.range) continue;
            values.push_back(y + curve.spread[index]);
            // A band that all but reaches 0 would add empty decades.
            if (!style.logarithmic && !diagram.up.is_logarithmic)
                values.push_back(y - curve.spread[index]);
        }
    }
    // Rounding may leave a reading a hair outside its limits, which is no reason for a longer axis.
    if (diagram.up.range && !style.logarithmic) values.clear();
    return AxisScale::fitted(diagram.up, values, fit, style);
}

}  // namespace throng
