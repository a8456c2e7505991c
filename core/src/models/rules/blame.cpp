#include "models/rules/blame.hpp"

#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <stdexcept>

namespace throng::rules {
namespace {

constexpr std::size_t most_values_told = 8;

std::string values_in(std::vector<std::size_t> used, const Rules& rules,
                      const Inspection& inspection) {
    if (std::ranges::count(used, rules.states.front().declared) == 0)
        used.push_back(rules.states.front().declared);
    std::string text;
    for (const std::size_t place : std::span(used).first(std::min(used.size(), most_values_told))) {
        const Line& line = rules.lines[place];
        append_item(text, excerpt(line.label) +
                              (line.type == Type::Set
                                   ? " has " + std::to_string(inspection.members[place].size())
                                   : " = " + spelt(inspection.values[place], line.type)));
    }
    return text;
}

}  // namespace

std::string spelt(Vec2 value, Type type) {
    const auto number = [](double part) -> std::string {
        if (std::isnan(part)) return "NaN";
        if (std::isinf(part)) return part > 0 ? "infinity" : "-infinity";
        return rounded(part, 6);
    };
    if (type == Type::Truth) return value.x != 0 ? "true" : "false";
    return type == Type::Vector ? '[' + number(value.x) + ", " + number(value.y) + ']'
                                : number(value.x);
}

std::string cited(const Line& line) {
    return "line " + std::to_string(line.number) + " of the rules, " + in_quotes(line.text) + ',';
}

Blame blame(const Rules& rules, const Inspection& inspection, AgentId agent) {
    const auto is_spoilt = [&](std::size_t line) { return !is_finite(inspection.values[line]); };
    const auto state = std::ranges::find_if(
        rules.states, [&](const State& each) { return each.outcome && is_spoilt(*each.outcome); });
    if (state == rules.states.end())
        throw std::logic_error("a step failed, and no state is at fault");

    // Back through the names, to the first line that made it from finite values.
    std::size_t culprit = state->changes.front();
    for (const std::vector<std::size_t>* suspects = &state->changes;;) {
        const auto next = std::ranges::find_if(*suspects, is_spoilt);
        if (next == suspects->end()) break;
        culprit = *next;
        suspects = &rules.lines[culprit].uses;
    }
    const Line& line = rules.lines[culprit];
    const std::size_t outcome = state->outcome.value_or(0);
    const std::string fate = "its " + state->name + " would be " +
                             spelt(inspection.values[outcome], rules.lines[outcome].type);
    return {line.number, cited(line) + " gives " + spelt(inspection.values[culprit], line.type) +
                             " for agent " + std::to_string(agent) +
                             (is_spoilt(culprit) ? ", so " : ", and by the end of the step ") +
                             fate + ". There, " + values_in(line.uses, rules, inspection) + ". " +
                             std::string(usual_causes) +
                             (is_spoilt(culprit) ? "" : "; a shorter time_step may help")};
}

}  // namespace throng::rules
