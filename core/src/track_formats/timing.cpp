#include "track_formats/timing.hpp"

#include "base/limits.hpp"
#include "text/numbers.hpp"
#include "tracks/tracks.hpp"

#include <algorithm>

namespace throng::tracking {
namespace {

/// Of a frame: how far a time may be from its own.
constexpr double most_jitter = 0.4;

/// Sixty frames a second, timed to a hundredth, go by one hundredth and by two. They are told from
/// a hundred frames with gaps by how often nobody at all is seen. Returns their mean interval.
std::optional<double> interval_under_rounding(const Sightings& all, double usual) {
    const double leading = to_figures(usual, 3);
    const auto is_last_place = [&](double place) {
        return leading == place || leading == 2 * place;
    };
    const std::vector places{1.0, 0.1, 0.01, 0.001};
    const auto last_place = std::ranges::find_if(places, is_last_place);
    if (last_place == places.end()) return std::nullopt;
    const double shortest = *last_place;
    std::vector<double> instants;
    for (const Sightings::Seen& seen : all.seen) {
        if (instants.empty() || instants.back() != seen.seconds) instants.push_back(seen.seconds);
    }
    std::ranges::sort(instants);
    double ones = 0;
    double twos = 0;
    for (std::size_t next = 1; next < instants.size(); ++next) {
        const double units = std::round((instants[next] - instants[next - 1]) / shortest);
        ones += units == 1 ? 1 : 0;
        twos += units == 2 ? 1 : 0;
    }
    if (twos < 5 || twos < ones / 20) return std::nullopt;
    return shortest * (ones + 2 * twos) / (ones + twos);
}

/// The mean time from a sighting to the next of its track, but for gaps. Times may be rounded, so
/// one such interval would not do.
std::optional<double> usual_interval(const Sightings& all) {
    std::vector<std::vector<double>> times(all.names.size());
    for (const Sightings::Seen& seen : all.seen) times[seen.track].push_back(seen.seconds);
    std::vector<double> intervals;
    for (std::vector<double>& track : times) {
        if (!std::ranges::is_sorted(track)) std::ranges::sort(track);
        for (std::size_t next = 1; next < track.size(); ++next) {
            if (track[next] > track[next - 1]) intervals.push_back(track[next] - track[next - 1]);
        }
    }
    if (intervals.empty()) return std::nullopt;
    const auto quartile = intervals.begin() + std::ssize(intervals) / 4;
    std::ranges::nth_element(intervals, quartile);
    const double short_one = *quartile;
    if (const auto interval = interval_under_rounding(all, short_one)) return interval;
    double sum = 0;
    double count = 0;
    // In the order of the tracks, since each library leaves the intervals in an order of its own.
    for (const std::vector<double>& track : times) {
        for (std::size_t next = 1; next < track.size(); ++next) {
            const double interval = track[next] - track[next - 1];
            if (std::abs(interval - short_one) >= 0.6 * short_one) continue;
            sum += interval;
            ++count;
        }
    }
    return sum / count;
}

void count_frames_by_time(Sightings& all, double rate) {
    const Range seconds = all.seconds.value_or(Range());
    for (Sightings::Seen& seen : all.seen)
        seen.frame = std::round((seen.seconds - seconds.low) * rate);
    all.frames = Range{0, std::round((seconds.high - seconds.low) * rate)};
    all.stride = 1;
}

/// From the whole span, and as round as the times allow. Nothing if they do not keep pace with the
/// frames.
std::optional<double> rate_by_time(const Sightings& all) {
    const Range frames = all.frames.value_or(Range());
    const Range seconds = all.seconds.value_or(Range());
    const double span = seconds.high - seconds.low;
    if (span <= 0 || frames.high == frames.low) return std::nullopt;
    const double rate = (frames.high - frames.low) / span;
    double jitter = 0;
    for (const Sightings::Seen& seen : all.seen)
        jitter = std::max(jitter,
                          std::abs(seen.seconds - seconds.low - (seen.frame - frames.low) / rate));
    if (jitter * rate > most_jitter * static_cast<double>(all.stride)) return std::nullopt;
    for (int digits = 1; digits < 12; ++digits) {
        const double round = to_figures(rate, digits);
        if (std::abs((frames.high - frames.low) / round - span) <= 1.5 * jitter + 1e-12 * span)
            return round;
    }
    return rate;
}

[[noreturn]] void ask_for_rate(const Sightings& all, const Interview& interview) {
    std::string problem = all.layout.time
                              ? "its times do not go evenly, a frame at a time"
                              : "it is a table of tracks that does not give its frame rate";
    if (all.layout.lacks_unit() && !interview.answer_to(Topic::Unit) &&
        !interview.answer_to(Topic::PixelsPerMetre))
        problem += ", and it needs a unit too";
    interview.ask(
        Topic::FrameRate,
        problem + (all.stride > 1 ? ". Its frames go in " + std::to_string(all.stride) +
                                        "s. By how much does a frame's number rise in a second?"
                                  : ". How many frames are there in a second?"));
}

}  // namespace

Timing settle_frames(Sightings& all, Interview& interview) {
    const Layout& layout = all.layout;
    std::optional<double> rate = interview.choose_number(Topic::FrameRate, Tracks::frame_rates);
    if (!rate) rate = layout.frame_rate;
    if (layout.time && !layout.frame && (!rate || layout.id)) {
        const std::optional<double> interval = usual_interval(all);
        count_frames_by_time(all, rate.value_or(1 / interval.value_or(1)));
    }
    all.stride = std::max<std::int64_t>(1, all.stride);
    if (!rate && layout.time) rate = rate_by_time(all);
    if (!rate) ask_for_rate(all, interview);

    const Range frames = all.frames.value_or(Range());
    const auto stride = static_cast<double>(all.stride);
    const double count = (frames.high - frames.low) / stride + 1;
    if (!(count <= limits::sightings))
        interview.fail(std::ranges::max(all.seen, {}, &Sightings::Seen::frame).line,
                       "its frames run from " + exact(frames.low) + " to " + exact(frames.high) +
                           ", and the limit is " + grouped(limits::sightings) + " frames",
                       Cause::OverLimit);
    if (!Tracks::frame_rates.contains(*rate / stride))
        interview.ask(Topic::FrameRate, "it would have " + rounded(*rate / stride) +
                                            " frames in a second, and the rate must be " +
                                            in_words(Tracks::frame_rates) + ". What is it?");
    for (Sightings::Seen& seen : all.seen) seen.frame = (seen.frame - frames.low) / stride;
    Timing timing{*rate / stride, static_cast<std::uint32_t>(count)};
    if (frames.low != 0 || stride > 1)
        timing.remark = "Step 0 is its frame " + exact(frames.low) +
                        (stride > 1 ? ", and a step is " + exact(stride) + " of its frames." : ".");
    return timing;
}

}  // namespace throng::tracking
