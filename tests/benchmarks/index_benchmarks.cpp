#include "math/random.hpp"
#include "timing.hpp"

#include <throng/spatial_index.hpp>

#include <nanoflann.hpp>

#include <numbers>

namespace throng::benchmarks {
namespace {

/// Even points at one to the square unit have 20 neighbours within this.
const double radius = std::sqrt(20 / std::numbers::pi);

/// It does not depend on the order in which neighbours come.
struct Tally {
    std::size_t found = 0;
    std::size_t index_sum = 0;

    void add(std::size_t index) {
        ++found;
        index_sum += index;
    }
    friend bool operator==(const Tally&, const Tally&) = default;
};

Tally search_all(const SpatialIndex& index) {
    Tally tally;
    for (std::size_t member = 0; member < index.size(); ++member)
        index.for_each_neighbour(member, radius, [&](Neighbour other) { tally.add(other.index); });
    return tally;
}

Tally with_grid(std::span<const Vec2> points) {
    return search_all(SpatialIndex::grid(points, radius));
}

Tally with_tree(std::span<const Vec2> points) {
    return search_all(SpatialIndex::tree(points));
}

// NOLINTBEGIN(readability-identifier-naming, readability-convert-member-functions-to-static):
// nanoflann's names.
struct Cloud {
    std::span<const Vec2> points;

    std::size_t kdtree_get_point_count() const { return points.size(); }
    double kdtree_get_pt(std::size_t index, std::size_t axis) const {
        return axis == 0 ? points[index].x : points[index].y;
    }
    template <class Box>
    bool kdtree_get_bbox(Box& /*box*/) const {
        return false;
    }
};

/// Takes each neighbour as the search finds it, with no list and no sort.
struct Tallier {
    using DistanceType = double;

    Tally& tally;
    std::size_t self;

    bool full() const { return true; }
    void sort() {}
    double worstDist() const { return radius * radius; }
    bool addPoint(double /*distance*/, std::size_t index) {
        if (index != self) tally.add(index);
        return true;
    }
};
// NOLINTEND(readability-identifier-naming, readability-convert-member-functions-to-static)

Tally with_nanoflann(std::span<const Vec2> points) {
    const Cloud cloud{points};
    const nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Cloud>, Cloud, 2>
        tree(2, cloud);
    Tally tally;
    for (std::size_t member = 0; member < points.size(); ++member) {
        Tallier tallier{tally, member};
        const std::array centre{points[member].x, points[member].y};
        tree.findNeighbors(tallier, centre.data(), {});
    }
    return tally;
}

std::string add(int count, const std::string& name, Tally (*contender)(std::span<const Vec2>)) {
    const auto measure = [=](benchmark::State& state) {
        std::vector<Vec2> points(count);
        Random random(1, Purpose("benchmark"), 0);
        for (Vec2& point : points)
            point = Vec2{random.fraction(), random.fraction()} * std::sqrt(count);
        const Tally expected = with_grid(points);
        return seconds_for([&] { require_agreement(state, contender(points) == expected); });
    };
    return add_timing("index/" + std::to_string(count) + '/' + name, {.iterations = 1}, measure);
}

}  // namespace

void add_index(Report& report) {
    add(1000, "nanoflann", with_nanoflann);
    add(1000, "tree", with_tree);
    const std::string peer = add(100'000, "nanoflann", with_nanoflann);
    report.add_ratio(
        {"An index of 100,000: nanoflann / the grid", peer, add(100'000, "grid", with_grid)});
    report.add_ratio(
        {"An index of 100,000: nanoflann / the tree", peer, add(100'000, "tree", with_tree)});
}

}  // namespace throng::benchmarks
