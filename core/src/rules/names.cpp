#include "rules/names.hpp"

#include "base/limits.hpp"
#include "rules/mistake.hpp"
#include "rules/vocabulary.hpp"

#include <algorithm>
#include <set>

namespace throng::rules {
namespace {

using Verb = Statement::Kind;

bool gives_meaning(const Statement& statement) {
    return statement.kind == Verb::Slider || statement.kind == Verb::State ||
           statement.kind == Verb::Definition;
}

bool is_among(std::string_view name, const Names& names) {
    return std::ranges::count(names, name) > 0;
}

void check_free(const Statement& statement) {
    const std::string_view name = statement.name;
    const bool is_parameter = is_among(name, {"count", "width", "height", "boundary", "time_step",
                                              "directed", "topology", "mean_degree", "rewiring"});
    const std::string other_name = "choose another name, such as my_" + std::string(name);
    if (statement.kind == Verb::Slider && is_parameter)
        throw Mistake(
            name,
            in_quotes(name) +
                " is built in, and has its slider already; remove this line and set it under "
                "Parameters, or " +
                other_name,
            Cause::Conflict);
    if (name == "position" && statement.kind == Verb::Definition)
        throw Mistake(name,
                      "\"position\" is a state; write state position = ... for its start, or next "
                      "position = ... to move",
                      Cause::Conflict);
    const bool is_taken = is_connective(name) || is_among(name, built_in_names()) ||
                          (statement.kind == Verb::Slider && name == "seed");
    if (is_taken && (name != "position" || statement.kind != Verb::State))
        throw Mistake(name, in_quotes(name) + " is built in; " + other_name, Cause::Conflict);
}

void check_repeats(std::span<const Statement> statements) {
    std::set<std::pair<Verb, std::string_view>> seen;
    std::map<Verb, std::size_t> counts;
    for (const Statement& statement : statements) {
        const Verb kind = statement.kind;
        if (kind == Verb::Definition) continue;
        if (!seen.emplace(kind, statement.draws() ? "" : statement.name).second)
            throw Mistake(statement.name,
                          "there is already a line " + in_quotes(label_of(statement)) +
                              "; keep one, or join the two",
                          Cause::Conflict);
        if (seen.contains({Verb::Next, statement.name}) &&
            seen.contains({Verb::Rate, statement.name}))
            throw Mistake(
                statement.name,
                in_quotes(statement.name) +
                    " has both a next and a rate; keep one, as in next x = x + change * dt",
                Cause::Conflict);
        const std::size_t most = kind == Verb::State ? limits::states : limits::declarations;
        if (++counts[kind] > most)
            throw Mistake(
                statement.name,
                "the limit is " + std::to_string(most) + ' ' + keyword_of(kind) + " lines",
                Cause::OverLimit);
    }
}

}  // namespace

NameTable::NameTable(std::span<const Statement> statements)
    : statements_(statements), uses_(statements.size()) {
    check_repeats(statements);
    for (std::size_t place = 0; place < statements.size(); ++place) {
        if (gives_meaning(statements[place])) declare(place);
    }
    for (std::size_t place = 0; place < statements.size(); ++place) {
        const Statement& statement = statements[place];
        check_subject(statement);
        if (statement.kind == Verb::Measure && !is_among(statement.name, built_in_names()))
            places_.try_emplace(statement.name, place);
    }
    for (std::size_t place = 0; place < statements.size(); ++place) {
        for (const Expression& value : statements[place].values) gather(value, uses_[place]);
    }
    put_in_order();
}

void NameTable::declare(std::size_t place) {
    const Statement& statement = statements_[place];
    check_free(statement);
    const auto [earlier, is_new] = places_.try_emplace(statement.name, place);
    if (is_new) return;
    const bool has_state =
        statement.kind == Verb::State || statements_[earlier->second].kind == Verb::State;
    const std::string name = excerpt(statement.name);
    throw Mistake(statement.name,
                  in_quotes(name) + " is already given, by " +
                      in_quotes(statements_[earlier->second].text) +
                      (has_state ? "; to change a state, write next " + name + " = ..."
                                 : "; a name has one value, so choose another"),
                  Cause::Conflict);
}

void NameTable::check_subject(const Statement& statement) const {
    const std::string name = excerpt(statement.name);
    if (statement.kind == Verb::Measure && is_among(name, {"step", "time", "run", "seed"}))
        throw Mistake(statement.name,
                      "every table of results has a column " + in_quotes(name) +
                          " already; choose another name",
                      Cause::Conflict);
    const bool changes = statement.changes_state();
    if (!changes && statement.kind != Verb::Theory) return;

    const Verb wanted = changes ? Verb::State : Verb::Measure;
    Names known;
    if (changes) known.emplace_back("position");
    for (const Statement& other : statements_) {
        if (other.kind == wanted) known.push_back(other.name);
    }
    if (is_among(statement.name, known)) return;
    const bool is_misspelt = std::ranges::any_of(known, [&](std::string_view other) {
        return other.size() > 2 && is_near_miss(name, other);
    });
    throw Mistake(statement.name,
                  "there is no " + keyword_of(wanted) + ' ' + in_quotes(name) +
                      (is_misspelt ? suggestion(name, known)
                                   : "; add a line " + keyword_of(wanted) + ' ' + name + " = ..."),
                  Cause::Unknown);
}

std::optional<std::size_t> NameTable::find(std::string_view name) const {
    const auto found = places_.find(name);
    return found != places_.end() ? std::optional(found->second) : std::nullopt;
}

Names NameTable::all() const {
    Names names;
    for (const auto& [name, place] : places_) names.push_back(name);
    return names;
}

void NameTable::gather(const Expression& expression, std::vector<std::size_t>& uses) const {
    const auto use = [&](std::string_view name) {
        const auto place = find(name);
        if (place && std::ranges::count(uses, *place) == 0) uses.push_back(*place);
    };
    const std::string_view word = expression.word;
    const bool is_name =
        expression.kind == Expression::Kind::Name || expression.kind == Expression::Kind::OfOther;
    if (is_name) use(word);
    if (is_name
            ? word == "offset" || word == "distance"
            : expression.kind == Expression::Kind::Call && (word == "within" || word == "nearest"))
        use("position");
    for (const Expression& part : expression.parts) gather(part, uses);
}

void NameTable::put_in_order() {
    std::vector<bool> is_placed(statements_.size());
    std::vector<std::size_t> path;
    for (std::size_t first = 0; first < statements_.size(); ++first) {
        if (!is_placed[first]) path.push_back(first);
        while (!path.empty()) {
            const std::vector<std::size_t>& uses = uses_[path.back()];
            const auto next =
                std::ranges::find_if(uses, [&](std::size_t used) { return !is_placed[used]; });
            if (next == uses.end()) {
                is_placed[order_.emplace_back(path.back())] = true;
                path.pop_back();
                continue;
            }
            if (const auto again = std::ranges::find(path, *next); again != path.end())
                refuse_circle({again, path.end()});
            path.push_back(*next);
        }
    }
}

void NameTable::refuse_circle(std::vector<std::size_t> circle) const {
    constexpr std::size_t most_named = 8;
    std::ranges::rotate(circle, std::ranges::find_if(circle, [this](std::size_t place) {
                            return statements_[place].kind == Verb::State;
                        }));
    const Statement& first = statements_[circle.front()];
    std::string chain;
    for (const std::size_t place : std::span(circle).first(std::min(circle.size(), most_named)))
        chain += excerpt(statements_[place].name) + " needs ";
    if (circle.size() > most_named) chain += "... which needs ";
    const std::string name = excerpt(first.name);
    std::string advice = "to use a value from the step before, make it a state and give it a next";
    if (first.kind == Verb::State) advice = "a state's start cannot depend on itself";
    if (first.kind == Verb::Measure && circle.size() == 1)
        advice = "only this measure has that name, so declare what it measures with state or " +
                 name + " = ...";
    throw Mistake(first.name, "these names go round in a circle: " + chain + name + "; " + advice,
                  Cause::Conflict);
}

}  // namespace throng::rules
