#include "experiment/personal.hpp"

#include "base/input_error.hpp"
#include "experiment/overrides.hpp"
#include "math/random.hpp"
#include "model/counterparts.hpp"
#include "text/spelling.hpp"

namespace throng {
namespace {

// A student's numbers must be the same in every release, so none of this arithmetic may change.

/// Short enough to read out.
constexpr std::uint64_t greatest_seed = 999'999;

std::string replaced(std::string_view text, std::string_view old, std::string_view instead) {
    std::string result;
    for (std::size_t at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
        (result += text.substr(0, at)) += instead;
        text.remove_prefix(at + old.size());
    }
    return result += text;
}

std::optional<std::uint64_t> hash_of_name(std::string_view name) {
    std::string plain = lower_case(name);
    for (const auto& [marks, instead] :
         {std::pair{"' ’ ʼ ` ´", ""}, {"\u00A0 \u202F \u3000 \u2010 \u2011 – — ，", " "}}) {
        for (const std::string_view mark : split(marks, ' '))
            plain = replaced(plain, mark, instead);
    }
    std::ranges::replace_if(
        plain,
        [](char byte) {
            return static_cast<unsigned char>(byte) < 0x80 && !is_letter(byte) && !is_digit(byte);
        },
        ' ');
    Names words = split(plain, ' ');
    std::erase(words, std::string_view());
    if (words.empty()) return std::nullopt;
    std::ranges::sort(words);
    Hasher hasher;
    for (const std::string_view word : words) hasher.add(word).add(" ");
    return hasher.value();
}

std::size_t draw(std::uint64_t name, std::string_view what, std::size_t count) {
    return static_cast<std::size_t>(
        Random(name, Purpose("personal"), Hasher().add(what).value()).bits() % count);
}

struct Hand {
    std::optional<std::uint64_t> seed;
    std::vector<SetParameter> values;
};

Hand hand_of(const ExperimentFile& scene, const Personal& personal, std::string_view name) {
    const Model& model = scene.model();
    Hand hand;
    const std::optional<std::uint64_t> student = hash_of_name(name);
    if (!student) return hand;
    if (personal.seed) hand.seed = 1 + draw(*student, "seed", greatest_seed);
    for (const auto& [key, spelt] : personal.varied) {
        const auto id = dealt_parameter(scene, key);
        if (!id) continue;
        const std::vector<double> values = parse_axis(model, *id, spelt).values;
        hand.values.push_back(
            {*id, values[draw(*student, model.parameters[*id].key, values.size())]});
    }
    return hand;
}

}  // namespace

std::optional<std::size_t> dealt_parameter(const ExperimentFile& scene, std::string_view key) {
    const std::vector<Setting>& parameters = scene.model().parameters;
    const auto id = find_name(key, keys_of(parameters));
    if (id && scene.script.start.agents && parameters[*id].effect == Effect::Placement)
        return std::nullopt;
    return id;
}

ExperimentFile dealt(ExperimentFile scene, const Personal& personal, std::string_view name) {
    if (!personal.has_any()) return scene;
    const Hand hand = hand_of(scene, personal, name);
    Start start = scene.script.start;
    start.seed = hand.seed.value_or(start.seed);
    for (const auto [parameter, value] : hand.values) start.parameters[parameter] = value;
    change_start(scene, start);
    // Or what the teacher tried while setting the scene would overrule it.
    Comparison runs = scene.comparison();
    for (Variant& run : runs) {
        for (const SetParameter& own : hand.values) {
            if (const auto same = same_parameter(scene.model(), own.parameter, run.script.model()))
                hold_constant(run.script, *same);
        }
    }
    if (scene.saved && runs != scene.comparison())
        scene.saved = Saved{.step = scene.saved->step, .revision = scene.model().revision};
    scene.set_comparison(std::move(runs));
    return scene;
}

ExperimentFile dealt_if_it_can_be(const ExperimentFile& scene, const Personal& personal,
                                  std::string_view name) {
    try {
        return dealt(scene, personal, name);
    } catch (const InputError&) {
        return scene;
    }
}

std::string deal_in_words(const ExperimentFile& scene, const Personal& personal,
                          std::string_view name) {
    const Hand hand = hand_of(scene, personal, name);
    std::string words = hand.seed ? "seed " + std::to_string(*hand.seed) : "";
    for (const auto [id, value] : hand.values) {
        const Setting& parameter = scene.model().parameters[id];
        append_item(words, parameter.label + ' ' + readable(parameter, value) +
                               (parameter.unit.empty() ? "" : ' ' + parameter.unit));
    }
    return words;
}

void check_varied(const Personal::Varied& varied, std::span<const ExperimentFile* const> scenes) {
    Names known;
    bool is_used = false;
    for (const ExperimentFile* scene : scenes) {
        const Names keys = keys_of(scene->model().parameters);
        if (known.empty()) known = keys;
        const auto id = find_name(varied.key, keys);
        if (!id) continue;
        is_used = true;
        parse_axis(scene->model(), *id, varied.values);
    }
    if (!is_used)
        throw InputError(Cause::Unknown,
                         "no scene has this parameter" + suggestion(varied.key, known));
}

}  // namespace throng
