// How a Checker finds what a name means, and whether it may be used where it is.

#include "rules/checker.hpp"
#include "rules/vocabulary.hpp"

#include <algorithm>
#include <numbers>

namespace throng::rules {
namespace {

/// What people expect to find, from other languages and from papers.
std::optional<std::string_view> stand_in_for(std::string_view word, bool is_called) {
    using Table = std::map<std::string_view, std::string_view>;
    // clang-format off
    static const Table names{
        {"x", "position.x"}, {"y", "position.y"}, {"t", "time"}, {"time_step", "dt"}, {"e", "exp(1)"},
        {"N", "count"}, {"n", "count"}, {"self", "a bare name, such as position, for self's own"},
        {"mouse", "pointer"}, {"true", "a comparison, or 1 for a state"}, {"false", "a comparison, or 0 for a state"},
        {"neighbours", "neighbours = within(50), or the like, on a line of its own"},
        {"neighbors", "neighbors = within(50), or the like, on a line of its own"}};
    static const Table functions{
        {"ln", "log(x)"}, {"log10", "log(x) / log(10)"}, {"pow", "x^y"}, {"round", "floor(x + 0.5)"},
        {"ceil", "-floor(-x)"}, {"sign", "if x < 0 then -1 else 1"}, {"atan", "atan2(x, 1)"},
        {"asin", "atan2(x, sqrt(1 - x^2))"}, {"acos", "atan2(sqrt(1 - x^2), x)"},
        {"norm", "length(v)"}, {"magnitude", "length(v)"}, {"normalise", "unit(v)"}, {"normalize", "unit(v)"},
        {"average", "mean(S, E)"}, {"avg", "mean(S, E)"}, {"rand", "random(0, 1)"}, {"uniform", "random(a, b)"},
        {"randn", "normal()"}, {"gaussian", "normal()"}, {"radians", "x * pi / 180"}, {"degrees", "x * 180 / pi"},
        {"distance", "length(a - b), or a bare distance inside a set"}, {"vector", "[x, y]"}};
    // clang-format on
    const Table& table = is_called ? functions : names;
    const auto found = table.find(word);
    return found != table.end() ? std::optional(found->second) : std::nullopt;
}

/// Unlike `suggestion`, this never lists them all.
std::string nearest_among(std::string_view name, const Names& known) {
    const std::string whole = suggestion(name, known);
    return whole.substr(0, whole.find(", and the choice"));
}

}  // namespace

std::optional<Value> Checker::meaning_of(std::string_view name) {
    if (name == "position") return world_.position();
    if (const auto place = workings_.names.find(name)) return workings_.meanings[*place];
    if (name == "id") return world_.id();
    if (name == "pi") return world_.constant(std::numbers::pi);
    if (name == "pointer") return Vector{world_.input(PointerXInput), world_.input(PointerYInput)};
    for (const auto& [word, input] : {std::pair{"count", CountInput},
                                      {"time", TimeInput},
                                      {"dt", TimeStepInput},
                                      {"width", WidthInput},
                                      {"height", HeightInput}}) {
        if (name == word) return world_.input(input);
    }
    if (name == "linked" && !workings_.first_link) workings_.first_link = name;
    for (const auto& [word, search] :
         {std::pair{"all", Op::All}, {"others", Op::Others}, {"linked", Op::Linked}}) {
        if (name == word) return whole_set(world_, search);
    }
    return std::nullopt;
}

std::optional<Value> Checker::of_member(std::string_view name) {
    if (name != "other" && name != "offset" && name != "distance" && name != "weight")
        return std::nullopt;
    if (context_.set == nullptr)
        throw Mistake(name, in_quotes(name) +
                                " has a meaning only inside a set, as in mean(within(50), offset); "
                                "a value that uses it cannot have a name "
                                "of its own, so write it out inside the sum");
    if (name == "other")
        throw Mistake(name,
                      "say what you want of the other agent, as in other.position or other.id");
    if (name == "weight") {
        if (!is_found_by(*context_.set, {Op::Linked}))
            throw Mistake(name, "only a link has a weight, as in sum(linked, weight)");
        return world_.leaf(Op::Weight);
    }
    if (context_.self == Self::EachMember)
        throw Mistake(name,
                      "a measure has no self for " + in_quotes(name) +
                          " to be from; go over all first, as in mean(all, min(others, distance))");
    if (name == "distance") return apply(Op::Sqrt, world_.leaf(Op::DistanceSquared));
    return Vector{world_.leaf(Op::OffsetX), world_.leaf(Op::OffsetY)};
}

Value Checker::look_up(const Expression& name) {
    if (auto value = of_member(name.word)) return *std::move(value);
    auto value = meaning_of(name.word);
    if (!value) refuse_name(name.word);
    check_allowed(name, *value);
    return *std::move(value);
}

Value Checker::of_other(const Expression& name) {
    if (context_.set == nullptr) of_member(name.text.substr(name.text.find("other"), 5));
    if (name.word == "offset" || name.word == "distance" || name.word == "weight")
        throw Mistake(name.text,
                      "write " + std::string(name.word) + " alone: it is the member's already");
    const auto value = meaning_of(name.word);
    if (!value) refuse_name(name.word);
    if (type_of(*value) == Type::Set)
        throw Mistake(name.text,
                      "the other agent's sets cannot be used; name what you want of one, as in "
                      "crowd = count(" +
                          excerpt(name.word) + "), and use other.crowd");
    if (name.word == "position" && is_found_by(*context_.set, {Op::Within, Op::Nearest}))
        doubt(name.text,
              "on a torus, a neighbour's position may be on the far side; offset is the way to it, "
              "wherever it is");
    check_allowed(name, *value);
    return transformed(*value,
                       [this](NodeId own) { return world_.graph().make(Op::Other, {own}); });
}

void Checker::check_allowed(const Expression& expression, const Value& value) const {
    const Graph& graph = world_.graph();
    const std::string quoted = in_quotes(expression.text);
    bytecode::Sources sources;
    bool is_of_agent = false;
    for (const NodeId node : nodes_of(value)) {
        sources = sources | graph[node].sources;
        is_of_agent = is_of_agent || graph[node].varies != Varies::Not;
    }
    if (statement_.kind == Statement::Kind::Rate && sources.chance)
        throw Mistake(expression.text, "a rate cannot use random numbers, and " + quoted +
                                           " does; add a line noise " + excerpt(statement_.name) +
                                           " = STRENGTH, or use next");
    if (statement_.kind == Statement::Kind::Theory &&
        (sources.state || sources.set || sources.inputs.test(PointerXInput) ||
         sources.inputs.test(PointerYInput)))
        throw Mistake(expression.text, "a theory is made of sliders and time, and " + quoted +
                                           " depends on the run; make it a measure");
    if (!context_.has_self && is_of_agent && type_of(value) != Type::Set)
        throw Mistake(expression.text,
                      "a measure is of the whole crowd, and each agent has its own " + quoted +
                          "; write mean(all, " + excerpt(expression.text) + ") or the like");
}

void Checker::refuse_name(std::string_view name) const {
    if (const auto usage = usage_of(name))
        throw Mistake(name, in_quotes(name) + " is a function; write " + std::string(*usage));
    Names known = workings_.names.all();
    std::erase(known, statement_.name);
    for (const std::string_view word : built_in_names()) known.push_back(word);
    const auto stand_in = stand_in_for(name, false);
    // Any two short names are much alike.
    const bool is_misspelt = std::ranges::any_of(known, [&](std::string_view other) {
        return canonical(other) == canonical(name) ||
               (!stand_in && name.size() > 2 && other.size() > 3 &&
                lower_case(name).front() == lower_case(other).front() && is_near_miss(name, other));
    });
    const std::string declare = "declare it with slider, state or " + excerpt(name) + " = ...";
    std::string advice = nearest_among(name, known) + " If not, " + declare;
    if (!is_misspelt)
        advice =
            stand_in ? "; write " + std::string(*stand_in) + ", or " + declare : "; " + declare;
    throw Mistake(name, "nothing is called " + in_quotes(name) + advice, Cause::Unknown);
}

void Checker::refuse_function(std::string_view name) const {
    std::string advice = nearest_among(name, function_names());
    if (workings_.names.find(name) || usage_of(name))
        advice = "; to multiply, write " + excerpt(name) + " * (...)";
    if (const auto stand_in = stand_in_for(name, true))
        advice = "; write " + std::string(*stand_in);
    throw Mistake(name, "there is no function " + in_quotes(name) + advice, Cause::Unknown);
}

}  // namespace throng::rules
