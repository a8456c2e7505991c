#include "models/rules/parameters.hpp"

#include "model/common_settings.hpp"
#include "space/random_graphs.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <cmath>

namespace throng::rules {
namespace {

constexpr std::size_t most_basic = 8;

Setting setting_for(const Slider& slider, bool is_basic) {
    const auto [low, high] = slider.range;
    const bool is_whole =
        slider.is_whole &&
        std::ranges::all_of(std::array{low, high, slider.initial},
                            [](double value) { return value == std::floor(value); });
    return {.key = slider.name,
            .label = label_for(slider.name),
            .limits = slider.range,
            .slider = slider.range,
            .scale = low > 0 && high >= 1000 * low ? Scale::Logarithmic : Scale::Linear,
            .level = is_basic ? Level::Basic : Level::Advanced,
            .effect = slider.only_starts ? Effect::Restart : Effect::Live,
            .help = slider.help.empty() ? "The rules call it " + slider.name + '.' : slider.help,
            .kind = is_whole ? Kind::Whole : Kind::Real,
            .initial = slider.initial};
}

Setting side_setting(const std::string& key, double initial, const std::string& help) {
    return {.key = key,
            .label = label_for(key),
            .unit = "u",
            .group = "Arena",
            .limits = {1e-6, limits::coordinate},
            .slider = {1, 10'000},
            .scale = Scale::Logarithmic,
            .effect = Effect::Restart,
            .help = help,
            .initial = initial};
}

std::vector<Setting> network_settings() {
    Setting mean_degree = mean_degree_setting();
    mean_degree.initial = RandomGraph().mean_degree;
    Setting rewiring = rewiring_setting();
    rewiring.initial = RandomGraph().rewiring;
    // clang-format off
    return {
        {.key = "directed", .label = "Directed network", .group = "Network", .limits = {0, 1}, .slider = {0, 1},
         .effect = Effect::Restart,
         .help = "When on, an edge's first node is among its second's linked, and not the other way round.",
         .kind = Kind::Switch},
        {.key = "topology", .label = "Who is linked", .group = "Network", .limits = {0, 3}, .slider = {0, 3},
         .options = with_random_graphs({{"graph", "Graph"}}), .effect = Effect::Restart,
         .help = "The experiment's own network, or one that is drawn from the seed.", .kind = Kind::Choice},
        mean_degree,
        rewiring};
    // clang-format on
}

}  // namespace

std::string label_for(std::string_view name) {
    std::string label(name);
    const std::string_view first_word = name.substr(0, name.find('_'));
    if (first_word.size() < 3 || lower_case(name) != name ||
        !std::ranges::all_of(first_word, is_letter))
        return label;
    std::ranges::replace(label, '_', ' ');
    return capitalised(label);
}

std::vector<Setting> parameters_of(const Rules& rules) {
    std::vector<Setting> all;
    all.reserve(id_of(BuiltIn::Rewiring, rules) + 1);
    for (const Slider& slider : rules.sliders)
        all.push_back(setting_for(slider, all.size() + 1 < most_basic));
    Setting time_step = time_step_setting();
    time_step.group = "Arena";
    time_step.initial = 1.0 / 60;
    // clang-format off
    all.insert(all.end(), {
        {.key = std::string(count_key), .label = "Agents", .group = "Start",
         .limits = {0, limits::agents}, .slider = {1, 20'000}, .scale = Scale::Logarithmic,
         .level = Level::Basic, .effect = Effect::Placement,
         .help = "There are more agents.", .kind = Kind::Whole, .initial = 200},
        side_setting("width", 1152, "The arena is wider."),
        side_setting("height", 648, "The arena is taller."),
        {.key = "boundary", .label = "Boundary", .group = "Arena", .limits = {0, 2}, .slider = {0, 2},
         .options = {{"torus", "Torus"}, {"box", "Box"}, {"open", "Open"}}, .effect = Effect::Restart,
         .help = "Opposite edges are joined, or hold positions inside, or are not there.", .kind = Kind::Choice},
        time_step});
    // clang-format on
    if (rules.uses_network > 0) std::ranges::move(network_settings(), std::back_inserter(all));
    // A paper's units seldom suit the arena or the step, so those are in view too if there is room.
    if (id_of(BuiltIn::Directed, rules) <= most_basic) {
        for (Setting& setting : std::span(all).first(id_of(BuiltIn::Directed, rules)))
            setting.level = Level::Basic;
    }
    return all;
}

}  // namespace throng::rules
