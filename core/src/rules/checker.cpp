#include "rules/checker.hpp"

#include "base/limits.hpp"
#include "math/angle.hpp"
#include "rules/functions.hpp"
#include "rules/vocabulary.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace throng::rules {
namespace {

std::string how_to_make(Type wanted, Type found) {
    if (found == Type::Set) return "get a value from a set with count(S), any(S) or mean(S, E)";
    if (wanted == Type::Set)
        return "a set is all, others, within(R), nearest(K), agent(ID) or linked";
    if (wanted == Type::Truth) return "compare it with something, as in x > 0";
    if (found == Type::Truth) return "write if C then 1 else 0";
    return wanted == Type::Vector ? "write [x, y] or direction(a)"
                                  : "take its length(v), v.x or v.y";
}

}  // namespace

Checker::Checker(Workings& workings, const Statement& statement)
    : workings_(workings),
      world_(workings.world),
      statement_(statement),
      dice_(world_, label_of(statement)),
      context_{.has_self = statement.kind != Statement::Kind::Measure} {}

void Checker::require(const Expression& expression, Type type, std::initializer_list<Type> allowed,
                      const std::string& role) {
    if (std::ranges::count(allowed, type) > 0) return;
    std::string wanted;
    for (const Type each : std::set(allowed)) append_item(wanted, in_words(each), " or ");
    throw Mistake(expression.text, role + " must be " + wanted + ", and " +
                                       in_quotes(expression.text) + " is " + in_words(type) + "; " +
                                       how_to_make(*allowed.begin(), type));
}

void Checker::require_arguments(const Expression& call, std::size_t count) {
    if (call.parts.size() == count) return;
    const bool has_two_forms = call.word == "min" || call.word == "max";
    throw Mistake(call.text, std::string(call.word) + " takes " + std::to_string(count) +
                                 (count == 1 ? " value" : " values") + ", and here it has " +
                                 std::to_string(call.parts.size()) + "; write " +
                                 std::string(usage_of(call.word).value_or("")) +
                                 (has_two_forms ? " or " + std::string(call.word) + "(S, E)" : ""));
}

Value Checker::value_of(const Expression& expression) {
    if (world_.graph().size() > limits::operations)
        throw Mistake(
            expression.text,
            "the limit is " + grouped(limits::operations) + " operations on numbers in all",
            Cause::OverLimit);
    using Kind = Expression::Kind;
    const std::vector<Expression>& parts = expression.parts;
    switch (expression.kind) {
        case Kind::Number: return world_.constant(expression.number);
        case Kind::Name: return look_up(expression);
        case Kind::OfOther: return of_other(expression);
        case Kind::Component: return component(expression);
        case Kind::Call: return call(expression);
        case Kind::If: return choice(expression);
        case Kind::Where: return where(expression);
        case Kind::Vector:
            if (parts.size() != 2)
                throw Mistake(expression.text,
                              "a vector has two parts, as in [x, y]; to group, use round brackets");
            return Vector{value_as<Number>(parts[0], "a vector's x"),
                          value_as<Number>(parts[1], "a vector's y")};
        case Kind::Operator: break;
    }
    std::vector<Value> operands;
    operands.reserve(parts.size());
    for (const Expression& part : parts) operands.push_back(value_of(part));
    return overloaded(expression, operands);
}

Value Checker::component(const Expression& expression) {
    const Expression& whole = expression.parts[0];
    const Value value = value_of(whole);
    if (type_of(value) == Type::Set)
        throw Mistake(expression.text,
                      "a set has no " + in_quotes(expression.word) + " of its own; write mean(" +
                          excerpt(whole.text) +
                          (expression.word == "position" ? ", offset"
                                                         : ", other." + excerpt(expression.word)) +
                          ')');
    const auto* const vector = std::get_if<Vector>(&value);
    if (vector == nullptr)
        throw Mistake(expression.text, "only a vector has parts, and " + in_quotes(whole.text) +
                                           " is " + in_words(type_of(value)));
    if (expression.word != "x" && expression.word != "y")
        throw Mistake(
            expression.word,
            "a vector has only .x and .y; its size is length(" + excerpt(whole.text) + ')',
            Cause::Unknown);
    return expression.word == "x" ? vector->x : vector->y;
}

