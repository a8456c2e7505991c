#include "sweep/figure.hpp"

#include "base/input_error.hpp"
#include "model/statistics.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <map>
#include <ranges>

namespace throng {
namespace {

using Style = Plot::Style;

/// With more, the dots for single runs would be a smear.
constexpr std::size_t most_dots = 4000;

/// The first run of each combination on one curve, by its place across.
using Strand = std::map<double, std::size_t>;

class SweepDrawer {
public:
    SweepDrawer(const SweepResults& results, MetricId metric)
        : results_(results),
          plan_(results.plan()),
          model_(plan_.model()),
          sweep_(plan_.sweep()),
          metric_(metric),
          across_(sweep_.axes[plan_.across()]) {
        for (const std::size_t axis : sweep_.dimensions()) {
            if (axis != plan_.across()) other_ = axis;
        }
        diagram_.across = Diagram::Axis::of(model_.parameters[across_.parameter]);
    }

    Diagram draw(bool as_curves) && {
        if (other_ && !as_curves && plan_.direction_of(0).empty()) {
            add_heat_map(*other_);
        } else {
            add_curves();
        }
        diagram_.curves.push_back(std::move(drifting_));
        std::erase_if(diagram_.curves,
                      [](const Plot::Curve& curve) { return curve.points.empty(); });
        return std::move(diagram_);
    }

private:
    /// In order of the other dimension, and then of the way there and the way back.
    std::vector<Strand> strands() const {
        std::map<std::pair<double, bool>, Strand> sorted;
        for (std::size_t run = 0; run < plan_.size(); run += sweep_.repeats) {
            const std::vector<SetParameter> changes = plan_.changes_of(run);
            const bool is_return = plan_.direction_of(run) != plan_.direction_of(0);
            sorted[{other_ ? changes[*other_].value : 0, is_return}]
                  [changes[plan_.across()].value] = run;
        }
        std::vector<Strand> all;
        all.reserve(sorted.size());
        for (auto& [key, strand] : sorted) all.push_back(std::move(strand));
        return all;
    }

    void add_heat_map(std::size_t up) {
        diagram_.up = Diagram::Axis::of(model_.parameters[sweep_.axes[up].parameter]);
        Diagram::HeatMap map{.columns = across_.values,
                             .colour = Diagram::Axis::of(plan_.metrics()[metric_])};
        std::ranges::sort(map.columns);
        for (const Strand& strand : strands()) {
            map.rows.push_back(plan_.changes_of(strand.begin()->second)[up].value);
            for (const auto& [place, first] : strand) {
                map.cells.push_back(results_.average(first, metric_).value());
                const auto seeds = std::views::iota(first, first + sweep_.repeats);
                if (std::ranges::any_of(
                        seeds, [&](std::size_t run) { return results_.is_drifting(run, metric_); }))
                    drifting_.points.push_back({place, map.rows.back()});
            }
        }
        diagram_.heat_map = std::move(map);
    }

    void add_curves() {
        const auto [low, high] = std::ranges::minmax(across_.values);
        diagram_.across.range = Range{low, high};
        diagram_.up = Diagram::Axis::of(plan_.metrics()[metric_]);
        if (sweep_.repeats > 1) {
            diagram_.band_label = "Mean ± SD of " + std::to_string(sweep_.repeats) + " seeds";
        } else if (error_metric()) {
            diagram_.band_label = "Mean ± standard error";
        }
        const std::vector<Strand> all = strands();
        if (all.size() == 1) {
            add_alone(all.front());
        } else {
            add_family(all);
        }
    }

    void add_alone(const Strand& strand) {
        Plot::Curve singles{Style::Singles};
        for (const auto& [place, first] : strand) {
            for (std::size_t run = first; run < first + sweep_.repeats; ++run) {
                const Reading value = results_.reading(run, metric_);
                if (value && sweep_.repeats > 1 && plan_.size() <= most_dots)
                    singles.points.push_back({place, *value});
            }
        }
        Plot::Curve mean = means_of(strand);
        Plot::Curve predicted = theory_of(strand);
        const std::vector<Plot::Curve> measured = published();
        // A line through the means would hide the theory that they should lie on.
        if (!predicted.points.empty() || !measured.empty()) mean.style = Style::Settled;
        diagram_.curves = {std::move(singles), std::move(mean), std::move(predicted)};
        diagram_.curves.insert(diagram_.curves.end(), measured.begin(), measured.end());
    }

    void add_family(std::span<const Strand> all) {
        const auto count = static_cast<int>(all.size());
        if (count >= category_count) diagram_.colours = ColourMap::Sequential;
        for (int index = 0; index < count; ++index) {
            const Strand& strand = all[index];
            Plot::Curve mean = means_of(strand);
            mean.label = label_of(strand.begin()->second);
            mean.tone = count < category_count ? category_tone(index)
                                               : 0.1F + 0.8F * static_cast<float>(index) /
                                                            static_cast<float>(count - 1);
            diagram_.curves.push_back(std::move(mean));
            if (index % sweep_.passes() == 0) diagram_.curves.push_back(theory_of(strand));
        }
    }

