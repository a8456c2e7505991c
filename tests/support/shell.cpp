#include "io/read_file.hpp"
#include "support/support.hpp"

#include <sys/wait.h>

#include <cstdlib>

namespace throng::test {

Outcome shell(const std::string& command, const TemporaryFolder& folder) {
    const TemporaryFolder logs;
    write_file(logs / "script", command);
    const auto quote = [](const std::filesystem::path& path) {
        return '\'' + path.string() + '\'';
    };
    const std::string line = "cd " + quote(folder.path()) + " && PATH=" + quote(THRONG_PROGRAMS) +
                             ":\"$PATH\" bash " + quote(logs / "script") + " >" +
                             quote(logs / "out") + " 2>" + quote(logs / "err");
    // NOLINTNEXTLINE(bugprone-command-processor): these tests are of shell commands.
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), read_file(logs / "out"), read_file(logs / "err")};
}

}  // namespace throng::test
