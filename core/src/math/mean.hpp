#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <ranges>

namespace throng {

/// The mean of a number or a vector for each item, added in their order. Nothing if there are none.
template <std::ranges::sized_range Items, class Term = std::identity>
auto mean_over(const Items& items, const Term& term = {}) {
    std::remove_cvref_t<decltype(term(*items.begin()))> sum{};
    for (const auto& item : items) sum += term(item);
    return items.empty() ? std::nullopt : std::optional(sum / static_cast<double>(items.size()));
}

/// The same for each of 0 to `count` - 1.
template <class Term>
auto mean_over(std::uint32_t count, const Term& term) {
    return mean_over(std::views::iota(0U, count), term);
}

}  // namespace throng
