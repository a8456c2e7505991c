#include "io/read_file.hpp"

#include "base/input_error.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

namespace throng {
namespace {

InputError unreadable(const std::filesystem::path& path) {
    const std::string cause = std::generic_category().message(errno);
    return {Cause::Unreadable, "cannot be read: " + cause, {path.string()}};
}

}  // namespace

void check_file_size(std::uintmax_t bytes, const std::string& source, std::size_t megabytes) {
    if (bytes > megabytes << 20U) {
        throw InputError(Cause::OverLimit,
                         "the file is over the limit of " + std::to_string(megabytes) + " MB",
                         {source});
    }
}

std::ifstream open_for_reading(const std::filesystem::path& path) {
    std::error_code unknown;
    if (std::filesystem::is_directory(path, unknown))
        throw InputError(Cause::Unreadable, "this is a folder, not a file", {path.string()});
    std::ifstream file(path, std::ios::binary);
    if (!file) throw unreadable(path);
    return file;
}

std::string read_file(const std::filesystem::path& path, std::size_t megabytes) {
    const std::string source = path.string();
    std::ifstream file = open_for_reading(path);
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    if (!unknown) check_file_size(size, source, megabytes);

    // A pipe has no size to ask for, so count as well.
    std::string bytes;
    std::array<char, 65536> buffer{};
    while (file.read(buffer.data(), buffer.size()).gcount() > 0) {
        const auto count = static_cast<std::size_t>(file.gcount());
        // First, or the string would double its room for bytes that are then refused.
        check_file_size(bytes.size() + count, source, megabytes);
        bytes.append(buffer.data(), count);
    }
    if (file.bad()) throw unreadable(path);
    return bytes;
}

}  // namespace throng
