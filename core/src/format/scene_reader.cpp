#include "format/scene_reader.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "geometry/wkt.hpp"

#include <algorithm>

namespace throng {
namespace {

/// Gives whatever `work` throws the field's place and value.
template <class Work>
auto at(const Field& field, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        field.fail(error);
    }
}

std::vector<Geometry> read_geometries(const Field& field) {
    if (!field.node().is_string())
        field.fail("must be WKT in quotes, as in \"POLYGON ((0 0, 4 0, 4 3, 0 3, 0 0))\"");
    return at(field, [&] { return parse_wkt(field.text()); });
}

Geometry read_geometry(const Field& field) {
    std::vector<Geometry> geometries = read_geometries(field);
    if (geometries.size() != 1)
        field.fail("must be one shape, and is " + std::to_string(geometries.size()));
    return std::move(geometries.front());
}

Names keys_of_feature(FeatureKind kind) {
    if (!has_traffic(kind)) return {"shape"};
    return {"shape", kind == FeatureKind::Group ? "count" : "rate", "group", "goal", "exit"};
}

Traffic read_traffic(const Section& section) {
    Traffic traffic;
    if (const auto count = section.find("count"))
        traffic.count = static_cast<int>(count->whole_number(0, limits::agents));
    if (const auto rate = section.find("rate")) traffic.rate = rate->number(Traffic::rates);
    if (const auto group = section.find("group"))
        traffic.group = static_cast<int>(group->whole_number(0, Traffic::highest_group));
    if (const auto goal = section.find("goal")) traffic.goal = goal->point(limits::coordinate);
    if (const auto exit = section.find("exit"))
        traffic.exit = static_cast<std::uint32_t>(exit->whole_number(0, limits::agents));
    return traffic;
}

void read_list(const Field& list, FeatureKind kind, Scene& scene) {
    if (has_traffic(kind)) {
        const Names keys = keys_of_feature(kind);
        for (const Field& table : list.tables()) {
            const Section section(table, keys);
            const Geometry geometry = read_geometry(section.require("shape"));
            const Traffic traffic = read_traffic(section);
            at(table, [&] { scene.add(kind, geometry, traffic); });
        }
        return;
    }
    for (const Field& item : list.node().is_array() ? list.items() : std::vector{list}) {
        for (const Geometry& geometry : read_geometries(item))
            at(item, [&] { scene.add(kind, geometry); });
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

    EditScene edit{verb, {.id = {kind}, .traffic = read_traffic(section)}};
    if (verb != EditScene::Verb::Draw)
        edit.feature.id.number =
            static_cast<std::uint32_t>(section.require("id").whole_number(0, limits::agents));
    if (verb != EditScene::Verb::Erase)
        edit.feature.geometry = read_geometry(section.require("shape"));
    return edit;
}

}  // namespace throng
