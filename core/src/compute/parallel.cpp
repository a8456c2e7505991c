#include "compute/parallel.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "text/numbers.hpp"

#include <throng/execution.hpp>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <memory>
#include <optional>

namespace throng {
namespace {

struct ThreadPool {
    explicit ThreadPool(int count) : arena(count) {
        // Left alone, oneTBB runs no more threads than there are cores.
        if (count > tbb::info::default_concurrency()) {
            allowance.emplace(tbb::global_control::max_allowed_parallelism, count);
        }
    }

    std::optional<tbb::global_control> allowance;
    tbb::task_arena arena;
};

thread_local int kept_to_one_thread = 0;

std::unique_ptr<ThreadPool>& pool() {
    static auto instance = std::make_unique<ThreadPool>(tbb::info::default_concurrency());
    return instance;
}

}  // namespace

void set_thread_count(int count) {
    if (count < 0 || count > limits::threads) {
        throw InputError(Cause::BadValue, "the number of threads must be from 1 to " +
                                              grouped(limits::threads) +
                                              ", or 0 for one on each core");
    }
    pool() = std::make_unique<ThreadPool>(count == 0 ? tbb::info::default_concurrency() : count);
}

int thread_count() {
    return pool()->arena.max_concurrency();
}

OnOneThread::OnOneThread() {
    ++kept_to_one_thread;
}
OnOneThread::~OnOneThread() {
    --kept_to_one_thread;
}

void for_each_part(std::uint32_t parts, Threads threads, FunctionRef<void(std::uint32_t)> work) {
    if (threads == Threads::One || kept_to_one_thread > 0 || thread_count() == 1) {
        for (std::uint32_t part = 0; part < parts; ++part) work(part);
        return;
    }
    pool()->arena.execute([&] { tbb::parallel_for(std::uint32_t{0}, parts, work); });
}

}  // namespace throng
