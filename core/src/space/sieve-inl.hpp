// Sorts a block's candidates by how near they come to its members, a vector of them at a time, so
// that the loops over them can leave out work that would add nothing.

#if defined(THRONG_SIEVE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_SIEVE_INL
#undef THRONG_SIEVE_INL
#else
#define THRONG_SIEVE_INL
#endif

#include "space/traversal-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::HWY_NAMESPACE {

/// The rectangle round some points, in every lane.
class Hull {
public:
    HWY_INLINE Hull(const Points& points, IndexRange members)
        : low_(broadcast(points, members.begin)), high_(low_) {
        for (std::uint32_t first = members.begin; first < members.end; first += lanes) {
            const Vectors next =
                choose(hn::FirstN(floats, members.end - first), load(points, first), low_);
            low_ = {hn::Min(low_.x, next.x), hn::Min(low_.y, next.y)};
            high_ = {hn::Max(high_.x, next.x), hn::Max(high_.y, next.y)};
        }
        low_ = {hn::MinOfLanes(floats, low_.x), hn::MinOfLanes(floats, low_.y)};
        high_ = {hn::MaxOfLanes(floats, high_.x), hn::MaxOfLanes(floats, high_.y)};
    }

    /// Never more than the squared distance to any of the points, however that is rounded.
    template <bool OnTorus>
    HWY_INLINE Floats distance_squared_to(Vectors place, Vectors period) const {
        const Vectors gap{gap_to<OnTorus>(place.x, low_.x, high_.x, period.x),
                          gap_to<OnTorus>(place.y, low_.y, high_.y, period.y)};
        return dot(gap, gap);
    }

private:
    template <bool OnTorus>
    static HWY_INLINE Floats gap_to(Floats place, Floats low, Floats high, Floats period) {
        const Floats direct = place - hn::Clamp(place, low, high);
        if (!OnTorus) return direct;
        return hn::Min(hn::Abs(direct), period - hn::Max(place - low, high - place));
    }

    Vectors low_;
    Vectors high_;
};

HWY_INLINE Counts in_all(std::uint32_t place) {
    return hn::Set(wholes, static_cast<std::int32_t>(place));
}

/// Writes `first` plus the number of each chosen lane, and returns how many there are. It needs
/// room for a whole vector.
HWY_INLINE std::size_t append_where(Mask chosen, Counts first, std::int32_t* to) {
    hn::StoreU(first + set_lanes(chosen), wholes, to);
    return hn::CountTrue(floats, chosen);
}

/// Two radii, squared. The outer is no less than the inner.
struct SquaredRadii {
    Floats inner;
    Floats outer;
};

/// Gives a block's candidates to `add_close` if they are within the inner radius of the hull, and
/// else to `add_distant` if they are within the outer, in ascending batches. Sums over each kind
/// are the same at any vector width, provided that the hull is.
template <bool OnTorus, class Sums>
HWY_INLINE void sieve(const Points& sorted, const Block& block, const Hull& hull,
                      SquaredRadii radii, Vectors period, Sums& sums) {
    constexpr std::uint32_t batch = 256;
    std::array<std::int32_t, 2 * batch + lanes> close;
    std::array<std::int32_t, 2 * batch + lanes> distant;
    std::size_t close_count = 0;
    std::size_t distant_count = 0;
    const float* const x = sorted.x.data();
    const float* const y = sorted.y.data();
    for (IndexRange others : block.candidates()) {
        while (others.begin < others.end) {
            const std::uint32_t end = std::min(others.end, others.begin + batch);
            Counts firsts = in_all(others.begin);
            const Counts limits = in_all(end) - hn::Iota(wholes, 0);
            for (std::size_t first = others.begin; first < end; first += lanes) {
                const Floats squared =
                    hull.distance_squared_to<OnTorus>({load(x + first), load(y + first)}, period);
                const Mask wanted =
                    hn::And(hn::RebindMask(floats, firsts < limits), squared <= radii.outer);
                const Mask is_close = squared <= radii.inner;
                close_count += append_where(hn::And(is_close, wanted), firsts, &close[close_count]);
                distant_count +=
                    append_where(hn::AndNot(is_close, wanted), firsts, &distant[distant_count]);
                firsts = firsts + in_all(lanes);
            }
            others.begin = end;
            if (close_count + distant_count > batch) [[unlikely]] {
                sums.add_close({close.data(), std::exchange(close_count, 0)});
                sums.add_distant({distant.data(), std::exchange(distant_count, 0)});
            }
        }
    }
    sums.add_close({close.data(), close_count});
    sums.add_distant({distant.data(), distant_count});
}

}  // namespace throng::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
