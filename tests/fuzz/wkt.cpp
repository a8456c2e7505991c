#include "geometry/wkt.hpp"

#include "base/input_error.hpp"
#include "fuzz/target.hpp"
#include "model/scene.hpp"

namespace throng::fuzz {

void read(std::string_view bytes) {
    const std::vector<Figure> figures = parse_wkt(bytes);
    try {
        require(parse_wkt(to_wkt(figures)) == figures, "a plan is written as it was read");
    } catch (const InputError& error) {
        require(false, error.what());
    }

    Scene scene;
    for (const Figure& figure : figures)
        scene.add(figure.closed ? FeatureKind::Room : FeatureKind::Obstacle, figure);
    scene.walls();
}

}  // namespace throng::fuzz
