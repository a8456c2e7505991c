#include "format/reader.hpp"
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
        for call in openat write fsync close linkat rename,renameat,renameat2; do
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

/// Waits until the program has begun to write.
constexpr const char* start_long_run = R"sh(
    echo old > m.csv
    throng-cli run birds --steps 1000000000 --metrics m.csv --save s.throng 2>/dev/null &
    until [ "$(ls -l /proc/$!/fd | grep -c "$PWD/")" -ge 2 ]; do sleep 0.01; done
)sh";

TEST(Save, NoSignalLeavesATemporaryFile) {
    for (const std::string signal : {"HUP", "KILL", "TERM"}) {
        const test::TemporaryFolder folder;
        EXPECT_EQ(test::shell(start_long_run + ("kill -" + signal) + " $!; wait; ls -A; cat m.csv",
                              folder)
                      .out,
                  "m.csv\nold\n")
            << signal;
    }
}

TEST(Save, WhereFilesCannotBeNamelessTheNextSaveClearsWhatWasLeft) {
    const test::TemporaryFolder folder;
    EXPECT_EQ(test::shell(R"(
        strace -o /dev/null -P . -e inject=openat:error=EOPNOTSUPP \
            throng-cli run birds --steps 1 --save first.throng >/dev/null 2>&1
        touch -d '1 minute ago' .throng-1-0.tmp .throng-2-0.tmp
        flock .throng-2-0.tmp throng-cli run first.throng --save second.throng >/dev/null
        LC_ALL=C ls -A)",
                          folder)
                  .out,
              ".throng-2-0.tmp\nfirst.throng\nsecond.throng\n");
}

TEST(Save, AFinishedRunThatCannotTakeItsNameIsKeptWithItsOtherFiles) {
    const test::TemporaryFolder folder;
    const test::Outcome outcome = test::shell(R"(
        echo old > m.csv
        strace -o /dev/null -e 'inject=?rename,?renameat,?renameat2:error=EBUSY:when=1' \
            throng-cli run birds --steps 6 --metrics m.csv --save s.throng
        echo $?; ls -A; cat m.csv; wc -l < m.csv.saving
        TMPDIR=nowhere throng-cli sweep birds --vary count=5,6 --seconds 0.1 -o - | wc -l)",
                                              folder);
    EXPECT_EQ(outcome.out, "1\nm.csv\nm.csv.saving\ns.throng\nold\n3\n3\n") << outcome.err;
}

TEST(Save, StandardOutputByAnyNameIsAddedToAndNotReplaced) {
    const test::TemporaryFolder folder;
    EXPECT_EQ(test::shell(R"(
        echo first > log; ln -s /dev/stdout link
        for name in /dev/stdout /dev/fd/1 /proc/self/fd/1 link; do
            throng-cli run birds --steps 0 --metrics $name >> log
        done
        throng-cli run birds --steps 0 --metrics /dev/fd/5 5>> log >/dev/null
        head -1 log; grep -c ^step,time log; grep -c ^state_hash log)",
                          folder)
                  .out,
              "first\n5\n4\n");
}

TEST(Save, ASharedFileStaysShared) {
    const test::TemporaryFolder folder;
    // The second time, the new file cannot be given the old one's access list.
    const test::Outcome outcome = test::shell(R"sh(
        set -e
        group=$([ "$(id -u)" = 0 ] && echo 1234 || id -G | awk '{print $NF}')
        for wrapper in '' 'strace -o /dev/null -e inject=fsetxattr:error=EPERM'; do
            echo old > f; chgrp "$group" f; chmod 640 f; setfacl -m u:4321:rw f
            getfacl -n f > before
            $wrapper throng-cli run birds --steps 1 --save f >/dev/null
            getfacl -n f | cmp - before; throng-cli check f
        done
        ls -A)sh",
                                              folder);
    EXPECT_EQ(outcome.out, "f: ok\nf: ok\nbefore\nf\n") << outcome.err;
}

}  // namespace
}  // namespace throng
