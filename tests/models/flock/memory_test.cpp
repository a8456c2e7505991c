#include <throng/flock.hpp>
#include <throng/spatial_index.hpp>

#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> allocations = 0;
std::atomic<std::size_t> allocated_bytes = 0;

}  // namespace

// These replace the allocator for the whole test program. They only count.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    allocated_bytes += size;
    return std::malloc(size);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
    if (void* const memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace throng {
namespace {

TEST(FlockMemory, ASteadyStepAllocatesNothing) {
    for (const Boundary boundary :
         {Boundary::TurnBack, Boundary::Wrap, Boundary::Torus, Boundary::Open}) {
        for (const int count : {60, 20'000}) {
            Flock flock({.count = count,
                         .boundary = boundary,
                         .width = 5000,
                         .height = 5000,
                         .leaders = 3,
                         .predators = 2,
                         .flee_weight = 1,
                         .field_weight = 1,
                         .variation = 0.2});
            // The workspace and the state swap, so each has grown after two steps.
            flock.step();
            flock.step();
            const std::size_t before = allocations;
            for (int step = 0; step < 100; ++step) flock.step();
            EXPECT_EQ(allocations, before);
        }
    }
}

TEST(IndexMemory, ASearchAllocatesNothing) {
    std::vector<Vec2> points;
    for (const Boid& boid : Flock({.count = 5000}).boids()) points.push_back(boid.position);
    for (const SpatialIndex& index :
         {SpatialIndex::grid(points, 20), SpatialIndex::torus(points, 20, {1152, 648}),
          SpatialIndex::tree(points)}) {
        std::size_t found = 0;
        const auto count = [&](auto /*point*/) { ++found; };
        const std::size_t before = allocations;
        index.for_each_neighbour(0, 20, count);
        index.for_each_within({}, 1e4, count);
        index.for_each_in_rectangle({}, {200, 200}, count);
        EXPECT_EQ(allocations, before);
        EXPECT_GT(found, points.size());
    }
}

TEST(FlockMemory, IsUnder150BytesABoidAtAnyRadiusAndSpread) {
    constexpr int count = 100'000;
    for (const double radius : {0.01, 90.0}) {
        const std::size_t before = allocated_bytes;
        Flock flock({.count = count,
                     .perception_radius = radius,
                     .separation_radius = radius,
                     .max_speed = 1e6,
                     .boundary = Boundary::Open,
                     .width = 11'000,
                     .height = 11'000,
                     .time_step = 1});
        for (int step = 0; step < 20; ++step) flock.step();
        EXPECT_GT(allocated_bytes - before, 16 * count);
        EXPECT_LT(allocated_bytes - before, 150 * count);
    }
}

}  // namespace
}  // namespace throng
