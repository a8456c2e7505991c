#include "geometry/wkt.hpp"

#include "base/input_error.hpp"
#include "fuzz/target.hpp"
#include "scene/scene.hpp"

namespace throng::fuzz {

void read(std::string_view bytes) {
    const std::vector<Geometry> geometries = parse_wkt(bytes);
    try {
        require(parse_wkt(to_wkt(geometries)) == geometries, "a plan is written as it was read");
    } catch (const InputError& error) {
        require(false, error.what());
    }

    Scene scene;
    for (const Geometry& geometry : geometries)
        scene.add(geometry.closed ? FeatureKind::Room : FeatureKind::Obstacle, geometry);
    scene.walls();
}

}  // namespace throng::fuzz
