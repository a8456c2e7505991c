#include "io/fingerprint.hpp"

#include "base/input_error.hpp"
#include "io/read_file.hpp"
#include "math/hasher.hpp"

namespace throng {

Fingerprint::Fingerprint(std::string_view bytes) : value_(Hasher().add(bytes).value()) {}

bool Fingerprint::differs_from(const std::filesystem::path& path) const {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return false;
    try {
        return Fingerprint(read_file(path, limits::recording_megabytes)) != *this;
    } catch (const InputError&) {
        return true;
    }
}

}  // namespace throng
