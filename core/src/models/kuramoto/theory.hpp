#pragma once

#include "models/kuramoto/engine.hpp"

// What holds for very many oscillators that all hear each other, without lag or noise.

namespace throng::kuramoto {

bool theory_applies(const Engine& engine);

/// 2 / (pi g(0)), where g is the density of frequencies about their mean.
double critical_coupling(const KuramotoParameters& parameters);

/// The coherence at which they settle, at this coupling.
double predicted_coherence(const KuramotoParameters& parameters, double coupling);

}  // namespace throng::kuramoto