    std::string label_of(std::size_t run) const {
        std::string label;
        const auto add = [&](const std::string& part) { append_item(label, part); };
        if (other_) {
            const std::vector<SetParameter> changes = plan_.changes_of(run);
            for (const auto [id, value] :
                 std::span(changes).subspan(*other_, sweep_.together_with(*other_).size()))
                add(model_.parameters[id].label + ' ' + readable(model_.parameters[id], value));
        }
        if (sweep_.passes() > 1)
            add((other_ ? "going " : "Going ") + std::string(plan_.direction_of(run)));
        return label;
    }

    /// With one seed, a run's own error stands in for the spread.
    std::optional<MetricId> error_metric() const {
        if (!sweep_.has_statistics || metric_ >= model_.metrics.size()) return std::nullopt;
        return index_of(model_.metrics[metric_].key + "_error", plan_.metrics());
    }

    Plot::Curve means_of(const Strand& strand) {
        Plot::Curve mean{.style = Style::Swept, .key = diagram_.up.key};
        const std::optional<MetricId> error = error_metric();
        for (const auto& [place, first] : strand) {
            const Average over_seeds = results_.average(first, metric_);
            const Reading typical = over_seeds.value();
            if (!typical) continue;
            mean.points.push_back({place, *typical});
            if (sweep_.repeats > 1) {
                mean.spread.push_back(over_seeds.spread());
            } else if (error) {
                mean.spread.push_back(results_.reading(first, *error).value_or(0));
            }
            for (std::size_t run = first; run < first + sweep_.repeats; ++run) {
                const Reading value = results_.reading(run, metric_);
                if (value && results_.is_drifting(run, metric_) &&
                    drifting_.points.size() < most_dots)
                    drifting_.points.push_back({place, *value});
            }
        }
        return mean;
    }

    bool shows_theory() const {
        return metric_ < model_.metrics.size() && plan_.experiment().theory() == Theory::Shown;
    }

    Plot::Curve theory_of(const Strand& strand) const {
        if (!shows_theory()) return {};
        const auto reference = std::get<MetricChart>(model_.charts[metric_].content).reference;
        if (!reference) return {};
        Plot::Curve curve{Style::Theory, predicted_response(), model_.metrics[*reference].label};
        if (!curve.points.empty()) return curve;
        for (const auto& [place, first] : strand) {
            if (const Reading found = results_.average(first, *reference).value())
                curve.points.push_back({place, *found});
        }
        return curve;
    }

    /// The model's own curve, which is finer than the sweep's values.
    std::vector<Vec2> predicted_response() const {
        const Script& script = plan_.experiment().script;
        for (const Chart& chart : model_.charts) {
            const auto* const response = std::get_if<ResponseChart>(&chart.content);
            if (response == nullptr || response->parameter != across_.parameter ||
                response->metric != metric_ || sweep_.axes.size() > 1 || !script.events.empty())
                continue;
            const auto [low, high] = std::ranges::minmax(across_.values);
            return Replay(script).simulation().predicted_response(
                {std::min(low, 0.0), std::max(high, 0.0)});
        }
        return {};
    }

    /// What has been measured of this metric against the swept parameter.
    std::vector<Plot::Curve> published() const {
        std::vector<Plot::Curve> curves;
        for (const Chart& chart : model_.charts) {
            const auto* const relation = std::get_if<RelationChart>(&chart.content);
            if (relation == nullptr || relation->kind != RelationChart::Across::Parameter ||
                relation->metric != metric_ || relation->across != across_.parameter ||
                !shows_theory())
                continue;
            for (Published& each : relation->published(plan_.experiment().script.start.parameters))
                curves.push_back(curve_of(std::move(each), curves.size()));
        }
        return curves;
    }

    const SweepResults& results_;
    const SweepPlan& plan_;
    const Model& model_;
    const Sweep& sweep_;
    MetricId metric_;
    const SweepAxis& across_;
    /// The second dimension's axis.
    std::optional<std::size_t> other_;
    Diagram diagram_;
    Plot::Curve drifting_{.style = Style::Drifting, .label = "Still drifting"};
};

}  // namespace

MetricId SweepFigure::metric_in(const SweepPlan& plan) const {
    return metric < plan.metrics().size() ? metric : subject_of(plan.model(), metric);
}

void check_drawable(const SweepPlan& plan) {
    if (const std::size_t varied = plan.sweep().dimensions().size(); varied > 2)
        throw InputError(Cause::OverLimit,
                         "a figure can show one or two parameters, and this sweep varies " +
                             std::to_string(varied));
}

Diagram diagram_of(const SweepResults& results, SweepFigure figure) {
    check_drawable(results.plan());
    return SweepDrawer(results, figure.metric_in(results.plan())).draw(figure.as_curves);
}

}  // namespace throng
