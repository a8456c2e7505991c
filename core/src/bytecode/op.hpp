#pragma once

#include <cstdint>

namespace throng::bytecode {

/// Every value is a double. A vector is two of them, and a truth is 0 or 1.
enum class Op : std::uint8_t {
    // Leaves. `detail` holds the number's bits, or says which.
    Constant,
    Input,
    State,

    // Lane by lane.
    Add,
    Subtract,
    Multiply,
    Divide,
    Negate,
    Abs,
    Floor,
    Sqrt,
    Mod,
    Min,
    Max,
    Power,
    Sin,
    Cos,
    Atan2,
    Exp,
    Log,
    Tanh,
    Less,
    AtMost,
    Equal,
    And,
    Or,
    Not,
    Select,
    /// Of a difference, a period and its inverse.
    NearestImage,
    /// What a squared distance is compared with, in place of taking its root.
    SquareWithin,
    SquareBelow,
    /// From 0 up to 1, by two ids, the seed, the step and `detail`.
    Chance,
    /// Its operand, in a column that no other output shares, and with no negative zero.
    Output,

    // Of a member of a set.
    Other,
    OffsetX,
    OffsetY,
    DistanceSquared,
    Weight,

    // Sets.
    All,
    Others,
    /// Of x, y, the square within the radius, and the largest radius that anyone has.
    Within,
    /// Of x, y, how many, and the most that anyone wants.
    Nearest,
    /// Of a whole number.
    Agent,
    Linked,
    /// Of a set and two values: those for whom the first is at most the second.
    Where,

    // Of a set and a value. The least and greatest of nothing are infinite.
    Sum,
    Least,
    Greatest,
    /// Of a set alone. It lists the watched agent's under the number in `detail`.
    Members,

    // Of a value that varies by agent; or, for the watched one's, of any.
    Total,
    LeastOfAll,
    GreatestOfAll,
    Watched,

    // Only in a program.
    /// Gives each pair its own agent's value.
    Spread,
    /// Takes a value from the pairs that a search found to those that `Where` has left.
    Pick,
};

constexpr bool is_of_member(Op op) {
    return op >= Op::Other && op <= Op::Weight;
}
constexpr bool is_set(Op op) {
    return op >= Op::All && op <= Op::Where;
}
/// Whether the agents in a vector's lanes all look at one candidate at a time.
constexpr bool is_shared_by_lanes(Op search) {
    return search <= Op::Within;
}
constexpr bool is_over_set(Op op) {
    return op >= Op::Sum && op <= Op::Members;
}
constexpr bool is_over_everyone(Op op) {
    return op >= Op::Total && op <= Op::Watched;
}

}  // namespace throng::bytecode
