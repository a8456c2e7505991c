#pragma once

#include "base/ids.hpp"

#include <optional>
#include <vector>

namespace throng {

/// A metric over time, in bounded memory. Once it is full, neighbouring samples are pooled and only
/// their least and greatest are kept, so no peak is lost. The order of arrival makes no difference.
class Series {
public:
    struct Sample {
        Step step = 0;
        double value = 0;
        friend bool operator==(const Sample&, const Sample&) = default;
    };

    static constexpr std::size_t most_pools = 4096;

    enum class Detail : std::uint8_t {
        Bounded,
        /// Every step, with no pooling, for export.
        Every,
    };

    explicit Series(Detail detail = Detail::Bounded) : detail_(detail) {}

    void add(Sample sample);
    void forget_from(Step step);
    /// In order of step.
    std::vector<Sample> samples() const;

private:
    struct Pool {
        Sample least;
        Sample greatest;
    };

    void pool(Sample sample);

    Detail detail_;
    Step pool_width_ = 1;
    std::vector<std::optional<Pool>> pools_;
};

}  // namespace throng
