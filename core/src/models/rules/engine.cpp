#include "models/rules/engine.hpp"

#include "base/limits.hpp"
#include "base/run_fault.hpp"
#include "math/random.hpp"
#include "model/clock.hpp"
#include "models/rules/blame.hpp"
#include "models/rules/parameters.hpp"
#include "space/random_graphs.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace throng::rules {
namespace {

using bytecode::Evaluator;

/// The start cannot be cancelled, and so must be over in about a second.
constexpr double most_work_at_start = 5e9;

void check_memory(const Rules& rules, std::size_t count) {
    std::size_t working = 0;
    std::vector<NodeId> measures;
    measures.reserve(rules.measures.size());
    for (const Measure& measure : rules.measures) measures.push_back(measure.value);
    const Program measuring(rules.graph, measures);
    for (const Program* program : {&rules.step, &rules.inspection, &rules.look.program, &measuring})
        working = std::max(working, Evaluator::bytes_for(*program));
    for (const State& state : rules.states)
        working = std::max(working, Evaluator::bytes_for(state.start));
    const std::uint64_t most = (std::uint64_t{limits::rules_megabytes} << 20U) /
                               (working + 2 * rules.columns * sizeof(double));
    if (count > most)
        throw InputError(Cause::OverLimit,
                         "count = " + std::to_string(count) + ": these rules would need over " +
                             grouped(limits::rules_megabytes) + " MB; they can have " +
                             grouped(static_cast<std::int64_t>(most)) + " agents",
                         {.key = "count"});
}

std::shared_ptr<const Links> network_for(const Rules& rules, const Start& start,
                                         std::uint32_t count) {
    if (rules.uses_network == 0) return nullptr;
    const auto value_of = [&](BuiltIn parameter) {
        return start.parameters[id_of(parameter, rules)];
    };
    if (const auto topology = static_cast<int>(value_of(BuiltIn::Topology)); topology > 0) {
        const RandomGraph graph{static_cast<RandomGraph::Kind>(topology - 1), count,
                                value_of(BuiltIn::MeanDegree), value_of(BuiltIn::Rewiring)};
        return std::make_shared<Links>(count, graph.edges(start.seed), false);
    }
    if (!start.network)
        throw InputError(Cause::Missing,
                         "line " + std::to_string(rules.uses_network) +
                             " of the rules uses \"linked\", and there is no network; give its "
                             "edges under [network] in the file, or a random one with topology = "
                             "\"erdos_renyi\"",
                         {.line = rules.uses_network, .part = Place::Part::Source});
    if (count < start.network->node_count())
        throw InputError(Cause::Conflict,
                         "count = " + std::to_string(count) + ": the network has " +
                             std::to_string(start.network->node_count()) +
                             " nodes, and each needs an agent",
                         {.key = "count"});
    return std::make_shared<Links>(count, start.network->edges, value_of(BuiltIn::Directed) != 0);
}

}  // namespace

Engine::Engine(std::shared_ptr<const Rules> rules, const Start& start)
    : rules_(std::move(rules)),
      model_(start.model),
      seed_(start.seed),
      inputs_(FirstSliderInput + rules_->sliders.size()) {
    set_parameters(start.parameters);
    point_at(arena().centre());
    state_.count = static_cast<std::uint32_t>(inputs_[CountInput]);
    check_memory(*rules_, state_.count);
    network_ = network_for(*rules_, start, state_.count);

    state_.columns.assign(rules_->columns, bytecode::Column(bytecode::padded(state_.count)));
    std::iota(state_.columns[IdColumn].begin(), state_.columns[IdColumn].begin() + state_.count, 0);
    double work_left = most_work_at_start;
    for (const std::size_t state : rules_->starting_order)
        this->start(state, start.agents.get(), work_left);

    const auto velocity = std::ranges::find(rules_->states, "velocity", &State::name);
    if (const auto last_move = rules_->last_move;
        last_move && velocity != rules_->states.end() && velocity->is_vector) {
        for (const std::size_t axis : {0, 1})
            state_.columns[*last_move + axis] = state_.columns[velocity->column + axis];
    }
}

