#include "sweep/table.hpp"

#include "base/input_error.hpp"
#include "base/path.hpp"
#include "format/reader.hpp"
#include "format/writer.hpp"
#include "io/read_file.hpp"
#include "text/csv.hpp"
#include "text/encoding.hpp"
#include "text/numbers.hpp"

namespace throng {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view companion_ending = ".sweep.throng";

/// The cells before the metrics.
CsvRow identity_of(const SweepPlan& plan, std::size_t run) {
    CsvRow row = CsvRow().whole(run).whole(plan.seed_of(run));
    for (const auto [id, value] : plan.changes_of(run)) {
        const Setting& parameter = plan.model().parameters[id];
        if (parameter.kind == Kind::Choice || parameter.kind == Kind::Switch) {
            row.text(spell(parameter, value));
        } else {
            row.number(value);
        }
    }
    return row;
}

/// With the cells after the metrics. The id is a number that a spreadsheet keeps whole.
std::string stamped(CsvRow row, const SweepPlan& plan) {
    return row.whole(plan.size()).whole(plan.fingerprint() % 100'000'000'000).cells();
}

}  // namespace

std::string header_of(const SweepPlan& plan) {
    CsvRow header = CsvRow().text("run").text("seed");
    for (const SweepAxis& axis : plan.sweep().axes)
        header.text(plan.model().parameters[axis.parameter].key);
    return header.texts(keys_of(plan.model().metrics)).cells() + std::string(stamp_columns);
}

std::string line_of(const SweepPlan& plan, const SweepRow& row) {
    return stamped(identity_of(plan, row.run).numbers(row.readings), plan);
}

std::optional<SweepRow> parse_row(const SweepPlan& plan, std::string_view line) {
    const auto run = parse_whole_number(line.substr(0, line.find(',')));
    if (!run || *run < 0 || std::cmp_greater_equal(*run, plan.size())) return std::nullopt;
    SweepRow row{static_cast<std::size_t>(*run)};
    const std::string identity = identity_of(plan, row.run).cells() + ',';
    const std::string stamp = ',' + stamped({}, plan);
    if (!line.ends_with(stamp)) return std::nullopt;
    line.remove_suffix(stamp.size());
    if (!line.starts_with(identity)) return std::nullopt;
    for (const std::string_view cell : split(line.substr(identity.size()), ',')) {
        row.readings.push_back(parse_number(cell));
        if (!cell.empty() && !row.readings.back()) return std::nullopt;
    }
    return row.readings.size() == plan.model().metrics.size() ? std::optional(std::move(row))
                                                              : std::nullopt;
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
    Experiment experiment = read_experiment(companion_of(table)).experiment;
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
    bool same = false;
    run_sweep(
        plan, {&rows.back().run, 1}, 1,
        [&](const SweepRow& again) { same = again.readings == rows.back().readings; }, stop);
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
