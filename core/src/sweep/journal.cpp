#include "sweep/journal.hpp"

#include "base/input_error.hpp"
#include "io/read_file.hpp"
#include "text/numbers.hpp"

#include <sys/file.h>
#include <unistd.h>

#include <fstream>

namespace throng {

namespace fs = std::filesystem;

SweepJournal::SweepJournal(const SweepPlan& plan, Shard shard, fs::path table, Mode mode)
    : plan_(plan), shard_(shard), table_(std::move(table)) {
    if (OutputFile::is_stream(table_)) {
        if (mode == Mode::Resume)
            throw InputError(Cause::Conflict, "only a sweep that goes to a file can be resumed");
        file_.reset(std::tmpfile());
        if (!file_) fail();
        return;
    }
    // Tried now, so that a bad path costs no time.
    SweepFiles(table_, &plan_).add({});

    const std::string preamble = "# Unfinished sweep " + hexadecimal(plan.fingerprint()) +
                                 ", shard " + std::to_string(shard.number) + '/' +
                                 std::to_string(shard.of) + '\n' + header_of(plan) + '\n';
    open_partial();
    recover(preamble, mode);
    if (ftruncate(fileno(file_.get()), size_) != 0) fail();
    if (size_ > 0) return;
    try {
        append(preamble);
        // A scheduler may start a job again after it has finished.
        for (const SweepRow& row :
             if_they_repeat(rows_in(mode == Mode::Resume ? table_ : fs::path(), plan_), plan_)) {
            if (is_mine(row.run)) add(row);
        }
    } catch (...) {
        std::error_code ignored;
        fs::remove(partial_, ignored);
        throw;
    }
}

SweepJournal::~SweepJournal() {
    std::error_code ignored;
    if (lines_.empty() && !partial_.empty()) fs::remove(partial_, ignored);
}

void SweepJournal::open_partial() {
    partial_ = table_.string() + ".partial";
    file_.reset(std::fopen(partial_.c_str(), "a+be"));
    if (!file_) fail();
    // Some network file systems have no locks, and a sweep can do without.
    if (flock(fileno(file_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        throw InputError(Cause::Conflict, "another sweep is writing to it now",
                         {partial_.string()});
}

/// Finds the rows that are there, and how much of the file to keep.
void SweepJournal::recover(const std::string& preamble, Mode mode) {
    std::ifstream file = open_for_reading(partial_);
    std::string start(preamble.size(), '\0');
    start.resize(static_cast<std::size_t>(file.read(start.data(), std::ssize(start)).gcount()));
    if (!preamble.starts_with(start)) {
        throw InputError(Cause::Unfinished, "this is from another sweep, or another shard of it",
                         {partial_.string()});
    }
    if (start != preamble) return;

    size_ = static_cast<off_t>(preamble.size());
    // A last line with no end was cut off in mid-write, and its run is made again.
    for (std::string line; std::getline(file, line) && !file.eof(); size_ += std::ssize(line) + 1) {
        const auto row = parse_row(plan_, line);
        if (row && is_mine(row->run)) lines_.try_emplace(row->run, Extent{size_, line.size()});
    }
    if (mode == Mode::Fresh && !lines_.empty()) {
        throw InputError(Cause::Unfinished,
                         "this sweep has been begun, and " + grouped(std::ssize(lines_)) +
                             " of its runs are done",
                         {partial_.string()});
    }
}

std::vector<std::size_t> SweepJournal::remaining() const {
    std::vector<std::size_t> runs;
    for (std::size_t run = shard_.number - 1; run < plan_.size(); run += shard_.of) {
        if (!lines_.contains(run)) runs.push_back(run);
    }
    return runs;
}

void SweepJournal::add(const SweepRow& row) {
    const std::string line = line_of(plan_, row);
    const Extent extent{size_, line.size()};
    append(line + '\n');
    lines_.try_emplace(row.run, extent);

    // A kill loses nothing that has been written. This is against a power cut.
    const auto now = std::chrono::steady_clock::now();
    if (now < synced_ + std::chrono::seconds(5)) return;
    fdatasync(fileno(file_.get()));
    synced_ = now;
}

void SweepJournal::append(std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = write(fileno(file_.get()), text.data(), text.size());
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) fail();
        text.remove_prefix(static_cast<std::size_t>(written));
        size_ += written;
    }
}

void SweepJournal::finish() {
    SweepFiles files(table_, &plan_);
    files.add(header_of(plan_));
    std::string line;
    for (const auto& [run, extent] : lines_) {
        line.resize(extent.length);
        if (pread(fileno(file_.get()), line.data(), line.size(), extent.offset) != std::ssize(line))
            fail();
        files.add(line);
    }
    files.commit();
    lines_.clear();
}

void SweepJournal::fail() const {
    const std::string cause = std::generic_category().message(errno);
    throw std::runtime_error((partial_.empty() ? "a temporary file" : partial_.string()) +
                             ": cannot be written: " + cause);
}

}  // namespace throng
