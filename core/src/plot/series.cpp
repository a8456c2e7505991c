#include "plot/series.hpp"

#include <utility>

namespace throng {

void Series::add(Sample sample) {
    while (detail_ == Detail::Bounded &&
           std::cmp_greater_equal(sample.step / pool_width_, most_pools)) {
        const std::vector<Sample> kept = samples();
        pools_.clear();
        pool_width_ *= 2;
        for (const Sample old : kept) pool(old);
    }
    pool(sample);
}

void Series::pool(Sample sample) {
    const auto index = static_cast<std::size_t>(sample.step / pool_width_);
    if (index >= pools_.size()) pools_.resize(index + 1);
    Pool pooled = pools_[index].value_or(Pool{sample, sample});
    // Ties go to the earlier sample.
    if (std::pair(sample.value, sample.step) < std::pair(pooled.least.value, pooled.least.step)) {
        pooled.least = sample;
    }
    if (std::pair(-sample.value, sample.step) <
        std::pair(-pooled.greatest.value, pooled.greatest.step)) {
        pooled.greatest = sample;
    }
    pools_[index] = pooled;
}

void Series::forget_from(Step step) {
    const std::vector<Sample> all = samples();
    pools_.clear();
    if (step == 0) pool_width_ = 1;
    for (const Sample sample : all) {
        if (sample.step < step) pool(sample);
    }
}

std::vector<Series::Sample> Series::samples() const {
    std::vector<Sample> all;
    for (const auto& pooled : pools_) {
        if (!pooled) continue;
        const auto [least, greatest] = *pooled;
        all.push_back(least.step < greatest.step ? least : greatest);
        if (least.step != greatest.step)
            all.push_back(least.step < greatest.step ? greatest : least);
    }
    return all;
}

}  // namespace throng
