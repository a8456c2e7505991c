#include "homework/class_table.hpp"

#include "models/registry.hpp"
#include "text/csv.hpp"
#include "text/encoding.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

/// Each once, in the order of their models.
Names metrics_of(std::span<const Summary> summaries) {
    Names keys;
    for (const SharedModel& model : all_models()) {
        for (const Summary& summary : summaries) {
            if (!summary.model || summary.model->key != model->key) continue;
            for (const Metric& metric : summary.model->metrics) {
                if (std::ranges::count(keys, metric.key) == 0) keys.push_back(metric.key);
            }
        }
    }
    return keys;
}

/// A number below 0 is no formula, and needs no apostrophe.
void add_typed(CsvRow& row, const std::string& typed) {
    const std::optional<double> number =
        typed.starts_with('-') ? parse_number(typed) : std::nullopt;
    if (number && std::isfinite(*number)) {
        row.number(number);
    } else {
        row.text(typed);
    }
}

std::string header_of(const Names& metrics, std::span<const Answer> questions) {
    const Names before{"file", "name", "answers", "model", "step", "changed", "replay", "problem"};
    std::vector<std::string> after{"revealed"};
    for (const Answer& question : questions) {
        const std::string page = std::to_string(question.page);
        after.push_back("answer_" + page);
        if (question.asks_for_number)
            after.insert(after.end(), {"expected_" + page, "result_" + page});
    }
    after.insert(after.end(), {"score", "out_of", "mark", "comment"});

    CsvRow row;
    row.texts(before);
    for (const std::string_view key : metrics) {
        // Typed rules name their own metrics, but never with a dot.
        const bool is_taken = std::ranges::count(before, key) + std::ranges::count(after, key) > 0;
        row.text((is_taken ? "metric." : "") + std::string(key));
    }
    for (const std::string& heading : after) row.text(heading);
    return row.line();
}

std::string row_of(const Summary& summary, const Names& metrics,
                   std::span<const Answer> questions) {
    const SharedModel& model = summary.model;
    CsvRow row;
    row.text(summary.file.string()).text(summary.student.name).text(summary.student.answers);
    row.text(model ? model->key : "").text(model ? std::to_string(summary.step) : "");
    row.text(summary.changes).text(name_of(summary.replay)).text(summary.problem);
    const Names measured = summary.readings.empty() ? Names() : keys_of(model->metrics);
    for (const std::string_view key : metrics) {
        const auto id = find_name(key, measured);
        row.number(id ? summary.readings[*id] : std::nullopt);
    }
    const char* const revealed = summary.revealed ? "true" : "false";
    row.text(model ? revealed : "");
    for (const Answer& question : questions) {
        const Answer* const given = summary.answer_on(question.page);
        const Answer answer = given != nullptr ? *given : Answer();
        add_typed(row, answer.text);
        if (question.asks_for_number) row.number(answer.expected).text(name_of(answer.result));
    }
    for (const std::ptrdiff_t count : {summary.score(), summary.out_of()})
        row.text(summary.out_of() > 0 ? std::to_string(count) : "");
    add_typed(row, summary.feedback.mark);
    return row.text(summary.feedback.comment).line();
}

}  // namespace

std::string_view name_of(Summary::Verdict replay) {
    return std::array{"matches", "differs", "unchecked", "too_long", "unreadable"}.at(
        static_cast<std::size_t>(replay));
}

std::string_view name_of(Answer::Result result) {
    return std::array{"", "right", "wrong", "blank", "unclear"}.at(
        static_cast<std::size_t>(result));
}

std::vector<Answer> questions_in(std::span<const Summary> summaries) {
    std::vector<Answer> questions;
    for (const Summary& summary : summaries) {
        for (const Answer& answer : summary.answers) {
            auto place = std::ranges::lower_bound(questions, answer.page, {}, &Answer::page);
            if (place == questions.end() || place->page != answer.page)
                place = questions.insert(place, {answer.page, answer.title});
            place->asks_for_number = place->asks_for_number || answer.asks_for_number;
        }
    }
    return questions;
}

std::string csv_of(std::span<const Summary> summaries) {
    const Names metrics = metrics_of(summaries);
    const std::vector<Answer> questions = questions_in(summaries);
    std::string csv = header_of(metrics, questions);
    for (const Summary& summary : summaries) csv += row_of(summary, metrics, questions);
    // Without a byte-order mark, Excel takes anything but ASCII for the desktop's own code page.
    const bool is_ascii = std::ranges::all_of(csv, [](unsigned char byte) { return byte < 0x80; });
    return is_ascii ? csv : std::string(byte_order_mark) + csv;
}

}  // namespace throng
