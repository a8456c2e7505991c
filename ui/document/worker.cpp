#include "document/worker.hpp"

#include "document/worker_loop.hpp"

#include <utility>

namespace throng::ui {
namespace {

/// Steps quicker than this are let finish, so that dragging a slider does not starve them.
constexpr std::chrono::milliseconds patience{100};

}  // namespace

Worker::Worker(Comparison comparison, PlaybackSettings playback, Command first_command,
               Listener listener) {
    mailbox_.playback = std::move(playback);
    post(std::move(first_command));
    thread_ = std::jthread([this, comparison = std::move(comparison),
                            listener = std::move(listener)](const std::stop_token& quit) mutable {
        serve(std::move(comparison), listener, quit);
    });
}

void Worker::serve(Comparison comparison, const Listener& listener, const std::stop_token& quit) {
    WorkerLoop::Resumption resumption{std::move(comparison)};
    std::string reason;
    do {
        if (resumption.was_steady) {
            listener.stumbled("That could not be done: " + reason);
            const std::scoped_lock lock(mailbox_.mutex);
            mailbox_.playback.playing = false;
        }
        std::optional<WorkerLoop> loop;
        try {
            loop.emplace(resumption, mailbox_, listener).run(quit);
            return;
        } catch (const std::exception& error) {
            resumption.was_steady = false;
            if (loop) resumption = std::move(*loop).resumption();
            loop.reset();
            reason = reason_of(error);
        }
    } while (resumption.was_steady);

    {
        const std::scoped_lock lock(mailbox_.mutex);
        mailbox_.failure = reason;
        mailbox_.busy_since.reset();
    }
    listener.died();
    const Saved saved{.step = resumption.step,
                      .revision = resumption.comparison.front().script.model().revision};
    give_only_records({std::move(resumption.comparison), saved}, quit);
}

void Worker::give_only_records(const Record& last, const std::stop_token& quit) {
    std::unique_lock lock(mailbox_.mutex);
    while (true) {
        mailbox_.changed.wait(lock,
                              [&] { return quit.stop_requested() || !mailbox_.orders.empty(); });
        if (mailbox_.orders.empty()) return;
        std::deque<Order> orders = std::exchange(mailbox_.orders, {});
        lock.unlock();
        for (Order& order : orders) {
            if (auto* const request = std::get_if<std::promise<Record>>(&order))
                answer(*request, [&] { return last; });
        }
        orders.clear();
        lock.lock();
    }
}

Worker::~Worker() {
    thread_.request_stop();
    cancel();
}

template <class Change>
void Worker::give(const Change& change) {
    const std::scoped_lock lock(mailbox_.mutex);
    change();
    ++mailbox_.orders_given;
    last_order_ = WallClock::now();
    mailbox_.changed.notify_all();
}

void Worker::post(Command command) {
    give([&] { mailbox_.orders.emplace_back(std::move(command)); });
}

std::future<Record> Worker::record() {
    std::promise<Record> request;
    std::future<Record> reply = request.get_future();
    give([&] { mailbox_.orders.emplace_back(std::move(request)); });
    return reply;
}

void Worker::set_playing(bool playing) {
    give([&] { mailbox_.playback.playing = playing; });
}

void Worker::set_speed(double speed) {
    give([&] { mailbox_.playback.speed = speed; });
}

void Worker::set_view_settings(Values settings) {
    give([&] { mailbox_.playback.view_settings = std::move(settings); });
}

void Worker::set_selected(std::optional<AgentId> agent) {
    give([&] { mailbox_.playback.selected = agent; });
}

void Worker::set_focus(RunId run) {
    give([&] { mailbox_.playback.focus = run; });
}

void Worker::set_theory(Theory theory) {
    give([&] { mailbox_.playback.theory = theory; });
}

void Worker::set_pointer(std::optional<Vec2> pointer) {
    const std::scoped_lock lock(mailbox_.mutex);
    mailbox_.playback.pointer = pointer;
}

void Worker::cancel() {
    give([&] {
        mailbox_.abandon_destination = true;
        mailbox_.interruption.request_stop();
    });
}

void Worker::wind_down() {
    give([&] { mailbox_.winding_down = true; });
    cancel();
}

void Worker::hurry() {
    const std::scoped_lock lock(mailbox_.mutex);
    const auto since = mailbox_.busy_since;
    if (since && !mailbox_.seeking && last_order_ > *since &&
        WallClock::now() > *since + patience) {
        mailbox_.interruption.request_stop();
    }
}

std::shared_ptr<const Snapshot> Worker::take_snapshot() {
    const std::scoped_lock lock(mailbox_.mutex);
    mailbox_.changed.notify_all();
    return std::exchange(mailbox_.snapshot, nullptr);
}

std::uint64_t Worker::orders_given() {
    const std::scoped_lock lock(mailbox_.mutex);
    return mailbox_.orders_given;
}

std::optional<std::string> Worker::failure() {
    const std::scoped_lock lock(mailbox_.mutex);
    return mailbox_.failure;
}

WallClock::duration Worker::busy_time() {
    const std::scoped_lock lock(mailbox_.mutex);
    return WallClock::now() - mailbox_.busy_since.value_or(WallClock::now());
}

}  // namespace throng::ui
