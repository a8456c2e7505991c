#pragma once

#include "rules/world.hpp"

namespace throng::rules {

/// `All`, `Others` or `Linked`.
Set whole_set(const World& world, Op search);
/// `Within` a radius, so many `Nearest`, or one `Agent`.
Set set_of(const World& world, Op search, Number extent);
Set chosen(Truth condition, const Set& yes, const Set& no);
Set narrowed(const World& world, Set set, Truth condition);

/// Whether each of its choices is found by one of these.
bool is_found_by(const Set& set, std::initializer_list<Op> searches);

/// Whether it is worked out from both self and the member. A draw for the pair is of neither.
bool is_of_both(const Graph& graph, NodeId value);
/// Whether it would mean something else with each member as its own self.
bool needs_self(const World& world, const Set& set);

/// Who is self, in what is worked out for each member.
enum class Self : std::uint8_t {
    Own,
    /// Each member in turn. The set must be found by `All` or `Agent`.
    EachMember,
};

/// The aggregates. Each is zero over nobody.
class Aggregator {
public:
    Aggregator(const World& world, const Set& set, Self self)
        : world_(world), set_(set), self_(self) {}

    Number count() const;
    Number sum(Number term) const { return over_choices(Op::Sum, term); }
    Number mean(Number term) const;
    /// `Least` or `Greatest`.
    Number extreme(Op op, Number term) const;

private:
    Number over_choices(Op op, Number term) const;
    Number over(const Set::Choice& choice, Op op, Number term) const;
    Number over_everyone(Op op, Truth is_member, Number term) const;

    const World& world_;
    const Set& set_;
    Self self_;
};

/// Nodes that, once worked out, have listed the watched agent's members under a number.
std::vector<NodeId> listing_of(const Set& set, std::size_t number);

}  // namespace throng::rules
