// How a Checker reads sets, and what is worked out over them.

#include "base/limits.hpp"
#include "rules/checker.hpp"

#include <algorithm>
#include <cmath>

namespace throng::rules {
namespace {

/// A set is searched again wherever it is used, so a short text could make a vast program.
constexpr std::size_t most_effort = 2 * limits::rules_bytes;

Varies variation_in(const Value& value, const Graph& graph) {
    Varies most = Varies::Not;
    for (const NodeId node : nodes_of(value)) most = std::max(most, graph[node].varies);
    return most;
}

}  // namespace

/// A set belongs to self alone, whatever other set's member is in view.
Value Checker::set_or_value(const Expression& expression) {
    Value value = value_of(expression);
    const auto* const set = std::get_if<Set>(&value);
    if (set == nullptr) return value;
    for (const auto& [guard, members] : set->choices) {
        if (guard.node().varies == Varies::ByPair)
            throw Mistake(
                expression.text,
                "a set cannot be chosen by the member of another; give this value a name of "
                "its own, and use other.NAME");
    }
    return value;
}

Set Checker::members_of(const Expression& expression, const std::string& role) {
    Value value = set_or_value(expression);
    require(expression, type_of(value), {Type::Set}, role);
    return std::get<Set>(std::move(value));
}

Set Checker::search(const Expression& call, Op op) {
    require_arguments(call, 1);
    const Expression& argument = call.parts[0];
    const auto extent = value_as<Number>(argument, "the value of " + std::string(call.word));
    if (extent.node().varies == Varies::ByPair)
        throw Mistake(
            argument.text,
            "a set cannot depend on the member of another; give what you want of it a name "
            "of its own, and use other.NAME");
    const double known = extent.constant().value_or(0);
    if (!(known >= 0) || (op != Op::Within && known != std::floor(known)))
        throw Mistake(argument.text,
                      std::string(call.word) + " needs a " + (op == Op::Within ? "" : "whole ") +
                          "number, from 0 up",
                      Cause::BadValue);
    if (op != Op::Within && extent.node().op == Op::Input &&
        extent.node().detail >= FirstSliderInput)
        workings_.sliders[static_cast<std::size_t>(extent.node().detail) - FirstSliderInput]
            .is_whole = true;
    Set set = set_of(world_, op, extent);
    check_allowed(call, set);
    return set;
}

Checker::Context Checker::inside(const Set& set, const Expression& expression) const {
    if (context_.has_self) return {.set = &set};
    if (needs_self(world_, set))
        throw Mistake(expression.text,
                      "a measure has no self, and " + in_quotes(expression.text) +
                          " needs one; go over all, as in mean(all, NAME), or mean(all, count(" +
                          excerpt(expression.text) + "))");
    return {.set = &set, .self = Self::EachMember};
}

Set Checker::affordable(Set set, const Expression& expression) {
    workings_.effort += set.size;
    if (set.conditions > limits::nesting)
        throw Mistake(expression.word,
                      "the limit is " + std::to_string(limits::nesting) +
                          " wheres on one set; join conditions with \"and\"",
                      Cause::OverLimit);
    if (workings_.effort > most_effort)
        throw Mistake(
            expression.word,
            "these rules are past the limit on size, with each set written out wherever it is used",
            Cause::OverLimit);
    return set;
}

Set Checker::where(const Expression& expression) {
    const Set set = members_of(expression.parts[0], "what comes before \"where\"");
    const Expression& test = expression.parts[1];
    const Truth condition = within(inside(set, expression.parts[0]), [&] {
        return value_as<Truth>(test, "what comes after \"where\"");
    });
    if (context_.has_self && condition.node().varies == Varies::ByAgent &&
        !condition.node().sources.chance &&
        is_found_by(set, {Op::All, Op::Others, Op::Within, Op::Nearest, Op::Linked}))
        doubt(test.text,
              "this tests self, and so keeps every member or none; to test "
              "each member, write other.NAME");
    Set sized = set;
    ++sized.conditions;
    sized.size += set.choices.size() * test.text.size();
    return narrowed(world_, affordable(std::move(sized), expression), condition);
}

void Checker::check_term(const Expression& term, const Value& value, Self self) {
    const Graph& graph = world_.graph();
    if (self == Self::EachMember &&
        std::ranges::any_of(nodes_of(value), [&](NodeId id) { return is_of_both(graph, id); }))
        throw Mistake(term.text,
                      "here each agent is self in turn, so there is no other to compare it with; "
                      "for pairs, write "
                      "mean(all, mean(others, ...))");
    if (self == Self::Own && variation_in(value, graph) == Varies::ByAgent)
        doubt(term.text,
              in_quotes(term.text) +
                  " is of self alone, and so the same for every member; for the member's, write " +
                  (term.kind == Expression::Kind::Name ? "other." + excerpt(term.text)
                                                       : "other.NAME in it"));
}

Value Checker::aggregate(const Expression& call, const Set& set) {
    const std::string name(call.word);
    const Context context = inside(set, call.parts[0]);
    const Aggregator aggregator(world_, set, context.self);
    affordable({.conditions = set.conditions,
                .size = set.size + (set.choices.size() - 1) * call.text.size()},
               call);
    if (name == "count") return aggregator.count();
    if (name == "any") return world_.constant(0) < aggregator.count();

    const Expression& each = call.parts[1];
    const Value term = within(context, [&] { return value_of(each); });
    if (type_of(term) == Type::Truth)
        throw Mistake(each.text,
                      name + " works on numbers, and this is true or false; write count(" +
                          excerpt(call.parts[0].text) + " where " + excerpt(each.text) +
                          (name == "mean" ? ") / count(" + excerpt(call.parts[0].text) : "") +
                          "), or if C then 1 else 0");
    const bool is_extreme = name == "min" || name == "max";
    require(each, type_of(term), {Type::Number, is_extreme ? Type::Number : Type::Vector},
            "the second value of " + name);
    check_term(each, term, context.self);
    return transformed(term, [&](NodeId id) {
        const Number part{&world_.graph(), id};
        if (is_extreme)
            return aggregator.extreme(name == "min" ? Op::Least : Op::Greatest, part).id;
        return (name == "sum" ? aggregator.sum(part) : aggregator.mean(part)).id;
    });
}

}  // namespace throng::rules
