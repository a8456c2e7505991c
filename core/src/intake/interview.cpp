#include "intake/interview.hpp"

#include "model/setting.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>

namespace throng::intake {
namespace {

/// A file chooses its own words for what is passed over.
constexpr std::size_t most_kinds_passed_over = 20;

double value_of(std::string_view answer, Topic topic, const Setting& rule) {
    if (const auto value = parse_value(rule, answer)) return *value;
    throw InputError(Cause::BadValue,
                     std::string(spec_of(topic).key) + ' ' + refusal(rule, answer));
}

}  // namespace

std::optional<std::string_view> Interview::answer_to(Topic topic) const {
    const auto found = answers_.find(topic);
    if (found == answers_.end()) return std::nullopt;
    return trimmed(found->second);
}

std::size_t Interview::place_of(std::string_view answer, Topic topic, const Names& options) const {
    if (const auto same = std::ranges::find(options, answer); same != options.end())
        return same - options.begin();
    if (const auto found = find_name(answer, options)) return *found;
    fail(0,
         std::string(spec_of(topic).key) + " cannot be " + in_quotes(answer) +
             suggestion(answer, options),
         Cause::Unknown);
}

std::optional<std::size_t> Interview::choose(Topic topic, const Names& options,
                                             std::optional<std::size_t> presumed) {
    Choice& choice = choices_[topic] = {{options.begin(), options.end()}};
    if (const auto answer = answer_to(topic)) presumed = place_of(*answer, topic, options);
    if (presumed) choice.chosen = {*presumed};
    return presumed;
}

std::optional<bool> Interview::choose_whether(Topic topic, std::optional<bool> presumed) {
    Choice& choice = choices_[topic] = {{"true", "false"}};
    if (const auto answer = answer_to(topic))
        presumed = value_of(*answer, topic, {.limits = {0, 1}, .kind = Kind::Switch}) != 0;
    if (presumed) choice.chosen = {*presumed ? 0U : 1U};
    return presumed;
}

std::vector<std::size_t> Interview::choose_several(Topic topic, const Names& options,
                                                   std::vector<std::size_t> presumed) {
    Choice& choice = choices_[topic] = {{options.begin(), options.end()}};
    if (const auto answer = answer_to(topic)) {
        presumed.clear();
        for (const std::string_view name : split(*answer, ',')) {
            if (!trimmed(name).empty()) presumed.push_back(place_of(trimmed(name), topic, options));
        }
        std::ranges::sort(presumed);
        presumed.erase(std::ranges::unique(presumed).begin(), presumed.end());
    }
    return choice.chosen = std::move(presumed);
}

std::optional<double> Interview::choose_number(Topic topic, Range limits) {
    const auto answer = choose_text(topic);
    if (!answer) return std::nullopt;
    return value_of(*answer, topic, {.limits = limits});
}

std::optional<std::string_view> Interview::choose_text(Topic topic) {
    choices_[topic] = {};
    return answer_to(topic);
}

void Interview::ask(Topic topic, const std::string& problem, std::size_t line) const {
    throw InputError(Cause::Question, problem,
                     {.file = source_, .line = line, .key = std::string(spec_of(topic).key)});
}

void Interview::fail(std::size_t line, const std::string& problem, Cause cause) const {
    throw InputError(cause, problem, {source_, line});
}

void Interview::warn(std::size_t line, const std::string& problem) {
    warnings_.push_back(Place{source_, line}.prefix() + problem);
}

void Interview::pass_over(const std::string& what, std::size_t count) {
    if (count == 0) return;
    const bool fits = passed_over_.size() < most_kinds_passed_over || passed_over_.contains(what);
    passed_over_[fits ? what : "other things"] += count;
}

std::vector<std::string> Interview::warnings() const {
    std::vector<std::string> all = warnings_;
    for (const auto& [topic, answer] : answers_) {
        if (!choices_.contains(topic))
            all.push_back(std::string(spec_of(topic).key) + " has no bearing on this file");
    }
    return all;
}

std::string Interview::passed_over() const {
    std::string words;
    for (const auto& [what, count] : passed_over_) {
        append_item(words, what + " (" + grouped(static_cast<std::int64_t>(count)) + ')');
    }
    return words;
}

}  // namespace throng::intake