void Engine::start(std::size_t state, const ListedAgents* listed, double& work_left) {
    const State& own = rules_->states[state];
    const Line& line = rules_->lines[own.declared];
    const Place where{.line = line.number, .part = Place::Part::Source};
    bytecode::Conditions before = conditions();
    before.chance.add("start");
    before.most_work = work_left;
    Evaluator& evaluator = workspace_->evaluator;
    if (!evaluator.run(own.start, state_, before))
        throw InputError(
            Cause::OverLimit,
            cited(line) +
                " takes the start past its limit, which is about a second's work; use fewer agents",
            where);
    work_left -= evaluator.work();
    for (std::uint32_t id = 0; id < state_.count; ++id) {
        Vec2 value{evaluator.column(own.start.outputs.front())[id],
                   evaluator.column(own.start.outputs.back())[id]};
        if (listed != nullptr) value = as_value((*listed)[id][state]).value_or(value);
        if (!is_finite(value))
            throw InputError(Cause::BadValue,
                             cited(line) + " would start agent " + std::to_string(id) + " at " +
                                 spelt(value, line.type) + ". " + std::string(usual_causes),
                             where);
        put(id, own, value);
    }
}

Topology Engine::topology() const {
    return boundary() == Boundary::Torus ? Topology{arena().high} : Topology{};
}

std::size_t Engine::bytes() const {
    const std::size_t column =
        sizeof(bytecode::Column) + bytecode::padded(state_.count) * sizeof(double) + 2 * cache_line;
    // An empty deque has some memory of its own.
    constexpr std::size_t empty_workspace = 2048;
    return sizeof(*this) + empty_workspace + std::span(inputs_).size_bytes() +
           state_.columns.size() * column;
}

void Engine::set_parameters(const Values& parameters) {
    const auto sliders = std::ssize(rules_->sliders);
    std::copy_n(parameters.begin(), sliders, inputs_.begin() + FirstSliderInput);
    std::copy_n(parameters.begin() + sliders, FirstSliderInput - CountInput,
                inputs_.begin() + CountInput);
    workspace_->sorted_is_current = false;
}

void Engine::point_at(Vec2 pointer) {
    inputs_[PointerXInput] = pointer.x;
    inputs_[PointerYInput] = pointer.y;
    workspace_->sorted_is_current = false;
}

void Engine::put(std::uint32_t place, const State& state, Vec2 value) {
    if (state.column == XColumn && boundary() == Boundary::Box)
        value = {std::clamp(value.x, 0.0, arena().high.x),
                 std::clamp(value.y, 0.0, arena().high.y)};
    if (state.column == XColumn) value = topology().at_home(value);
    state_.columns[state.column][place] = value.x + 0.0;
    if (state.is_vector) state_.columns[state.column + 1][place] = value.y + 0.0;
    workspace_->sorted_is_current = false;
}

bytecode::Conditions Engine::conditions() const {
    return {.inputs = inputs_,
            .topology = topology(),
            .network = network_.get(),
            .chance = Purpose("rules").key().add(seed_).add(static_cast<std::uint64_t>(step_)),
            .grid = workspace_->sorted_is_current && sorts() ? &workspace_->grid : nullptr};
}

const bytecode::Table& Engine::sorted() const {
    if (!sorts()) return state_;
    if (!workspace_->sorted_is_current) {
        workspace_->evaluator.run(rules_->radii, state_, conditions());
        double largest = 0;
        for (const bytecode::Slot radius : rules_->radii.outputs)
            largest = std::max(largest, workspace_->evaluator.uniform(radius));
        workspace_->grid.build(state_.columns[XColumn], state_.columns[YColumn], state_.count,
                               largest, topology());
        workspace_->grid.sort(state_, workspace_->sorted);
        workspace_->sorted_is_current = true;
    }
    return workspace_->sorted;
}

