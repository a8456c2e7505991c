#pragma once

#include <cmath>
#include <functional>
#include <stdexcept>
#include <stop_token>
#include <utility>

namespace throng {

/// Thrown by work that was asked to stop.
struct Cancelled : std::runtime_error {
    Cancelled() : std::runtime_error("stopped") {}
};

/// How a long piece of work says how far it has got, and learns that it should stop.
class Progress {
public:
    Progress() = default;
    /// `report` takes the share done, from 0 to 1. Where there are several jobs, it is called on
    /// any of their threads.
    Progress(std::stop_token stop, std::function<void(double)> report)
        : stop_(std::move(stop)), report_(std::move(report)) {}

    const std::stop_token& stop() const { return stop_; }

    /// Throws Cancelled once asked to stop.
    void at(double share) const {
        if (stop_.stop_requested()) throw Cancelled();
        if (report_) report_(std::lerp(from_, to_, share));
    }

    /// For a stage of the work, which reports from 0 to 1 of its own.
    Progress stage(double from, double to) const {
        Progress part = *this;
        part.from_ = std::lerp(from_, to_, from);
        part.to_ = std::lerp(from_, to_, to);
        return part;
    }

private:
    std::stop_token stop_;
    std::function<void(double)> report_;
    double from_ = 0;
    double to_ = 1;
};

}  // namespace throng
