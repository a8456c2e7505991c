#include "models/kuramoto/kernel.hpp"

#include "math/random.hpp"

#include <algorithm>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/kuramoto/kernel.cpp"
#include <hwy/foreach_target.h>

#include "compute/phases-inl.hpp"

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

template <Stage Which>
HWY_INLINE void update(const StageData& shared, IndexRange chunk) {
    // A copy, which the compiler knows that the stores below cannot change.
    const StageData data = shared;
    const std::span x(data.directions->x);
    const std::span y(data.directions->y);
    const Vectors gain = all(data.gain);
    const Vectors common = all(rotated(data.heard_by_all, data.gain));
    const Floats turns_per_rate =
        all(data.seconds / (2 * std::numbers::pi) / (Which == Stage::Correct ? 2 : 1));

    for (std::uint32_t first = chunk.begin; first < chunk.end; first += lanes) {
        // NOLINTNEXTLINE(misc-const-correctness): it is constant only when observing.
        Phases phases = hn::LoadU(naturals, data.phases + first);
        if constexpr (Which != Stage::Observe) {
            Vectors field = common;
            if (data.heard != nullptr) {
                const Vectors heard = load(*data.heard, first);
                field = {heard.x * gain.x - heard.y * gain.y, heard.x * gain.y + heard.y * gain.x};
            }
            // coupling * r * sin(psi - phase - lag)
            const Floats pull = field.y * load(&x[first]) - field.x * load(&y[first]);
            if constexpr (Which == Stage::Predict) {
                Floats own_rate = load(data.frequencies + first);
                if (data.noise_rate != 0) own_rate = own_rate + noise(data, first);
                store(own_rate + own_rate + pull, data.rate_sums + first);
                phases = advanced(phases, (own_rate + pull) * turns_per_rate);
            } else {
                phases = advanced(phases, (load(data.rate_sums + first) + pull) * turns_per_rate);
                hn::StoreU(phases, naturals, data.next_phases + first);
            }
        }
        const Vectors direction = direction_of(phases);
        store(direction.x, &x[first]);
        store(direction.y, &y[first]);
    }
}

/// Sixteen running sums, however many of them fit in a vector.
HWY_INLINE Vec2 sum_of(Points& directions, IndexRange chunk) {
    const std::uint32_t padding = (max_lanes - chunk.size() % max_lanes) % max_lanes;
    std::fill_n(directions.x.begin() + chunk.end, padding, 0.0F);
    std::fill_n(directions.y.begin() + chunk.end, padding, 0.0F);
    struct {
        std::array<float, max_lanes> x;
        std::array<float, max_lanes> y;
    } sums{};
    for (std::uint32_t lane = 0; lane < max_lanes; lane += lanes) {
        Vectors sum;
        for (std::uint32_t first = chunk.begin; first < chunk.end; first += max_lanes)
            sum = sum + load(directions, first + lane);
        store(sum, sums, lane);
    }
    Vec2 total;
    for (std::uint32_t lane = 0; lane < max_lanes; ++lane) total += {sums.x[lane], sums.y[lane]};
    return total;
}

Vec2 stage_kernel(Stage stage, const StageData& data, IndexRange chunk) {
    switch (stage) {
        case Stage::Observe: update<Stage::Observe>(data, chunk); break;
        case Stage::Predict: update<Stage::Predict>(data, chunk); break;
        case Stage::Correct: update<Stage::Correct>(data, chunk); break;
    }
    return sum_of(*data.directions, chunk);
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
