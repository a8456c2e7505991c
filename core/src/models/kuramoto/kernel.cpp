#include "models/kuramoto/kernel.hpp"

#include "math/random.hpp"

#include <algorithm>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/kuramoto/kernel.cpp"
#include <hwy/foreach_target.h>

#include "compute/phases-inl.hpp"

#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {
namespace {

using kuramoto::Stage;
using kuramoto::StageData;

HWY_INLINE Floats noise(const StageData& data, std::uint32_t first) {
    std::array<std::uint32_t, lanes> sizes{};
    std::array<std::uint32_t, lanes> angles{};
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
        const std::uint64_t bits =
            Random(data.seed, Purpose("kuramoto noise"), first + lane, data.substep).bits();
        sizes[lane] = static_cast<std::uint32_t>(bits >> 32U);
        angles[lane] = static_cast<std::uint32_t>(bits);
    }
    return normal_from(hn::LoadU(naturals, sizes.data()), hn::LoadU(naturals, angles.data())) *
           all(data.noise_rate);
}

/// Two arrays that a later pass needs. In a large crowd they are read from memory during an
/// earlier pass's arithmetic, and cost nothing.
struct Upcoming {
    const Angle* phases;
    const float* rates;
};

HWY_INLINE void prefetch(Upcoming arrays, std::size_t index) {
    hwy::Prefetch(arrays.phases + index);
    hwy::Prefetch(arrays.rates + index);
}

/// coupling * r * sin(psi - phase - lag), for each of a chunk.
HWY_INLINE void find_pulls(const StageData& data, IndexRange chunk, float* pulls, Upcoming soon) {
    const Angle* const phases = data.phases;
    const Points* const heard = data.heard;
    const Vectors gain = all(data.gain);
    Vectors field = all(rotated(data.heard_by_all, data.gain));
    for (std::uint32_t first = chunk.begin; first < chunk.end; first += lanes) {
        prefetch(soon, first);
        if (heard != nullptr) field = rotated(load(*heard, first), gain);
        store(cross(direction_of(hn::LoadU(naturals, phases + first)), field),
              pulls + (first - chunk.begin));
    }
}

/// `rate_at(first)` is in rad/s.
template <class RateAt>
HWY_INLINE void turn(const StageData& data, IndexRange chunk, double seconds,
                     const RateAt& rate_at) {
    const Angle* const phases = data.phases;
    Angle* const next_phases = data.next_phases;
    const Floats turns_per_rate = all(seconds / full_turn);
    for (std::uint32_t first = chunk.begin; first < chunk.end; first += lanes) {
        hn::StoreU(advanced(hn::LoadU(naturals, phases + first), rate_at(first) * turns_per_rate),
                   naturals, next_phases + first);
    }
}

/// Sixteen running sums, however many of them fit in a vector.
HWY_INLINE Vec2 sum_of_directions(const StageData& data, const Angle* phases, IndexRange chunk) {
    Points* const directions = data.directions;
    const Upcoming next_chunk{data.phases, data.first_pulls};
    const std::uint32_t count = data.count;
    struct {
        std::array<float, max_lanes> x;
        std::array<float, max_lanes> y;
    } sums{};
    for (std::uint32_t lane = 0; lane < max_lanes; lane += lanes) {
        Vectors sum;
        for (std::uint32_t first = chunk.begin + lane; first < chunk.end; first += max_lanes) {
            prefetch(next_chunk, std::min(first + chunk_size, count));
            Vectors direction = direction_of(hn::LoadU(naturals, phases + first));
            if (directions != nullptr) store(direction, *directions, first);
            if (chunk.end - first < lanes) [[unlikely]]
                direction = only_where(hn::FirstN(floats, chunk.end - first), direction);
            sum = sum + direction;
        }
        store(sum, sums, lane);
    }
    Vec2 total;
    for (std::uint32_t lane = 0; lane < max_lanes; ++lane) total += {sums.x[lane], sums.y[lane]};
    return total;
}

/// In several short passes over the chunk, whose turns the processor can overlap.
Vec2 stage_kernel(Stage stage, const StageData& data, IndexRange chunk) {
    float* const first_pulls = data.first_pulls;
    if (stage == Stage::Predict) {
        find_pulls(data, chunk, first_pulls + chunk.begin, {data.next_phases, data.frequencies});
        turn(data, chunk, data.seconds, [&](std::uint32_t first) {
            const Floats rate = load(data.frequencies + first) + load(first_pulls + first);
            return data.noise_rate != 0 ? rate + noise(data, first) : rate;
        });
    } else if (stage == Stage::Correct) {
        std::array<float, chunk_size> pulls;
        find_pulls(data, chunk, pulls.data(), {data.next_phases, first_pulls});
        turn(data, chunk, data.seconds / 2, [&](std::uint32_t first) {
            return load(&pulls[first - chunk.begin]) - load(first_pulls + first);
        });
    }
    return sum_of_directions(data, stage == Stage::Observe ? data.phases : data.next_phases, chunk);
}

}  // namespace
}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng {

HWY_EXPORT(stage_kernel);

Vec2 kuramoto::run_stage(Stage stage, const StageData& data, IndexRange chunk) {
    return HWY_DYNAMIC_DISPATCH(stage_kernel)(stage, data, chunk);
}

}  // namespace throng
#endif
