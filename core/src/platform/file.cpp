#include "platform/file.hpp"

namespace throng {

File::File(std::FILE* stream) : stream_(stream) {
    if (stream == nullptr) throw FileError::last();
}

void File::Closer::operator()(std::FILE* stream) const {
    if (stream != stdout) std::fclose(stream);
}

void File::append(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size())
        throw FileError::last();
}

void File::flush() {
    if (std::fflush(stream_.get()) != 0) throw FileError::last();
}

}  // namespace throng
