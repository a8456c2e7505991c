#include "run/checkpoints.hpp"

#include <algorithm>

namespace throng {
namespace {

/// More would not make a seek noticeably quicker.
constexpr std::size_t most_checkpoints = 2048;

}  // namespace

template <class Predicate>
void Checkpoints::forget_if(const Predicate& unwanted) {
    std::erase_if(kept_, [&](const Checkpoint& checkpoint) { return unwanted(checkpoint.step); });
    bytes_ = 0;
    for (const Checkpoint& checkpoint : kept_) bytes_ += checkpoint.simulation->checkpoint_bytes();
}

void Checkpoints::thin() {
    interval_ *= 2;
    forget_if([&](Step kept) { return kept % interval_ != 0; });
}

void Checkpoints::set_budget(std::size_t bytes) {
    budget_ = bytes;
    while (bytes_ > budget_) thin();
    if (kept_.empty()) interval_ = first_interval;
}

void Checkpoints::offer(Step step, const Values& parameters, const Simulation& simulation) {
    if (step % interval_ != 0 || (!kept_.empty() && step <= kept_.back().step)) return;
    const std::size_t size = simulation.checkpoint_bytes();
    if (size > budget_) return;
    while (bytes_ + size > budget_ || kept_.size() == most_checkpoints) {
        thin();
        if (step % interval_ != 0) return;
    }
    kept_.push_back({step, parameters, simulation.clone()});
    bytes_ += size;
}

const Checkpoints::Checkpoint* Checkpoints::latest(Step step) const {
    const auto after = std::ranges::upper_bound(kept_, step, {}, &Checkpoint::step);
    return after == kept_.begin() ? nullptr : &*std::prev(after);
}

void Checkpoints::forget_after(Step step) {
    if (kept_.empty() || kept_.back().step <= step) return;
    forget_if([&](Step kept) { return kept > step; });
    if (kept_.empty()) interval_ = first_interval;
}

}  // namespace throng
