#include "base/limits.hpp"
#include "compute/parallel.hpp"
#include "io/fingerprint.hpp"
#include "support/support.hpp"

#include <gmock/gmock.h>
#include <hwy/highway.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

namespace throng {
namespace {

using testing::HasSubstr;

TEST(Threads, AsManyAsAskedForReallyRunAtOnce) {
    for (const int count : {1, 2, 7}) {
        set_thread_count(count);
        std::mutex mutex;
        std::condition_variable arrival;
        std::set<std::thread::id> threads;
        for_each_part(count, Threads::All, [&](std::uint32_t /*part*/) {
            std::unique_lock lock(mutex);
            threads.insert(std::this_thread::get_id());
            arrival.notify_all();
            arrival.wait_for(lock, std::chrono::seconds(20),
                             [&] { return std::ssize(threads) == count; });
        });
        EXPECT_EQ(threads.size(), count);
    }
    set_thread_count(0);
}

TEST(InstructionSets, EachChoiceHoldsAndSelectsItsOwnKernels) {
    std::set<std::size_t> kernels;
    for (const std::string& name : instruction_sets()) {
        set_instruction_set(name);
        test::hash_after(test::preset("birds").script, 1);
        EXPECT_EQ(instruction_set(), name);
        kernels.insert(hwy::GetChosenTarget().GetIndex());
    }
    EXPECT_EQ(kernels.size(), instruction_sets().size());
    EXPECT_EQ(instruction_sets().back(), "scalar");
    EXPECT_THAT(test::refusal_of([] { set_instruction_set("mmx"); }), HasSubstr("choose auto"));
    set_instruction_set("auto");
}

TEST(Fingerprint, KnowsAFileAsLargeAsOnlyARecordingMayBe) {
    const test::TemporaryFolder folder;
    const std::string bytes(limits::file_bytes + 1, 'A');
    test::write_file(folder / "tracks.throng", bytes);
    EXPECT_FALSE(Fingerprint(bytes).differs_from(folder / "tracks.throng"));
}

}  // namespace
}  // namespace throng
