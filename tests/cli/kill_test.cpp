#include "experiment/reader.hpp"
#include "io/read_file.hpp"
#include "support/support.hpp"

#include <gtest/gtest.h>

namespace throng {
namespace {

/// strace kills the program at the Nth call of each kind that touches a file, for every N.
TEST(Save, AKillAtAnyMomentLeavesTheOldFileOrTheNew) {
    const test::TemporaryFolder folder;
    const test::Outcome outcome = test::shell(R"(
        throng-cli run birds --steps 1 --save old >/dev/null
        (printf 'model = "flock"\nnotes = """\n'; seq 5000; echo '"""') >long.throng
        throng-cli run long.throng --steps 2 --save new >/dev/null
        for call in openat write fsync close rename,renameat,renameat2; do
            for ((n = 1; n < 200; ++n)); do
                cp old f
                strace -o /dev/null -e "inject=?${call//,/,?}:signal=KILL:when=$n" \
                    throng-cli run long.throng --steps 2 --save f >/dev/null && break
                if cmp -s f old; then echo old; elif cmp -s f new; then echo new; else echo torn; fi
            done
        done | sort -u)",
                                              folder);
    EXPECT_EQ(outcome.out, "new\nold\n") << outcome.err;
}

}  // namespace
}  // namespace throng
