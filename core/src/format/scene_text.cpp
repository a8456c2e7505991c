#include "format/scene_text.hpp"

#include "format/field_text.hpp"
#include "format/vocabulary.hpp"
#include "geometry/wkt.hpp"
#include "text/numbers.hpp"

namespace throng {
namespace {

std::string assignments(const Feature& feature, const std::string& separator) {
    const Traffic& traffic = feature.traffic;
    std::string text = "shape = " + as_string(to_wkt(feature.geometry));
    if (!has_traffic(feature.id.kind)) return text;
    text += separator + (feature.id.kind == FeatureKind::Group
                             ? "count = " + std::to_string(traffic.count)
                             : "rate = " + exact(traffic.rate));
    text += separator + "group = " + std::to_string(traffic.group);
    if (traffic.goal) text += separator + "goal = " + as_point(*traffic.goal);
    if (traffic.exit) text += separator + "exit = " + std::to_string(*traffic.exit);
    return text;
}

std::string list_of(std::span<const Feature> features) {
    if (features.size() == 1 && features.front().id.kind == FeatureKind::Room)
        return as_string(to_wkt(features.front().geometry));
    std::string text = "[\n";
    for (const Feature& feature : features)
        text += "  " + as_string(to_wkt(feature.geometry)) + ",\n";
    return text + ']';
}

}  // namespace

std::string scene_as_toml(const Scene& scene, const std::string& parent) {
    std::string text = '[' + parent + "scene]\n";
    for (const FeatureKindSpec& spec : feature_kinds) {
        const auto features = scene.all(spec.kind);
        const std::string key(spec.list_key);
        if (has_traffic(spec.kind)) {
            for (const Feature& feature : features) {
                text.append("\n[[").append(parent).append("scene.").append(key).append("]]\n");
                text += assignments(feature, "\n") + '\n';
            }
        } else if (!features.empty()) {
            text += key + " = " + list_of(features) + '\n';
        }
    }
    return text;
}

std::string scene_edit_as_toml(const EditScene& edit) {
    const Feature& feature = edit.feature;
    std::string text = std::string(scene_verbs.at(static_cast<std::size_t>(edit.verb))) +
                       " = { kind = " + as_string(spec_of(feature.id.kind).key);
    if (edit.verb != EditScene::Verb::Draw) text += ", id = " + std::to_string(feature.id.number);
    if (edit.verb != EditScene::Verb::Erase) text += ", " + assignments(feature, ", ");
    return text + " }\n";
}

}  // namespace throng
