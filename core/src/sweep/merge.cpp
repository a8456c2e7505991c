#include "sweep/merge.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "sweep/table.hpp"
#include "text/numbers.hpp"

#include <algorithm>
#include <set>

namespace throng {
namespace {

namespace fs = std::filesystem;

/// As "3 runs are missing: 4, 7 to 8".
std::string in_words(const std::set<std::size_t>& runs, std::string_view state) {
    constexpr int most_named = 20;
    std::string text = (runs.size() == 1 ? "1 run is " : grouped(std::ssize(runs)) + " runs are ") +
                       std::string(state) + ": ";
    int named = 0;
    for (auto run = runs.begin(); run != runs.end(); ++named) {
        if (named == most_named) return text + " and more";
        const std::size_t first = *run;
        std::size_t last = first;
        for (++run; run != runs.end() && *run == last + 1; ++run) ++last;
        text += (named > 0 ? ", " : "") + std::to_string(first) +
                (last > first ? " to " + std::to_string(last) : "");
    }
    return text;
}

class Merger {
public:
    explicit Merger(std::span<const fs::path> parts) {
        for (const fs::path& part : parts) compare_plan(part);
        if (plan_) {
            header_ = header_of(*plan_);
            lines_.resize(plan_->size());
        }
        for (const fs::path& part : parts) read(part);
    }

    void check_complete() const {
        if (lines_.empty())
            throw InputError(Cause::Missing, "there is no row in any of them; nothing was written");
        std::set<std::size_t> missing;
        for (std::size_t run = 0; run < lines_.size(); ++run) {
            if (lines_[run].empty()) missing.insert(run);
        }
        std::string faults = missing.empty() ? "" : in_words(missing, "missing") + "; ";
        if (!duplicated_.empty())
            faults += in_words(duplicated_, "duplicated") + ", first at " + first_duplicate_ + "; ";
        if (!faults.empty())
            throw InputError(missing.empty() ? Cause::Conflict : Cause::Missing,
                             faults + "nothing was written");
    }

    void write(const fs::path& table) const {
        SweepFiles files(table, plan_ ? &*plan_ : nullptr);
        files.add(header_);
        for (const std::string& line : lines_) files.add(line);
        files.commit();
    }

private:
    void compare_plan(const fs::path& part) {
        auto plan = plan_beside(part);
        if (!plan) return;
        if (!plan_) {
            plan_ = std::move(plan);
            planned_by_ = part;
        } else if (plan->fingerprint() != plan_->fingerprint()) {
            throw InputError(Cause::Conflict, part.string() + " and " + planned_by_.string() +
                                                  " are from different sweeps");
        }
    }

    void read(const fs::path& part) {
        bool has_header = false;
        for_each_line(part, [&](std::string_view line, std::size_t number) {
            if (std::exchange(has_header, true)) {
                read_row(line, {part.string(), number});
            } else {
                read_header(line, {part.string(), number});
            }
        });
        if (!has_header) throw InputError(Cause::Malformed, "the file is empty", {part.string()});
    }

    void read_header(std::string_view line, const Place& place) {
        if (line.starts_with("# Unfinished"))
            throw InputError(Cause::Unfinished, "this sweep is unfinished", place);
        if (!line.starts_with("run,seed,"))
            throw InputError(
                Cause::Malformed,
                "a sweep's file starts with run,seed, and this starts with " + in_quotes(line),
                place);
        if (!line.ends_with(stamp_columns))
            throw InputError(Cause::Malformed,
                             "its last columns must be " + std::string(stamp_columns.substr(1)) +
                                 ", which tell whether any run is missing",
                             place);
        if (header_.empty()) header_ = line;
        if (line != header_)
            throw InputError(Cause::Conflict, "its columns are not those of the rest of the sweep",
                             place);
    }

    void read_row(std::string_view line, const Place& place) {
        const std::int64_t number = parse_whole_number(line.substr(0, line.find(','))).value_or(-1);
        const bool fits = plan_ ? parse_row(*plan_, line).has_value()
                                : std::ranges::count(line, ',') == std::ranges::count(header_, ',');
        const Names cells = split(line, ',');
        const std::int64_t runs =
            fits ? parse_whole_number(cells[cells.size() - 2]).value_or(0) : 0;
        if (number < 0 || number >= runs || runs > limits::sweep_runs)
            throw InputError(Cause::Malformed, in_quotes(line) + " is not a row of this sweep",
                             place);
        const std::string where = place.file + ':' + std::to_string(place.line);
        const std::pair stamp(runs, std::string(cells.back()));
        if (first_row_.empty()) std::tie(first_row_, stamp_) = std::pair(where, stamp);
        if (stamp != stamp_)
            throw InputError(Cause::Conflict,
                             where + " and " + first_row_ + " are from different sweeps");
        const auto run = static_cast<std::size_t>(number);
        lines_.resize(static_cast<std::size_t>(runs));
        if (!lines_[run].empty() && duplicated_.insert(run).second && first_duplicate_.empty())
            first_duplicate_ = where;
        lines_[run] = line;
    }

    std::optional<SweepPlan> plan_;
    fs::path planned_by_;
    std::string header_;
    /// The place of the first row, and its count of runs and id.
    std::string first_row_;
    std::pair<std::int64_t, std::string> stamp_;
    /// By run; empty where it has not been seen.
    std::vector<std::string> lines_;
    std::set<std::size_t> duplicated_;
    std::string first_duplicate_;
};

}  // namespace

void merge_sweep(std::span<const fs::path> parts, const fs::path& table) {
    const Merger merger(parts);
    merger.check_complete();
    merger.write(table);
}

}  // namespace throng
