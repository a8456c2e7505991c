#pragma once

#include <throng/vec2.hpp>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace throng {

struct Neighbour {
    /// The point's place in the list that the index was made from.
    std::size_t index = 0;
    double distance_squared = 0;

    friend bool operator==(const Neighbour&, const Neighbour&) = default;
};

/// Finds points by where they are. It keeps its own copy of them. Every form gives the same
/// answers in the same order, and any number of threads may search one index at once.
///
/// A coordinate that is not finite or is beyond 1e150, a negative radius, or a member that does not
/// exist throws std::invalid_argument.
class SpatialIndex {
public:
    /// For points that are spread fairly evenly. It is fastest when `cell_size` is about the radius
    /// of a search, and right for any.
    static SpatialIndex grid(std::span<const Vec2> points, double cell_size);
    /// A grid on the torus from (0, 0) to `period`. Distances go the shortest way round, and a
    /// search of any size finds each point once.
    static SpatialIndex torus(std::span<const Vec2> points, double cell_size, Vec2 period);
    /// For clumped points, or searches of many sizes.
    static SpatialIndex tree(std::span<const Vec2> points);

    SpatialIndex(const SpatialIndex&) = delete;
    SpatialIndex(SpatialIndex&& other) noexcept;
    SpatialIndex& operator=(const SpatialIndex&) = delete;
    SpatialIndex& operator=(SpatialIndex&& other) noexcept;
    ~SpatialIndex();

    std::size_t size() const;

    // These three go in order of index, include what lies on the edge, and allocate nothing.

    /// Calls `visit(Neighbour)` for each point within `radius` of `centre`.
    template <class Visit>
    void for_each_within(Vec2 centre, double radius, Visit visit) const {
        search(centre, radius, std::nullopt, Visitor(visit));
    }
    /// The same round a member. Only it is left out, and not others on the same spot.
    template <class Visit>
    void for_each_neighbour(std::size_t member, double radius, Visit visit) const {
        search(position(member), radius, member, Visitor(visit));
    }
    /// Calls `visit(std::size_t index)` for each point in the rectangle.
    template <class Visit>
    void for_each_in_rectangle(Vec2 low, Vec2 high, Visit visit) const {
        auto by_index = [&visit](const Neighbour& found) { visit(found.index); };
        search(low, high, Visitor(by_index));
    }

    // Nearest first, and of two equally near, the lower index. Those that take a member leave it
    // out.

    std::optional<Neighbour> nearest(Vec2 point) const;
    std::optional<Neighbour> nearest_neighbour(std::size_t member) const;
    /// `count` of them, or all if there are fewer.
    std::vector<Neighbour> k_nearest(Vec2 point, std::size_t count) const;
    std::vector<Neighbour> k_nearest_neighbours(std::size_t member, std::size_t count) const;

private:
    friend class GrowingIndex;
    class Contents;

    /// Takes results a batch at a time, so that the caller's function is inlined.
    struct Visitor {
        template <class Visit>
        explicit Visitor(Visit& visit)
            : target(&visit), call([](void* to, std::span<const Neighbour> batch) {
                  for (const Neighbour& found : batch) (*static_cast<Visit*>(to))(found);
              }) {}

        void* target;
        void (*call)(void*, std::span<const Neighbour>);
    };

    explicit SpatialIndex(std::unique_ptr<Contents> contents);
    Vec2 position(std::size_t member) const;
    void search(Vec2 centre, double radius, std::optional<std::size_t> but, Visitor visitor) const;
    void search(Vec2 low, Vec2 high, Visitor visitor) const;

    std::unique_ptr<Contents> contents_;
};

/// A tree that starts empty and can be searched between additions, though not during one.
class GrowingIndex : public SpatialIndex {
public:
    GrowingIndex();

    /// Returns the point's index, which counts from 0.
    std::size_t add(Vec2 point);
};

}  // namespace throng
