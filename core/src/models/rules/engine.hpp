#pragma once

#include "base/scratch.hpp"
#include "bytecode/evaluator.hpp"
#include "model/model.hpp"
#include "rules/rules.hpp"

#include <limits>
#include <optional>

namespace throng::rules {

/// One agent's value of every line.
struct Inspection {
    /// A number or a truth is in x.
    std::vector<Vec2> values;
    /// Of sets, by their places.
    std::vector<std::vector<std::uint32_t>> members;
};

/// Agents that follow compiled rules.
class Engine {
public:
    /// Throws InputError if they cannot start.
    Engine(std::shared_ptr<const Rules> rules, const Start& start);

    const Rules& rules() const { return *rules_; }
    const bytecode::Table& state() const { return state_; }
    Boundary boundary() const { return static_cast<Boundary>(inputs_[BoundaryInput]); }
    Rect arena() const { return {{}, {inputs_[WidthInput], inputs_[HeightInput]}}; }
    Topology topology() const;
    const Links* network() const { return network_.get(); }
    std::size_t bytes() const;

    /// Throws RunFault, having changed nothing, if any state would not be finite.
    bool step(const std::stop_token& stop);
    void set_parameters(const Values& parameters);
    void point_at(Vec2 pointer);
    /// A number is in x.
    void put(std::uint32_t place, const State& state, Vec2 value);

    /// The same state, in the order that programs are run in.
    const bytecode::Table& sorted() const;
    /// Its outputs last until the next is run. Null if asked to stop, or if it is more work.
    bytecode::Evaluator* run(const Program& program, const std::stop_token& stop,
                             double most_work = endless) const;
    /// Of a place in `sorted()`.
    std::optional<Inspection> inspect(std::uint32_t place, const std::stop_token& stop,
                                      double most_work = endless) const;
    /// Of any `within`.
    std::optional<double> largest_radius() const;
    /// Whether the next step will look at enough pairs to be slow.
    bool is_strained() const;

private:
    static constexpr double endless = std::numeric_limits<double>::infinity();

    struct Workspace {
        bytecode::Evaluator evaluator;
        bytecode::RadiusGrid grid;
        bytecode::Table sorted;
        bool sorted_is_current = false;
    };

    bytecode::Conditions conditions() const;
    bool sorts() const { return !rules_->radii.outputs.empty(); }
    /// Takes what it has done from the work that is allowed.
    void start(std::size_t state, const ListedAgents* listed, double& work_left);
    [[noreturn]] void refuse_step(std::uint32_t place, const Inspection& inspection) const;

    std::shared_ptr<const Rules> rules_;
    /// For where its text is in its file.
    SharedModel model_;
    std::shared_ptr<const Links> network_;
    std::uint64_t seed_;
    Step step_ = 0;
    std::vector<double> inputs_;
    bytecode::Table state_;
    Scratch<Workspace> workspace_;
};

inline Vec2 value_at(const bytecode::Table& table, std::uint32_t place, const State& state) {
    return {table.columns[state.column][place],
            state.is_vector ? table.columns[state.column + 1][place] : 0};
}

/// A number is in x.
inline std::optional<Vec2> as_value(const FieldValue& field) {
    const auto number = given<double>(field);
    return number ? Vec2{*number, 0} : given<Vec2>(field);
}

inline Vec2 position_at(const bytecode::Table& table, std::uint32_t place) {
    return {table.columns[XColumn][place], table.columns[YColumn][place]};
}

}  // namespace throng::rules
