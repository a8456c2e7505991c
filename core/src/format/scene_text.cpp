#include "format/scene_text.hpp"

#include "format/field_text.hpp"
#include "format/vocabulary.hpp"
#include "geometry/wkt.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

namespace throng {
namespace {

std::string assignments(const Feature& feature, const std::string& separator) {
    const Traffic& traffic = feature.traffic;
    std::string text = "shape = " + as_string(to_wkt(feature.geometry));
    const FeatureKind kind = feature.id.kind;
    const std::string tie = as_string(tie_of(kind));
    if (!feature.name.empty()) text += separator + "name = " + as_string(feature.name);
    if (feature.is_shut) text += separator + "shut = true";
    if (kind == FeatureKind::Exit && feature.is_tied) text += separator + "width = " + tie;
    if (!has_traffic(kind)) return text;
    const std::string amount =
        kind == FeatureKind::Group ? std::to_string(traffic.count) : exact(traffic.rate);
    text += separator + std::string(tie_of(kind)) + " = " + (feature.is_tied ? tie : amount);
    text += separator + "group = " + std::to_string(traffic.group);
    if (traffic.goal) text += separator + "goal = " + as_point(*traffic.goal);
    if (traffic.exit) text += separator + "exit = " + std::to_string(*traffic.exit);
    std::string via;
    for (const Vec2 point : traffic.via) append_item(via, as_point(point));
    if (!via.empty()) text += separator + "via = [" + via + ']';
    if (traffic.delay != Range{})
        text += separator + "delay = " + as_point({traffic.delay.low, traffic.delay.high});
    return text;
}

std::string list_of(std::span<const Feature> features) {
    if (features.size() == 1 && features.front().id.kind == FeatureKind::Room)
        return as_string(to_wkt(features.front().geometry));
    std::string text = "[\n";
    for (const Feature& feature : features)
        text += "  " +
                (feature.is_plain() || feature.id.kind != FeatureKind::Exit
                     ? as_string(to_wkt(feature.geometry))
                     : "{ " + assignments(feature, ", ") + " }") +
                ",\n";
    return text + ']';
}

}  // namespace

std::string scene_as_toml(const Scene& scene, const std::string& parent) {
    std::string text = '[' + parent + "scene]\n";
    std::string tables;
    for (const FeatureKindSpec& spec : feature_kinds) {
        const auto features = scene.all(spec.kind);
        const std::string key(spec.list_key);
        if (has_traffic(spec.kind)) {
            for (const Feature& feature : features) {
                tables.append("\n[[").append(parent).append("scene.").append(key).append("]]\n");
                tables += assignments(feature, "\n") + '\n';
            }
        } else if (!features.empty()) {
            text += key + " = " + list_of(features) + '\n';
        }
    }
    return text + tables;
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