Value Checker::choice(const Expression& expression) {
    const auto condition = value_as<Truth>(expression.parts[0], "the condition of an if");
    const Value yes = value_of(expression.parts[1]);
    const Value no = value_of(expression.parts[2]);
    if (yes.index() != no.index())
        throw Mistake(expression.parts[2].text,
                      "both sides of an if must be of one kind, and here \"then\" gives " +
                          in_words(type_of(yes)) + " and \"else\" " + in_words(type_of(no)) +
                          "; the zero vector is [0, 0]");
    if (const auto* const set = std::get_if<Set>(&yes))
        return affordable(chosen(condition, *set, std::get<Set>(no)), expression);
    const std::vector<NodeId> others = nodes_of(no);
    auto other = others.begin();
    return transformed(yes, [&](NodeId own) {
        return world_.graph().make(Op::Select, {condition.id, own, *other++});
    });
}

Value Checker::call(const Expression& expression) {
    const std::string_view name = expression.word;
    if (name == "within") return search(expression, Op::Within);
    if (name == "nearest") return search(expression, Op::Nearest);
    if (name == "agent") return search(expression, Op::Agent);
    if (name == "random" || name == "normal" || name == "random_direction") return draw(expression);
    if (name == "sum" || name == "mean" || name == "count" || name == "any") {
        require_arguments(expression, name == "sum" || name == "mean" ? 2 : 1);
        return aggregate(
            expression, members_of(expression.parts[0], "the first value of " + std::string(name)));
    }
    const std::vector<const Overload*> overloads = overloads_of(name);
    if (overloads.empty()) refuse_function(name);
    require_arguments(expression, overloads.front()->parameters.size());

    const bool may_be_over_set = name == "min" || name == "max";
    std::vector<Value> arguments{may_be_over_set ? set_or_value(expression.parts[0])
                                                 : value_of(expression.parts[0])};
    if (const auto* const set = std::get_if<Set>(&arguments.front());
        set != nullptr && may_be_over_set)
        return aggregate(expression, *set);
    for (const Expression& part : std::span(expression.parts).subspan(1))
        arguments.push_back(value_of(part));
    for (std::size_t place = 0; place < arguments.size(); ++place)
        require(expression.parts[place], type_of(arguments[place]),
                {overloads.front()->parameters[place]},
                "in " + std::string(usage_of(name).value_or(name)) + ", value " +
                    std::to_string(place + 1));
    if (const auto angle = angle_argument_of(name))
        doubt_degrees(expression.parts[*angle], arguments[*angle]);
    return overloads.front()->call(arguments);
}

Value Checker::overloaded(const Expression& expression, std::span<const Value> arguments) {
    std::vector<Type> types(arguments.size());
    std::ranges::transform(arguments, types.begin(), type_of);
    for (const Overload* overload : overloads_of(expression.word)) {
        if (overload->parameters == types) return overload->call(arguments);
    }
    throw Mistake(expression.word, misuse_of(expression.word, types));
}

Value Checker::draw(const Expression& call) {
    require_arguments(call, call.word == "random" ? 2 : 0);
    const Number partner =
        context_.set != nullptr ? apply(Op::Other, world_.id()) : world_.constant(-1);
    Value value;
    if (call.word == "random") {
        const auto low = value_as<Number>(call.parts[0], "the low end of random");
        value =
            dice_.between(low, value_as<Number>(call.parts[1], "the high end of random"), partner);
    } else {
        value = call.word == "normal" ? Value(dice_.normal(partner))
                                      : Value(dice_.any_direction(partner));
    }
    check_allowed(call, value);
    return value;
}

void Checker::doubt(std::string_view at, const std::string& words) {
    constexpr std::size_t most_doubts = 20;
    if (workings_.doubts.size() < most_doubts) workings_.doubts.emplace_back(at, words);
}

void Checker::doubt_degrees(const Expression& angle, const Value& value) {
    const auto& number = std::get<Number>(value);
    std::optional<double> size = number.constant();
    if (number.node().op == Op::Input && number.node().detail >= FirstSliderInput) {
        const double high =
            workings_.sliders[static_cast<std::size_t>(number.node().detail) - FirstSliderInput]
                .range.high;
        if (std::fmod(high, 15) == 0) size = high;
    }
    if (workings_.in_degrees.contains(number.id)) size = 360;
    if (angle.kind == Expression::Kind::Call && angle.word == "random")
        size = angle.parts[1].number;
    if (size && std::abs(*size) > full_turn + 1 && std::abs(*size) <= 360 &&
        *size == std::floor(*size))
        doubt(angle.text, "angles are in radians, so " + exact(*size) + " is " +
                              rounded(std::abs(*size) / full_turn) +
                              " whole turns; if you mean degrees, write " + excerpt(angle.text) +
                              " * pi / 180");
}

}  // namespace throng::rules