std::optional<double> Engine::largest_radius() const {
    sorted();
    return sorts() && std::isfinite(workspace_->grid.radius)
               ? std::optional(workspace_->grid.radius)
               : std::nullopt;
}

Evaluator* Engine::run(const Program& program, const std::stop_token& stop,
                       double most_work) const {
    const bytecode::Table& table = sorted();
    bytecode::Conditions now = conditions();
    now.most_work = most_work;
    return workspace_->evaluator.run(program, table, now, stop) ? &workspace_->evaluator : nullptr;
}

std::optional<Inspection> Engine::inspect(std::uint32_t place, const std::stop_token& stop,
                                          double most_work) const {
    const bytecode::Table& table = sorted();
    bytecode::Conditions now = conditions();
    now.watched = place;
    now.most_work = most_work;
    Evaluator& evaluator = workspace_->evaluator;
    if (!evaluator.run(rules_->inspection, table, now, stop)) return std::nullopt;

    Inspection inspection;
    for (const Line& line : rules_->lines) {
        const auto part = [&](std::size_t axis) {
            return evaluator.uniform(rules_->inspection.outputs[line.output + axis]);
        };
        const auto members = line.type == Type::Set ? evaluator.members(inspection.values.size())
                                                    : std::span<const std::uint32_t>();
        inspection.members.emplace_back(members.begin(), members.end());
        inspection.values.push_back({part(0), line.type == Type::Vector ? part(1) : 0});
    }
    return inspection;
}

bool Engine::step(const std::stop_token& stop) {
    const std::vector<bytecode::Slot>& outputs = rules_->step.outputs;
    Evaluator* evaluator = run(rules_->step, stop);
    if (evaluator == nullptr) return false;
    if (std::isnan(evaluator->uniform(outputs.back()))) {
        evaluator = run(rules_->faults, stop);
        if (evaluator == nullptr) return false;
        const bytecode::Column& faults = evaluator->column(rules_->faults.outputs.front());
        for (const std::uint32_t place : sorted().places_by_id()) {
            if (!std::isnan(faults[place])) continue;
            if (const auto inspection = inspect(place, stop)) refuse_step(place, *inspection);
            return false;
        }
    }

    if (sorts()) std::swap(state_, workspace_->sorted);
    for (std::size_t output = 0; output < rules_->changed_columns.size(); ++output)
        std::swap(state_.columns[rules_->changed_columns[output]],
                  evaluator->column(outputs[output]));
    workspace_->sorted_is_current = false;
    inputs_[TimeInput] = Clock(inputs_[TimeStepInput]).seconds_at(++step_);
    return true;
}

void Engine::refuse_step(std::uint32_t place, const Inspection& inspection) const {
    const auto [line, reason] = blame(*rules_, inspection, sorted().id_at(place));
    throw RunFault(model_->source ? model_->source->in_file({.line = line}) : Place(),
                   "the run stopped at step " + std::to_string(step_) + ": " + reason);
}

bool Engine::is_strained() const {
    if (!CellGrid::may_be_crowded(state_.count)) return false;
    bool has_all_pairs = false;
    rules_->step.for_each_sweep([&](const bytecode::Sweep& sweep) {
        has_all_pairs = has_all_pairs || sweep.search == Op::All || sweep.search == Op::Others;
    });
    if (has_all_pairs) return true;
    const Evaluator* const wanted = run(rules_->nearest_counts, {});
    const auto is_vast = [&](bytecode::Slot most) {
        return Evaluator::pairs_for_nearest(wanted->uniform(most), state_.count) >=
               CellGrid::excessive;
    };
    return std::ranges::any_of(rules_->nearest_counts.outputs, is_vast) ||
           (sorts() && !workspace_->grid.is_void && workspace_->grid.cells.excessive_pairs());
}

}  // namespace throng::rules
