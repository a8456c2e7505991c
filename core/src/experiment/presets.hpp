#pragma once

#include "experiment/reader.hpp"

#include <span>
#include <string_view>

namespace throng {

/// An experiment file that is compiled in.
struct Preset {
    std::string_view name;
    std::string_view model;
    std::string_view text;

    Experiment load() const;
};

/// In the order of their models; the first is the one that the window opens on.
std::span<const Preset> all_presets();

/// The preset that a command-line argument names. Null if it names a file, which wins a tie.
const Preset* preset_named_by(const std::string& argument);

/// The file or preset that a command-line argument names. Throws InputError if it is neither.
Loaded load_experiment(const std::string& argument);

}  // namespace throng
