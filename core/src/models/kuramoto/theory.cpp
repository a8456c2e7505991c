#include "models/kuramoto/theory.hpp"

#include "math/exponential.hpp"
#include "math/trig.hpp"

#include <algorithm>
#include <cmath>

namespace throng::kuramoto {
namespace {

using std::numbers::pi;

/// Of a distribution whose spread is 1.
double density(Distribution distribution, double deviate) {
    if (distribution == Distribution::Normal)
        return exponential(-deviate * deviate / 2) / std::sqrt(2 * pi);
    return distribution == Distribution::Uniform ? 0.5 : 1 / (pi * (1 + deviate * deviate));
}

/// The coherence that the locked oscillators make, when those within `band` spreads of the mean are
/// locked, each at the angle whose sine is its deviate over the band. The drifting ones add
/// nothing.
double locked_coherence(Distribution distribution, double band) {
    constexpr int strips = 32;
    const double furthest = std::min(1.0, (distribution == Distribution::Uniform ? 1 : 7) / band);
    const double widest = turns_of({std::sqrt(1 - furthest * furthest), furthest});
    double sum = 0;
    for (int strip = 0; strip < strips; ++strip) {
        const Vec2 angle = direction_at(widest * (strip + 0.5) / strips);
        sum += angle.x * angle.x * density(distribution, band * angle.y);
    }
    return 2 * band * sum * widest * full_turn / strips;
}

}  // namespace

bool theory_applies(const Engine& engine) {
    return engine.graph().topology() == Topology::All && engine.parameters().lag == 0 &&
           engine.parameters().noise == 0 && !engine.has_listed_frequencies();
}

double critical_coupling(const KuramotoParameters& parameters) {
    return 2 * parameters.spread / (pi * density(parameters.distribution, 0));
}

double predicted_coherence(const KuramotoParameters& parameters, double coupling) {
    const double critical = critical_coupling(parameters);
    if (coupling <= critical) return 0;
    if (critical < 1e-6 * coupling) return 1;
    if (parameters.distribution == Distribution::Lorentzian)
        return std::sqrt(1 - critical / coupling);

    // Kuramoto's condition: the coherence that locks a band is the one that the band makes.
    double low = 0;
    double high = 1;
    for (int halving = 0; halving < 20; ++halving) {
        const double middle = (low + high) / 2;
        (locked_coherence(parameters.distribution, coupling * middle / parameters.spread) > middle
             ? low
             : high) = middle;
    }
    return (low + high) / 2;
}

double frequency_density(const KuramotoParameters& parameters, double frequency) {
    const double deviate = (frequency - parameters.mean_frequency) / parameters.spread;
    if (parameters.distribution == Distribution::Uniform && std::abs(deviate) > 1) return 0;
    return density(parameters.distribution, deviate) / parameters.spread;
}

std::vector<Vec2> predicted_rates(const KuramotoParameters& parameters, Range frequencies) {
    constexpr int pieces = 24;
    const double mean = parameters.mean_frequency;
    const double band =
        std::max(0.0, parameters.coupling) * predicted_coherence(parameters, parameters.coupling);
    const double furthest = std::max({band, mean - frequencies.low, frequencies.high - mean});
    std::vector<Vec2> curve;
    for (int piece = -pieces; piece <= pieces; ++piece) {
        // One that is `lead` from the mean slips at the root of lead² - band². Even steps in that
        // put the points closest where the curve is steep.
        const double slip = furthest * piece / pieces;
        const double lead = std::sqrt(slip * slip + band * band);
        if (piece <= 0) curve.push_back({mean - lead, mean + slip});
        if (piece >= 0) curve.push_back({mean + lead, mean + slip});
    }
    return curve;
}

}  // namespace throng::kuramoto
