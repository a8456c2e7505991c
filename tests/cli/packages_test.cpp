#include "support/support.hpp"

#include <gmock/gmock.h>

namespace throng {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// On a system with this os-release, whose package tools only say what they were asked. It has
/// cmake.
test::Outcome on_system(const std::string& release, const std::string& command) {
    const test::TemporaryFolder folder;
    test::write_file(folder / "os-release", release);
    return test::shell(R"sh(
        mkdir bin; cp -r )sh" THRONG_SOURCE_DIR R"sh(/{run,packaging} .
        tool() { printf '#!/bin/sh\n%s\n' "$2" > bin/$1; chmod +x bin/$1; }
        for name in apt-get dnf; do tool $name "echo $name \$*"; done
        tool sudo '"$@"'; tool apt-cache true; tool cmake false
        tool rpm '[ $3 = cmake ]'; tool dpkg-query '[ $3 = cmake ] && echo installed'
        unset CONDA_DEFAULT_ENV; export OS_RELEASE=os-release PATH=$PWD/bin:$PATH
        )sh" + command,
                       folder);
}

TEST(Packages, EachSystemIsAskedForWhatItLacksByItsOwnNames) {
    const std::string install = "packaging/install-packages build";
    EXPECT_THAT(on_system("ID=fedora\nVERSION_ID=42\n", install).out,
                AllOf(HasSubstr("dnf install"), HasSubstr(" highway-devel"),
                      Not(HasSubstr("cmake")), Not(HasSubstr("gtest"))));
    // Ubuntu has no libqt6opengl6-dev after 22.04.
    EXPECT_THAT(on_system("ID=ubuntu\nID_LIKE=debian\n", install).out,
                AllOf(HasSubstr("apt-get install"), HasSubstr(" libhwy-dev"),
                      Not(HasSubstr("cmake")), Not(HasSubstr("opengl6"))));
    EXPECT_THAT(on_system("ID=fedora\n", "./run windows").err, HasSubstr("needs Debian or Ubuntu"));
}

TEST(Packages, ElsewhereTheEnvironmentIsOffered) {
    const test::Outcome outcome = on_system("ID=arch\n", "./run build");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr("micromamba create --file environment.yml"));
}

}  // namespace
}  // namespace throng
