#include "sweep/table.hpp"

#include "base/input_error.hpp"
#include "base/path.hpp"
#include "format/reader.hpp"
#include "format/writer.hpp"
#include "io/read_file.hpp"
#include "text/csv.hpp"
#include "text/encoding.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <ranges>

namespace throng {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view companion_ending = ".sweep.throng";

/// The cells before the metrics.
CsvRow identity_of(const SweepPlan& plan, std::size_t run) {
    CsvRow row = CsvRow().whole(run).whole(plan.seed_of(run));
    add_values(row, plan, run);
    return row;
}

/// With the cells after the metrics. The id is a number that a spreadsheet keeps whole.
std::string stamped(CsvRow row, const SweepPlan& plan) {
    return row.whole(plan.size()).whole(plan.fingerprint() % 100'000'000'000).cells();
}

/// From the cells between a row's identity and its stamp.
std::optional<Outcome> parse_outcome(const SweepPlan& plan,
                                     std::span<const std::string_view> cells) {
    const std::size_t metrics = plan.metrics().size();
    const bool has_steps = plan.sweep().until_settled.has_value();
    if (cells.size() != metrics + (has_steps ? 3 : 2)) return std::nullopt;
    Outcome outcome;
    for (const std::string_view cell : cells.first(metrics)) {
        outcome.readings.push_back(parse_number(cell));
        if (!cell.empty() && !outcome.readings.back()) return std::nullopt;
    }
    if (has_steps) outcome.steps = parse_whole_number(cells[metrics]).value_or(-1);
    if (outcome.steps < 0 || outcome.steps > limits::steps) return std::nullopt;
    if (cells[cells.size() - 2].empty()) return outcome;
    std::vector<MetricId>& drifting = outcome.drifting.emplace();
    const Names keys = keys_of(plan.model().metrics);
    for (const std::string_view key : cells.back().empty() ? Names() : split(cells.back(), ' ')) {
        drifting.push_back(std::ranges::find(keys, key) - keys.begin());
        if (drifting.back() == keys.size()) return std::nullopt;
    }
    return outcome;
}

}  // namespace

void add_values(CsvRow& row, const SweepPlan& plan, std::size_t run) {
    for (const auto [id, value] : plan.changes_of(run)) {
        const Setting& parameter = plan.model().parameters[id];
        if (parameter.kind == Kind::Choice || parameter.kind == Kind::Switch) {
            row.text(spell(parameter, value));
        } else {
            row.number(value);
        }
    }
    if (const std::string_view direction = plan.direction_of(run); !direction.empty())
        row.text(direction);
}

std::string names_of(const Model& model, std::span<const MetricId> metrics) {
    std::string names;
    for (const MetricId metric : metrics) append_item(names, model.metrics[metric].key, " ");
    return names;
}

std::string header_of(const SweepPlan& plan) {
    return CsvRow().texts(columns_of(plan.model(), plan.sweep())).cells();
}

std::string line_of(const SweepPlan& plan, const SweepRow& row) {
    const auto& [readings, steps, drifting] = row.outcome;
    CsvRow cells = identity_of(plan, row.run).numbers(readings);
    if (plan.sweep().until_settled) cells.whole(steps);
    cells.number(drifting ? Reading(drifting->empty() ? 1 : 0) : std::nullopt);
    cells.text(drifting ? names_of(plan.model(), *drifting) : "");
    return stamped(cells, plan);
}

std::optional<SweepRow> parse_row(const SweepPlan& plan, std::string_view line) {
    const auto number = parse_whole_number(line.substr(0, line.find(',')));
    if (!number || *number < 0 || std::cmp_greater_equal(*number, plan.size())) return std::nullopt;
    const auto run = static_cast<std::size_t>(*number);
    const std::string identity = identity_of(plan, run).cells() + ',';
    const std::string stamp = ',' + stamped({}, plan);
    if (!line.ends_with(stamp)) return std::nullopt;
    line.remove_suffix(stamp.size());
    if (!line.starts_with(identity)) return std::nullopt;
    auto outcome = parse_outcome(plan, split(line.substr(identity.size()), ','));
    if (!outcome) return std::nullopt;
    return SweepRow{run, std::move(*outcome)};
}

void for_each_line(const fs::path& path, FunctionRef<void(std::string_view, std::size_t)> visit) {
    const std::string text = decode_text(read_file(path, limits::table_megabytes), path.string());
    const Names lines = split(text, '\n');
    if (!lines.back().empty()) {
        throw InputError(Cause::Malformed,
                         "the last line has no end, so the file may have been cut short",
                         {path.string(), lines.size()});
    }
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (!trimmed(lines[index]).empty()) visit(lines[index], index + 1);
    }
}

fs::path companion_of(const fs::path& table) {
    fs::path companion = table;
    if (table.extension() == ".csv") companion.replace_extension();
    return companion += path_of(companion_ending);
}

fs::path table_of(const fs::path& companion) {
    const std::string name = companion.string();
    return name.ends_with(companion_ending)
               ? path_of(name.substr(0, name.size() - companion_ending.size()) + ".csv")
               : fs::path();
}

std::optional<SweepPlan> plan_beside(const fs::path& table) {
    std::error_code ignored;
    if (!fs::exists(companion_of(table), ignored)) return std::nullopt;
    ExperimentFile experiment = read_experiment(companion_of(table)).experiment;
    if (!experiment.sweep) return std::nullopt;
    return SweepPlan(std::move(experiment));
}

std::vector<SweepRow> rows_in(const fs::path& table, const SweepPlan& plan) {
    std::vector<SweepRow> rows;
    try {
        const auto old = table.empty() ? std::nullopt : plan_beside(table);
        if (!old || old->fingerprint() != plan.fingerprint()) return {};
        for_each_line(table, [&](std::string_view line, std::size_t /*number*/) {
            if (auto row = parse_row(plan, line)) rows.push_back(std::move(*row));
        });
    } catch (const InputError&) {
        return {};
    }
    return rows;
}

std::vector<SweepRow> if_they_repeat(std::vector<SweepRow> rows, const SweepPlan& plan,
                                     const std::stop_token& stop) {
    if (rows.empty()) return {};
    // The last of those that need no other run first.
    const SweepRow tried = std::ranges::min(
        std::views::reverse(rows), {}, [&](const SweepRow& row) { return plan.link_of(row.run); });
    bool same = false;
    run_sweep(
        plan, {&tried.run, 1}, 1,
        [&](const SweepRow& again) { same = line_of(plan, again) == line_of(plan, tried); }, stop);
    if (!same) rows.clear();
    return rows;
}

SweepFiles::SweepFiles(const fs::path& table, const SweepPlan* plan) : table_(table) {
    if (plan == nullptr || OutputFile::is_stream(table)) return;
    companion_.emplace(companion_of(table));
    companion_->write(checked_toml(plan->experiment()));
}

void SweepFiles::add(std::string_view line) {
    table_.write(line);
    table_.write("\n");
}

void SweepFiles::commit() {
    // Neither takes its place until both are safely on the disk.
    if (companion_) companion_->sync();
    table_.commit();
    if (companion_) companion_->commit();
}

}  // namespace throng
