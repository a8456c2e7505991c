#include "geometry/box_index.hpp"

#include "base/copy_on_write.hpp"
#include "space/boost_geometry.hpp"

#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace throng {
namespace {

using Entry = std::pair<Rect, std::uint32_t>;

}  // namespace

struct BoxIndex::Tree : bg::index::rtree<Entry, bg::index::quadratic<8>> {
    using rtree::rtree;
};

BoxIndex::BoxIndex(std::span<const Rect> boxes) {
    std::vector<Entry> entries;
    entries.reserve(boxes.size());
    for (const Rect box : boxes) entries.emplace_back(box, entries.size());
    if (!entries.empty()) tree_ = std::make_shared<Tree>(entries);
}

void BoxIndex::add(Rect box) {
    if (!tree_) tree_ = std::make_shared<Tree>();
    Tree& tree = unshared(tree_);
    tree.insert(Entry(box, tree.size()));
}

void BoxIndex::for_each_meeting(Rect box, FunctionRef<void(std::uint32_t)> visit) const {
    if (!tree_) return;
    tree_->query(bg::index::intersects(box), boost::make_function_output_iterator(
                                                 [&](const Entry& entry) { visit(entry.second); }));
}

}  // namespace throng
