#include "homework/class_folder.hpp"

#include "base/input_error.hpp"
#include "base/path.hpp"
#include "format/reader.hpp"
#include "format/writer.hpp"
#include "text/spelling.hpp"

#include <algorithm>

namespace throng {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view marked_folder = "marked";

std::optional<ExperimentFile> starting_point_in(const fs::path& file) {
    try {
        ExperimentFile experiment = read_experiment(file).experiment;
        return is_starting_point(experiment) ? std::optional(std::move(experiment)) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

/// In order of name.
std::vector<fs::path> experiments_in(const fs::path& folder) {
    std::error_code error;
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        std::error_code ignored;
        // A Mac leaves a hidden twin of each file in a zip.
        const std::string name = lower_case(entry.path().filename().string());
        if (name.ends_with(file_extension) && !name.starts_with('.') &&
            !entry.is_directory(ignored))
            files.push_back(entry.path());
    }
    if (error)
        throw InputError(Cause::Unreadable, "the folder cannot be read: " + error.message(),
                         {folder.string()});
    std::ranges::sort(files, {}, [](const fs::path& file) {
        return std::pair(natural_key(file.stem().string()), file);
    });
    return files;
}

}  // namespace

ClassFolder read_class_folder(const fs::path& folder, const std::optional<fs::path>& task_given) {
    ClassFolder all{task_given};
    std::optional<ExperimentFile> task;
    for (const fs::path& file : experiments_in(folder)) {
        std::error_code ignored;
        const auto start = task_given ? std::nullopt : starting_point_in(file);
        if (start && all.task && start != task)
            throw InputError(Cause::Conflict,
                             in_quotes(all.task->filename().string()) + " and " +
                                 in_quotes(file.filename().string()) +
                                 " are different starting points, so the task must be named",
                             {folder.string()});
        if (start && !all.task) {
            task = start;
            all.task = file;
        }
        if (!all.task || !fs::equivalent(file, *all.task, ignored)) all.files.push_back(file);
    }
    return all;
}

fs::path marked_copy_of(const fs::path& file) {
    const fs::path folder = fs::absolute(file).lexically_normal().parent_path();
    if (folder.filename().string() == marked_folder) return file;
    return file.parent_path() / path_of(marked_folder) / file.filename();
}

void give_feedback(const fs::path& file, const Feedback& feedback) {
    ExperimentFile work = read_experiment(file).experiment;
    work.lesson.feedback = feedback;
    const fs::path copy = marked_copy_of(file);
    std::error_code told_on_writing;
    fs::create_directory(copy.parent_path(), told_on_writing);
    OutputFile output(copy);
    write_experiment(work, output);
}

}  // namespace throng
