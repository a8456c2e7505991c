#pragma once

#include "model/simulation.hpp"

// Each model's folder defines `const Model& NAME_model()`. Its line here is all else that it needs.
// clang-format off
#define THRONG_MODELS(MODEL) \
    MODEL(flock)             \
    MODEL(steering)          \
    MODEL(pursuit)           \
    MODEL(crowd)             \
    MODEL(kuramoto)          \
    MODEL(vicsek)            \
    MODEL(swarmalators)
// clang-format on

namespace throng {

#define THRONG_DECLARE_MODEL(name) const Model& name##_model();
THRONG_MODELS(THRONG_DECLARE_MODEL)
#undef THRONG_DECLARE_MODEL

/// A simulation whose copy is its checkpoint.
template <class Concrete>
class Cloneable : public Simulation {
public:
    std::unique_ptr<Simulation> clone() const final {
        return std::make_unique<Concrete>(static_cast<const Concrete&>(*this));
    }

private:
    friend Concrete;
    Cloneable() = default;
    Cloneable(const Cloneable&) = default;
};

template <class Concrete>
std::unique_ptr<Simulation> start_simulation(const Start& start) {
    return std::make_unique<Concrete>(start);
}

}  // namespace throng
