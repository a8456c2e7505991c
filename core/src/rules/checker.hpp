#pragma once

#include "rules/mistake.hpp"
#include "rules/names.hpp"
#include "rules/sets.hpp"

#include <optional>
#include <set>
#include <utility>

namespace throng::rules {

/// What the statements so far have made.
struct Workings {
    World world;
    const NameTable& names;
    /// By statement: what its name stands for.
    std::vector<Value> meanings;
    std::vector<Slider>& sliders;
    std::vector<Mistake> doubts;
    /// Of states that start as what looks like an angle in degrees.
    std::set<NodeId> in_degrees;
    /// The sum of the sizes of the sets that have been used.
    std::size_t effort = 0;
    std::optional<std::string_view> first_link;
};

/// Checks the types of one statement's expressions, and adds their arithmetic to the graph. It
/// throws Mistake.
class Checker {
public:
    Checker(Workings& workings, const Statement& statement);

    Value value_of(const Expression& expression);
    /// `role` is as "a radius".
    template <class Wanted>
    Wanted value_as(const Expression& expression, const std::string& role) {
        const Value value = value_of(expression);
        require(expression, type_of(value), {type_of(Wanted())}, role);
        return std::get<Wanted>(value);
    }
    static void require(const Expression& expression, Type type,
                        std::initializer_list<Type> allowed, const std::string& role);

private:
    /// Where an expression is.
    struct Context {
        bool has_self = true;
        /// The set whose member `other` is.
        const Set* set = nullptr;
        Self self = Self::Own;
    };

    template <class Work>
    auto within(Context context, const Work& work) {
        const Context outer = std::exchange(context_, context);
        auto result = work();
        context_ = outer;
        return result;
    }

    // In checker_names.cpp.
    Value look_up(const Expression& name);
    std::optional<Value> meaning_of(std::string_view name);
    std::optional<Value> of_member(std::string_view name);
    Value of_other(const Expression& name);
    void check_allowed(const Expression& expression, const Value& value) const;
    [[noreturn]] void refuse_name(std::string_view name) const;
    [[noreturn]] void refuse_function(std::string_view name) const;

    // In checker_sets.cpp.
    Value set_or_value(const Expression& expression);
    Set members_of(const Expression& expression, const std::string& role);
    Set search(const Expression& call, Op op);
    Set where(const Expression& expression);
    Set affordable(Set set, const Expression& expression);
    void check_term(const Expression& term, const Value& value, Self self);
    Value aggregate(const Expression& call, const Set& set);
    Context inside(const Set& set, const Expression& expression) const;

    Value component(const Expression& expression);
    Value choice(const Expression& expression);
    Value call(const Expression& expression);
    Value draw(const Expression& call);
    static Value overloaded(const Expression& expression, std::span<const Value> arguments);
    void doubt(std::string_view at, const std::string& words);
    void doubt_degrees(const Expression& angle, const Value& value);
    static void require_arguments(const Expression& call, std::size_t count);

    Workings& workings_;
    const World& world_;
    const Statement& statement_;
    Dice dice_;
    Context context_;
};

}  // namespace throng::rules
