#include "document/worker.hpp"

#include "document/worker_loop.hpp"

#include <utility>

namespace throng::ui {
namespace {

/// Steps quicker than this are let finish, so that dragging a slider does not starve them.
constexpr std::chrono::milliseconds patience{100};

}  // namespace

Worker::Worker(Lineup lineup, Wishes wishes, Command first_command, Listener listener) {
    mailbox_.wishes = std::move(wishes);
    post(std::move(first_command));
    thread_ = std::jthread([this, lineup = std::move(lineup),
                            listener = std::move(listener)](const std::stop_token& quit) {
        try {
            WorkerLoop(lineup, mailbox_, listener.snapshot_ready).run(quit);
        } catch (const std::bad_alloc&) {
            listener.failed("there is not enough memory");
        } catch (const std::exception& error) {
            listener.failed(error.what());
        }
    });
}

Worker::~Worker() {
    thread_.request_stop();
    cancel();
}

template <class Order>
void Worker::give(const Order& order) {
    const std::scoped_lock lock(mailbox_.mutex);
    order();
    ++mailbox_.orders_given;
    last_order_ = WallClock::now();
    mailbox_.changed.notify_all();
}

void Worker::post(Command command) {
    give([&] { mailbox_.commands.push_back(std::move(command)); });
}

void Worker::set_playing(bool playing) {
    give([&] { mailbox_.wishes.playing = playing; });
}

void Worker::set_speed(double speed) {
    give([&] { mailbox_.wishes.speed = speed; });
}

void Worker::set_view_settings(Values settings) {
    give([&] { mailbox_.wishes.view_settings = std::move(settings); });
}

void Worker::set_selected(std::optional<AgentId> agent) {
    give([&] { mailbox_.wishes.selected = agent; });
}

void Worker::set_focus(RunId run) {
    give([&] { mailbox_.wishes.focus = run; });
}

void Worker::set_theory(Theory theory) {
    give([&] { mailbox_.wishes.theory = theory; });
}

void Worker::set_pointer(std::optional<Vec2> pointer) {
    const std::scoped_lock lock(mailbox_.mutex);
    mailbox_.wishes.pointer = pointer;
}

void Worker::cancel() {
    give([&] {
        mailbox_.abandon_destination = true;
        mailbox_.interruption.request_stop();
    });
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

WallClock::duration Worker::busy_time() {
    const std::scoped_lock lock(mailbox_.mutex);
    return WallClock::now() - mailbox_.busy_since.value_or(WallClock::now());
}

}  // namespace throng::ui
