#include "format/scene_reader.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "geometry/wkt.hpp"
#include "text/spelling.hpp"

#include <algorithm>

namespace throng {
namespace {

std::vector<Geometry> read_geometries(const Field& field) {
    if (!field.node().is_string())
        field.fail("must be WKT in quotes, as in \"POLYGON ((0 0, 4 0, 4 3, 0 3, 0 0))\"");
    return field.checked([&] { return parse_wkt(field.text()); });
}

Geometry read_geometry(const Field& field) {
    std::vector<Geometry> geometries = read_geometries(field);
    if (geometries.size() != 1)
        field.fail("must be one shape, and is " + std::to_string(geometries.size()));
    return std::move(geometries.front());
}

/// The key whose value may be the name of a parameter, in place of a number.
std::string_view tied_key(FeatureKind kind) {
    return kind == FeatureKind::Exit ? "width" : tie_of(kind);
}

Names keys_of_feature(FeatureKind kind) {
    if (kind == FeatureKind::Exit) return {"shape", "name", "shut", "width"};
    if (!has_traffic(kind)) return {"shape"};
    return {"shape", tied_key(kind), "group", "goal", "exit", "via", "delay"};
}

Range read_delay(const Field& field) {
    const std::vector<Field> ends = field.one_or_more();
    if (ends.empty() || ends.size() > 2)
        field.fail("must be a number of seconds, or [shortest, longest]");
    return {ends.front().number(Traffic::delays), ends.back().number(Traffic::delays)};
}

Feature read_feature(const Section& section, FeatureKind kind) {
    Feature feature{.id = {kind}, .geometry = read_geometry(section.require("shape"))};
    Traffic& traffic = feature.traffic;
    const auto amount = tied_key(kind).empty() ? std::nullopt : section.find(tied_key(kind));
    feature.is_tied = amount && amount->node().is_string();
    if (amount && feature.is_tied) {
        if (canonical(amount->text()) != tie_of(kind))
            amount->fail("must be a number, or \"" + std::string(tie_of(kind)) +
                         "\" to take that parameter's");
    } else if (amount && kind == FeatureKind::Group) {
        traffic.count = static_cast<int>(amount->whole_number(0, limits::agents));
    } else if (amount && kind == FeatureKind::Source) {
        traffic.rate = amount->number(Traffic::rates);
    } else if (amount) {
        feature.geometry = with_width(feature.geometry, amount->number({0.01, 1000}));
    }
    if (const auto name = section.find("name")) feature.name = name->text();
    feature.is_shut = section.is_on("shut");
    if (const auto group = section.find("group"))
        traffic.group = static_cast<int>(group->whole_number(0, Traffic::highest_group));
    if (const auto goal = section.find("goal")) traffic.goal = goal->point(limits::coordinate);
    if (const auto exit = section.find("exit"))
        traffic.exit = static_cast<std::uint32_t>(exit->whole_number(0, limits::agents));
    if (const auto via = section.find("via")) {
        for (const Field& point : via->items())
            traffic.via.push_back(point.point(limits::coordinate));
    }
    if (const auto delay = section.find("delay")) traffic.delay = read_delay(*delay);
    return feature;
}

void read_list(const Field& list, FeatureKind kind, Scene& scene) {
    const Names keys = keys_of_feature(kind);
    for (const Field& item : has_traffic(kind) ? list.tables() : list.one_or_more()) {
        if (item.node().is_table() && keys.size() > 1) {
            const Feature feature = read_feature(Section(item, keys), kind);
            item.checked([&] { scene.add(feature); });
            continue;
        }
        for (const Geometry& geometry : read_geometries(item))
            item.checked([&] { scene.add(kind, geometry); });
    }
}

void require_use(const Field& field, FeatureKind kind, const Model& model) {
    if (std::ranges::count(model.features, kind) == 0)
        field.fail("this model has no use for " + std::string(spec_of(kind).list_key));
}

}  // namespace

std::shared_ptr<const Scene> read_scene(const Field& table, const Model& model) {
    if (model.features.empty()) table.fail("this model has no use for a scene");
    Names keys;
    for (const FeatureKindSpec& spec : feature_kinds) keys.push_back(spec.list_key);
    const Section section(table, keys);
    auto scene = std::make_shared<Scene>();
    for (const FeatureKindSpec& spec : feature_kinds) {
        const auto list = section.find(spec.list_key);
        if (!list) continue;
        require_use(*list, spec.kind, model);
        read_list(*list, spec.kind, *scene);
    }
    return scene;
}

EditScene read_scene_edit(const Field& table, EditScene::Verb verb, const Model& model) {
    const auto named = table.node().is_table() ? table.peek("kind") : std::nullopt;
    if (!named) table.fail("this needs a kind, as in { kind = \"obstacle\", ... }");
    const auto kind = static_cast<FeatureKind>(named->one_of(keys_of(feature_kinds), "kind"));
    require_use(*named, kind, model);
    Names keys = verb == EditScene::Verb::Erase ? Names() : keys_of_feature(kind);
    keys.emplace_back("kind");
    if (verb != EditScene::Verb::Draw) keys.emplace_back("id");
    const Section section(table, keys);

    EditScene edit{
        verb, verb == EditScene::Verb::Erase ? Feature{.id = {kind}} : read_feature(section, kind)};
    if (verb != EditScene::Verb::Draw)
        edit.feature.id.number =
            static_cast<std::uint32_t>(section.require("id").whole_number(0, limits::agents));
    return edit;
}

}  // namespace throng
