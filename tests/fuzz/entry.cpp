// libFuzzer's way in. Without libFuzzer, a target reads the files that it is given, once each.

#include "base/input_error.hpp"
#include "fuzz/target.hpp"
#include "io/read_file.hpp"

#include <cstdint>
#include <span>

namespace {

void try_to_read(std::string_view bytes) {
    try {
        throng::fuzz::read(bytes);
    } catch (const throng::InputError& error) {
        throng::fuzz::require(*error.what() != 0, "a refusal gives its cause");
    }
}

}  // namespace

#if THRONG_FUZZ
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    try_to_read({bytes, size});
    return 0;
}
#else
// NOLINTNEXTLINE(bugprone-exception-escape): any other exception is a finding.
int main(int argc, char** argv) {
    for (const char* const path : std::span(argv, argc).subspan(1)) {
        std::cout << path << '\n' << std::flush;
        try_to_read(throng::read_file(path));
    }
    return argc > 1 ? 0 : 1;
}
#endif
