#include "space/boost_geometry.hpp"
#include "space/point_store.hpp"

#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/algorithms/equals.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace throng {
namespace {

using Entry = std::pair<Vec2, std::uint32_t>;

class RTree final : public PointTree {
public:
    explicit RTree(const std::vector<Entry>& entries) : tree_(entries) {}

    void insert(const StoredPoint& point) override { tree_.insert({point.position, point.index}); }

    void gather(Rect box, Sink sink) const override {
        tree_.query(bg::index::covered_by(box),
                    boost::make_function_output_iterator([&](const Entry& entry) {
                        const StoredPoint point{entry.first, entry.second};
                        sink({&point, 1});
                    }));
    }

    double likely_reach(Vec2 centre, std::size_t count) const override {
        double reach = 0;
        tree_.query(bg::index::nearest(centre, static_cast<unsigned>(count)),
                    boost::make_function_output_iterator([&](const Entry& entry) {
                        reach = std::max(reach, length(entry.first - centre));
                    }));
        // Squared again, it must not round to less than it was.
        return reach * (1 + 1e-12);
    }

private:
    bg::index::rtree<Entry, bg::index::quadratic<16>> tree_;
};

}  // namespace

std::unique_ptr<PointTree> make_point_tree(std::span<const Vec2> points) {
    std::vector<Entry> entries;
    entries.reserve(points.size());
    for (const Vec2 point : points) entries.emplace_back(point, entries.size());
    return std::make_unique<RTree>(entries);
}

}  // namespace throng
