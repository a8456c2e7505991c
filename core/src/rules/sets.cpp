#include "rules/sets.hpp"

#include <algorithm>
#include <limits>
#include <set>

namespace throng::rules {
namespace {

Set only(const World& world, NodeId members) {
    return {{{world.always(), members}}};
}

Number largest_of(Number size) {
    const Number zero = size.literal(0);
    const Number clean = select(zero < size, size, zero);
    return size.node().varies == Varies::Not
               ? clean
               : apply(Op::Max, apply(Op::GreatestOfAll, clean), zero);
}

/// Only a search by radius finds offsets on its way. After any other they are worked out.
NodeId with_geometry(const World& world, NodeId set, NodeId value) {
    Graph& graph = world.graph();
    if (graph[graph.search_of(set)].op == Op::Within) return value;
    return graph.with_member(value, [&](NodeId leaf) {
        const Op op = graph[leaf].op;
        if (op == Op::Other || op == Op::Weight) return leaf;
        const Vector offset = world.offset();
        if (op == Op::DistanceSquared) return dot(offset, offset).id;
        return (op == Op::OffsetX ? offset.x : offset.y).id;
    });
}

NodeId those_where(Graph& graph, NodeId set, NodeId condition) {
    const bytecode::Node test = graph[condition];
    if (test.op == Op::AtMost && test.varies == Varies::ByPair)
        return graph.make(Op::Where, {set, test.slots[0], test.slots[1]});
    return graph.make(Op::Where, {set, graph.constant(1), condition});
}

/// The conditions on which someone is a member, if the search for it could be a pass over everyone.
std::optional<std::vector<NodeId>> conditions_of(const World& world, NodeId set) {
    Graph& graph = world.graph();
    std::vector<NodeId> conditions;
    for (; graph[set].op == Op::Where; set = graph[set].slots[0]) {
        const auto [whole, low, high, unused] = graph[set].slots;
        conditions.push_back(graph.make(Op::AtMost, {low, high}));
    }
    if (graph[set].op == Op::Agent) {
        const Number wanted{&graph, graph[set].slots[0]};
        conditions.push_back(equal(apply(Op::Other, world.id()), wanted).id);
    } else if (graph[set].op != Op::All) {
        return std::nullopt;
    }
    return conditions;
}

}  // namespace

Set whole_set(const World& world, Op search) {
    return only(world, world.leaf(search).id);
}

Set set_of(const World& world, Op search, Number extent) {
    if (search == Op::Agent) return only(world, apply(search, apply(Op::Floor, extent)).id);
    const auto [x, y] = world.position();
    const Number own = search == Op::Within ? apply(Op::SquareWithin, extent) : extent;
    return only(world, apply(search, x, y, own, largest_of(extent)).id);
}

Set chosen(Truth condition, const Set& yes, const Set& no) {
    Set either{.conditions = std::max(yes.conditions, no.conditions), .size = yes.size + no.size};
    for (const auto& [guard, members] : yes.choices)
        either.choices.push_back({both(condition, guard), members});
    for (const auto& [guard, members] : no.choices)
        either.choices.push_back({both(negated(condition), guard), members});
    return either;
}

Set narrowed(const World& world, Set set, Truth condition) {
    for (auto& [guard, members] : set.choices)
        members = those_where(world.graph(), members, with_geometry(world, members, condition.id));
    return set;
}

bool is_found_by(const Set& set, std::initializer_list<Op> searches) {
    return std::ranges::all_of(set.choices, [&](const Set::Choice& choice) {
        const Graph& graph = *choice.guard.graph;
        return std::ranges::count(searches, graph[graph.search_of(choice.members)].op) > 0;
    });
}

bool is_of_both(const Graph& graph, NodeId value) {
    bool has_self = false;
    bool has_member = false;
    // Operands come before their node, so from the last back each is met once.
    for (std::set<NodeId> left{value}; !left.empty();) {
        const bytecode::Node& node = graph[left.extract(std::prev(left.end())).value()];
        has_self = has_self || node.varies == Varies::ByAgent;
        has_member = has_member || is_of_member(node.op);
        if (node.varies == Varies::ByPair && node.op != Op::Other && node.op != Op::Chance)
            left.insert(node.operands().begin(), node.operands().end());
    }
    return has_self && has_member;
}

bool needs_self(const World& world, const Set& set) {
    return std::ranges::any_of(set.choices, [&](const Set::Choice& choice) {
        const auto conditions = conditions_of(world, choice.members);
        return !conditions || std::ranges::any_of(*conditions, [&](NodeId id) {
            return is_of_both(world.graph(), id);
        });
    });
}

Number Aggregator::count() const {
    return sum(world_.constant(1));
}

Number Aggregator::mean(Number term) const {
    return sum(term) / apply(Op::Max, count(), world_.constant(1));
}

Number Aggregator::extreme(Op op, Number term) const {
    return select(world_.constant(0) < count(), over_choices(op, term), world_.constant(0));
}

Number Aggregator::over_choices(Op op, Number term) const {
    Number result = over(set_.choices.front(), op, term);
    for (const Set::Choice& choice : std::span(set_.choices).subspan(1)) {
        const Number own = over(choice, op, term);
        if (self_ == Self::Own) {
            result = select(choice.guard, own, result);
        } else {
            // Each member has made its own choice.
            result = op == Op::Sum ? result + own
                                   : apply(op == Op::Least ? Op::Min : Op::Max, result, own);
        }
    }
    return result;
}

Number Aggregator::over(const Set::Choice& choice, Op op, Number term) const {
    Graph& graph = world_.graph();
    term.id = with_geometry(world_, choice.members, term.id);
    if (graph[choice.members].op == Op::Others && op == Op::Sum && term.constant() == 1)
        return world_.input(CountInput) - term;

    const auto conditions = conditions_of(world_, choice.members);
    const auto is_of_member_alone = [&](NodeId id) {
        return self_ == Self::EachMember || graph[id].op == Op::Other ||
               graph[id].varies == Varies::Not;
    };
    if (!conditions || !is_of_member_alone(term.id) ||
        !std::ranges::all_of(*conditions, is_of_member_alone))
        return {&graph, graph.make(op, {choice.members, term.id})};

    // Nothing depends on self, so it is worked out once.
    const auto as_own = [&](NodeId id) {
        return Scalar{&graph,
                      graph.with_member(id, [&](NodeId other) { return graph[other].slots[0]; })};
    };
    Truth is_member = self_ == Self::EachMember ? choice.guard : world_.always();
    for (const NodeId condition : *conditions) is_member = both(is_member, {as_own(condition)});
    return over_everyone(op, is_member, {as_own(term.id)});
}

Number Aggregator::over_everyone(Op op, Truth is_member, Number term) const {
    constexpr double endless = std::numeric_limits<double>::infinity();
    const Number extreme = world_.constant(op == Op::Least ? endless : -endless);
    const Number neutral = op == Op::Sum ? world_.constant(0) : extreme;
    const Number share = select(is_member, term, neutral);
    if (share.node().varies == Varies::Not) {
        const Number count = world_.input(CountInput);
        return select(world_.constant(0) < count, op == Op::Sum ? share * count : share, neutral);
    }
    if (op == Op::Sum) return apply(Op::Total, share);
    return apply(op == Op::Least ? Op::LeastOfAll : Op::GreatestOfAll, share);
}

std::vector<NodeId> listing_of(const Set& set, std::size_t number) {
    std::vector<NodeId> nodes;
    for (const auto& [guard, members] : set.choices) {
        Graph& graph = *guard.graph;
        nodes.push_back(graph.make(Op::Members, {those_where(graph, members, guard.id)}, number));
    }
    return nodes;
}

}  // namespace throng::rules
