#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace throng {

struct ExperimentFile;

/// What each student gets of their own, from their name.
struct Personal {
    /// It holds in every scene whose model has a parameter of that key.
    struct Varied {
        std::string key;
        /// As a sweep spells them.
        std::string values;

        friend bool operator==(const Varied&, const Varied&) = default;
    };

    bool seed = false;
    std::vector<Varied> varied;

    bool has_any() const { return seed || !varied.empty(); }
    friend bool operator==(const Personal&, const Personal&) = default;
};

/// None if the scene lacks it, or lists the agents that it would place.
std::optional<std::size_t> dealt_parameter(const ExperimentFile& scene, std::string_view key);

/// The scene with this student's seed and values; as it was, if there is no name. Case, punctuation
/// and the order of the words make no difference. The values hold throughout, whatever events had
/// set them. Throws InputError if it could not run.
ExperimentFile dealt(ExperimentFile scene, const Personal& personal, std::string_view name);

/// Or else as it was, which is what the student will then have worked on.
ExperimentFile dealt_if_it_can_be(const ExperimentFile& scene, const Personal& personal,
                                  std::string_view name);

/// As "seed 48213, Spread 0.65 rad/s".
std::string deal_in_words(const ExperimentFile& scene, const Personal& personal,
                          std::string_view name);

/// Throws InputError, with the cause alone, unless some scene has the parameter, and all that do
/// allow its values.
void check_varied(const Personal::Varied& varied, std::span<const ExperimentFile* const> scenes);

}  // namespace throng
