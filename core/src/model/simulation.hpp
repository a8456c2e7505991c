#pragma once

#include "base/function_ref.hpp"
#include "drawing/frame.hpp"
#include "model/model.hpp"

#include <stop_token>
#include <string>

namespace throng {

class Trails;

/// A metric's value, or nothing where it is undefined.
using Reading = std::optional<double>;

struct AgentRow {
    std::uint32_t id = 0;
    Vec2 position;
    std::span<const double> columns;
};

/// A running model, as the lab drives it. One thread uses it at a time.
///
/// The const functions never change what the model does next. Those that take a stop token return
/// false once asked to stop, having changed nothing.
class Simulation {
public:
    virtual ~Simulation() = default;
    Simulation(Simulation&&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    Simulation& operator=(Simulation&&) = delete;

    /// A checkpoint: the state without the working memory.
    virtual std::unique_ptr<Simulation> clone() const = 0;
    virtual std::size_t checkpoint_bytes() const = 0;

    /// Does early the part of the next step that measuring shares, such as building a grid.
    virtual void prepare() const {}
    virtual bool step(const std::stop_token& stop) = 0;
    /// Moves nobody, so only the last of several calls between two steps matters.
    virtual void set_parameters(const Values& parameters) = 0;
    virtual void act(ActionId action) = 0;
    virtual void point_at(std::optional<Vec2> /*pointer*/) {}
    virtual bool follows_pointer() const { return false; }

    virtual std::size_t agent_count() const = 0;
    /// Of the state, read in order of id.
    virtual std::uint64_t state_hash() const = 0;
    /// Writes one reading for each metric asked for.
    virtual bool measure(std::span<const MetricId> metrics, std::span<Reading> readings,
                         const std::stop_token& stop) const = 0;
    /// In order of id.
    virtual bool for_each_agent(FunctionRef<void(const AgentRow&)> visit,
                                const std::stop_token& stop) const = 0;
    /// Writes every agent's position, in order of id.
    virtual void locate(std::span<Vec2> positions) const = 0;
    /// Stays quick even when a step is not.
    virtual Frame draw(const Values& view_settings, const Trails& trails) const = 0;

    /// Why the next step will be unusually slow, and what would help; nothing if it will not.
    virtual std::optional<std::string> strain() const { return std::nullopt; }

protected:
    Simulation() = default;
    Simulation(const Simulation&) = default;
};

}  // namespace throng
