#include "run/history.hpp"

#include <algorithm>

namespace throng {

void History::track(std::span<const MetricId> metrics) {
    if (std::ranges::equal(metrics, metrics_)) return;
    std::vector<Track> tracks;
    for (const MetricId metric : metrics) {
        const auto old = std::ranges::find(metrics_, metric);
        tracks.push_back(old != metrics_.end() ? std::move(tracks_[old - metrics_.begin()])
                                               : Track{.known_from = end_});
    }
    metrics_.assign(metrics.begin(), metrics.end());
    tracks_ = std::move(tracks);
    readings_.resize(metrics.size());
    ++version_;
}

bool History::advance(Run& run, const std::stop_token& stop) {
    const Step step = run.step();
    const bool due = step >= end_ && step % sample_interval == 0;
    if (due && !run.simulation().measure(metrics_, readings_, stop)) return false;
    if (!run.advance(stop)) return false;
    for (std::size_t index = 0; due && index < tracks_.size(); ++index) {
        if (const Reading value = readings_[index]) tracks_[index].series.add({step, *value});
    }
    end_ = std::max(end_, step + 1);
    return true;
}

void History::forget_from(Step step) {
    if (step >= end_) return;
    for (Track& track : tracks_) {
        track.series.forget_from(step);
        track.known_from = std::min(track.known_from, step);
    }
    end_ = step;
    ++version_;
}

void History::fill(const History& past) {
    for (std::size_t index = 0; index < past.metrics_.size(); ++index) {
        Track& track =
            tracks_.at(std::ranges::find(metrics_, past.metrics_[index]) - metrics_.begin());
        for (const Series::Sample sample : past.tracks_[index].series.samples())
            track.series.add(sample);
        track.known_from = 0;
    }
}

std::optional<Backfill> Backfill::needed_by(const History& history, const Script& script) {
    Backfill backfill;
    for (std::size_t index = 0; index < history.tracks().size(); ++index) {
        const Step known_from = history.tracks()[index].known_from;
        if (known_from > 0) backfill.metrics_.push_back(history.metrics()[index]);
        backfill.until_ = std::max(backfill.until_, known_from);
    }
    if (backfill.metrics_.empty()) return std::nullopt;
    backfill.script_ = script;
    return backfill;
}

std::optional<History> Backfill::run(const std::stop_token& stop) const {
    Run replay(script_);
    History past;
    past.track(metrics_);
    while (replay.step() < until_) {
        if (!past.advance(replay, stop)) return std::nullopt;
    }
    return past;
}

}  // namespace throng
