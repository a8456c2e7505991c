#include "io/read_file.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace throng {
namespace {

InputError unreadable(const std::filesystem::path& path) {
    const std::string cause = std::generic_category().message(errno);
    return InputError{path.string() + ": cannot be read: " + cause};
}

}  // namespace

void check_file_size(std::uintmax_t bytes, const std::string& source) {
    if (bytes > limits::file_bytes) {
        throw InputError(source + ": the file is over the limit of " +
                         std::to_string(limits::file_megabytes) + " MB");
    }
}

std::ifstream open_for_reading(const std::filesystem::path& path) {
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown))
        throw InputError(path.string() + ": this is a folder, not a file");
    std::ifstream file(path, std::ios::binary);
    if (!file) throw unreadable(path);
    return file;
}

std::string read_file(const std::filesystem::path& path) {
    const std::string source = path.string();
    std::ifstream file = open_for_reading(path);
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    if (!unknown) check_file_size(size, source);

    // A pipe has no size to ask for, so count as well.
    std::string bytes;
    std::array<char, 65536> buffer{};
    while (file.read(buffer.data(), buffer.size()).gcount() > 0) {
        bytes.append(buffer.data(), static_cast<std::size_t>(file.gcount()));
        check_file_size(bytes.size(), source);
    }
    if (file.bad()) throw unreadable(path);
    return bytes;
}

}  // namespace throng
