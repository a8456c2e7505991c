#include "plan_formats/sizing.hpp"

#include "base/range.hpp"
#include "intake/units.hpp"
#include "text/numbers.hpp"

#include <algorithm>
#include <numbers>

namespace throng::plans {
namespace {

constexpr auto plan_units = intake::length_units_and("degrees");

// How wide a plan can be, in metres, before its unit is in doubt.
constexpr Range likely_if_unstated{1, 1000};
constexpr Range likely_if_stated{1, 5000};

// Of WGS 84.
constexpr double equator_radius = 6'378'137;
constexpr double eccentricity_squared = 0.006'694'379'99;

Affine evenly(double factor) {
    return Affine::scale({factor, factor});
}

/// The metres in a degree each way, by the ellipsoid's radii of curvature.
Vec2 degree_at(double latitude) {
    const Vec2 way = direction_at(latitude / 360);
    const double squash = 1 - eccentricity_squared * way.y * way.y;
    const double across = equator_radius / std::sqrt(squash) * std::numbers::pi / 180;
    return {across * way.x, across * (1 - eccentricity_squared) / squash};
}

Sizing from_degrees(Rect bounds, const Interview& interview) {
    const Rect globe{{-360, -90}, {360, 90}};
    if (!globe.contains(bounds.low) || !globe.contains(bounds.high))
        interview.ask(Topic::Unit,
                      "its coordinates cannot be longitudes and latitudes. What is its unit?");
    return {Affine::scale(degree_at(bounds.centre().y)) * Affine::shift(-bounds.low), "in degrees"};
}

/// It stretches the ground by the secant of the latitude.
Sizing from_mercator(Rect bounds) {
    const double height = bounds.centre().y / equator_radius;
    const Vec2 degree = degree_at(360 * turns_of({1, std::sinh(std::clamp(height, -9.0, 9.0))}));
    const double stretch = std::cosh(std::clamp(height, -9.0, 9.0));
    const Vec2 scale =
        Vec2{degree.x, degree.y / stretch} / (equator_radius * std::numbers::pi / 180);
    return {Affine::scale(scale) * Affine::shift(-bounds.low), "in Web Mercator"};
}

/// Why the file's own word will not do, if it will not.
std::optional<std::string> doubt_of_unit(const Measure& measure, Rect bounds) {
    const double across = std::max(bounds.size().x, bounds.size().y);
    if (measure.kind == Measure::Kind::Doubtful) return measure.doubt;
    if (measure.kind == Measure::Kind::Degrees && across >= 1)
        return "it says that it is in degrees, and spans " + rounded(across) + " of them";
    if (measure.kind == Measure::Kind::Unstated && !likely_if_unstated.contains(across))
        return "it states no unit, and is " + rounded(across, 4) + " across";
    if (measure.kind == Measure::Kind::Stated &&
        !likely_if_stated.contains(across * measure.metres))
        return "by its own unit it is " + rounded(across * measure.metres, 4) + " m across";
    return std::nullopt;
}

std::optional<std::size_t> own_unit(const Measure& measure) {
    if (measure.kind == Measure::Kind::Page || measure.kind == Measure::Kind::WebMercator)
        return std::nullopt;
    const double metres = measure.kind == Measure::Kind::Degrees ? 0 : measure.metres;
    for (std::size_t unit = 0; unit < plan_units.size(); ++unit) {
        if (std::abs(plan_units.at(unit).metres - metres) <= 1e-9 * metres) return unit;
    }
    return std::nullopt;
}

}  // namespace

Sizing choose_size(const Measure& measure, Rect bounds, Interview& interview) {
    const auto is_answered = [&](Topic topic) { return interview.answer_to(topic).has_value(); };
    const auto answers = std::ranges::count_if(intake::sizing_topics, is_answered);
    const auto doubt = doubt_of_unit(measure, bounds);
    const bool is_page = measure.kind == Measure::Kind::Page;
    const auto unit =
        interview.choose(Topic::Unit, keys_of(plan_units),
                         doubt || is_answered(Topic::Width) ? std::nullopt : own_unit(measure));
    const auto scale = is_page ? interview.choose_number(Topic::Scale) : std::nullopt;
    const auto width = interview.choose_number(Topic::Width);
    if (answers > 1) interview.fail(0, "give only one of unit, scale and width", Cause::Conflict);

    if (width && bounds.size().x > 0)
        return {evenly(*width / bounds.size().x), "made " + rounded(*width, 6) + " m wide"};
    if (scale) return {evenly(*scale * measure.metres), "at 1:" + exact(*scale)};
    if (unit) {
        const auto& [key, metres] = plan_units.at(*unit);
        return metres > 0 ? Sizing{evenly(metres), "in " + std::string(key)}
                          : from_degrees(bounds, interview);
    }
    if (is_page) {
        interview.ask(Topic::Scale,
                      "it is a drawing " + rounded(1000 * bounds.size().x * measure.metres) +
                          " mm wide on a page, at a scale that it does not state. What is "
                          "the scale, or the true width?");
    }
    if (doubt) interview.ask(Topic::Unit, *doubt + ". What is its unit?");
    if (measure.kind == Measure::Kind::WebMercator) return from_mercator(bounds);
    return {evenly(measure.metres), "at full size"};
}

}  // namespace throng::plans
