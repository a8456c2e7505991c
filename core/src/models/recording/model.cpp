#include "models/recording/model.hpp"

#include "math/hasher.hpp"
#include "measure/clumping.hpp"
#include "model/common_settings.hpp"
#include "models/recording/observation.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <array>

namespace throng {
namespace {

using namespace recording;

double duration_of(const Tracks& tracks) {
    return std::max(0.0, tracks.facts().frames - 1.0) / tracks.facts().frame_rate;
}

class RecordingSimulation final : public Cloneable<RecordingSimulation> {
public:
    explicit RecordingSimulation(const Start& start)
        : player_(start.model->tracks, parameter_table().read(start.parameters), scene_of(start)) {}

    std::size_t checkpoint_bytes() const override { return sizeof(*this) + player_.bytes(); }

    bool step(const std::stop_token& stop) override {
        if (stop.stop_requested()) return false;
        player_.step();
        return true;
    }
    bool finished() const override { return player_.steps() >= player_.last_step(); }
    std::optional<Step> last_step() const override { return player_.last_step(); }

    std::optional<std::string> trouble() const override {
        const Tracks& tracks = player_.tracks();
        if (tracks.sightings().empty())
            return "the recording has no tracks; import a table of them";
        if (player_.steps() > player_.last_step())
            return "the run goes on past the end of the recording, which lasts " +
                   rounded(duration_of(tracks), 6) + " s; nobody is there after that";
        if (player_.steps() > 0 || player_.frame() < tracks.facts().frames) return std::nullopt;
        return "start_time is past the end: the recording lasts only " +
               rounded(duration_of(tracks), 6) + " s";
    }

    void set_parameters(const Values& /*parameters*/) override {}
    std::optional<ListedAgent> describe(AgentId id) const override {
        return find(id) ? std::optional(ListedAgent()) : std::nullopt;
    }
    void change(AgentId /*id*/, std::size_t /*field*/, const FieldValue& /*value*/) override {}

    std::shared_ptr<const Scene> scene() const override { return player_.ground().scene; }
    void edit_scene(std::span<const EditScene> edits) override {
        auto edited = std::make_shared<Scene>(*scene());
        for (const EditScene& edit : edits) edited->apply(edit);
        player_.set_scene(std::move(edited));
    }

    std::size_t agent_count() const override { return player_.rows().size(); }

    std::uint64_t state_hash() const override {
        Hasher hasher;
        hasher.add(std::uint64_t{player_.frame()})
            .add(static_cast<std::uint64_t>(player_.counters().total()));
        for (const std::uint32_t row : player_.rows()) {
            const Vec2 position = player_.tracks()[row].position;
            hasher.add(std::uint64_t{player_.id_at(row)}).add(position.x).add(position.y);
        }
        return hasher.value();
    }

    bool measure(std::span<const MetricId> metrics, std::span<Reading> readings,
                 const std::stop_token& /*stop*/) const override {
        metric_table().measure(player_, metrics, readings);
        return true;
    }

    bool for_each_agent(FunctionRef<void(const AgentRow&)> visit,
                        const std::stop_token& /*stop*/) const override {
        for (const std::uint32_t row : player_.rows()) {
            std::array<Reading, 2> columns;
            if (const auto velocity =
                    player_.tracks().velocity_at(row, player_.parameters().velocity_window))
                columns = {velocity->x, velocity->y};
            visit({player_.id_at(row), player_.tracks()[row].position, columns});
        }
        return true;
    }

    Topology topology() const override { return player_.tracks().topology(); }
    std::optional<double> reach() const override { return player_.parameters().link; }

    Frame draw(const Values& view_settings, const Past& /*past*/) const override {
        return recording::draw(player_, look_table().read(view_settings));
    }

    std::optional<Explanation> explain(AgentId id, Frame& frame) const override {
        const auto place = find(id);
        return place ? std::optional(recording::explain(player_, *place, frame)) : std::nullopt;
    }

private:
    std::optional<std::size_t> find(AgentId id) const {
        const auto id_at = [this](std::uint32_t row) { return player_.id_at(row); };
        const std::span<const std::uint32_t> rows = player_.rows();
        const auto found = std::ranges::lower_bound(rows, id, {}, id_at);
        if (found == rows.end() || id_at(*found) != id) return std::nullopt;
        return found - rows.begin();
    }

    Player player_;
};

/// The median distance to the nearest other, over a few frames; 0 if nobody has company.
double usual_gap(const Tracks& tracks) {
    std::vector<float> gaps;
    const std::size_t rows = tracks.sightings().size();
    for (std::size_t row = rows / 10; row < rows; row += rows / 5 + 1) {
        measure::Configuration agents;
        for (const std::uint32_t other : tracks.in_frame(tracks.sightings()[row].frame))
            agents.positions.push_back(tracks[other].position);
        if (agents.size() > 1)
            std::ranges::copy(measure::nearest_distances(agents), std::back_inserter(gaps));
    }
    std::ranges::sort(gaps);
    return gaps.empty() ? 0 : gaps[gaps.size() / 2];
}

/// Gives a length its default, and a slider round that.
void suit(Setting& setting, double length) {
    const auto tidy = [&](double value) {
        return std::clamp(as_rounded(value, 2), setting.limits.low, setting.limits.high);
    };
    setting.initial = tidy(length);
    setting.slider = {tidy(length * setting.slider.low), tidy(length * setting.slider.high)};
}

void suit_to(const Tracks& tracks, Model& model) {
    const auto parameter = [&](std::string_view key) -> Setting& {
        return model.parameters[index_of(key, model.parameters)];
    };
    parameter(time_step_key).initial =
        std::clamp(1 / tracks.facts().frame_rate, parameter(time_step_key).limits.low,
                   parameter(time_step_key).limits.high);
    Setting& glyph_size = model.view_settings[index_of("glyph_size", model.view_settings)];
    const std::string& unit = tracks.facts().unit;
    parameter("link").unit = glyph_size.unit = model.length_unit = unit;
    for (Metric& metric : model.metrics) {
        if (const std::size_t at = metric.unit.find('m'); at != std::string::npos)
            metric.unit.replace(at, 1, unit);
    }
    const double extent = length(tracks.bounds().size());
    if (extent == 0) return;
    parameter(start_time_key).slider.high =
        std::clamp(duration_of(tracks), 1e-3, parameter(start_time_key).limits.high);
    const double gap = usual_gap(tracks);
    suit(parameter("link"), gap > 0 ? 3 * gap : extent / 10);
    suit(glyph_size, std::min(gap > 0 ? std::max(0.8 * gap, extent / 300) : extent, extent / 40));
}

}  // namespace

Model recording_model(std::shared_ptr<const Tracks> tracks) {
    const std::string speed_unit = tracks->facts().unit + "/s";
    Model model{.key = "recording",
                .title = "Recording",
                .agent_noun = "track",
                .since_format = 2,
                .parameters = parameter_table().settings(),
                .view_settings = look_table().settings(),
                .metrics = metric_table().metrics(),
                .first_charts = {"polarisation", "mean_speed"},
                .columns = {vx_column(speed_unit), vy_column(speed_unit)},
                .has_end = true,
                .has_turnover = true,
                .tracks = std::move(tracks),
                .start = start_simulation<RecordingSimulation>,
                .with_tracks = [](std::shared_ptr<const Tracks> others) {
                    return std::make_shared<const Model>(recording_model(std::move(others)));
                }};
    for (const FeatureKindSpec& spec : feature_kinds) model.features.push_back(spec.kind);
    suit_to(*model.tracks, model);
    model.charts = charts_of(model.metrics);
    return model;
}

}  // namespace throng
