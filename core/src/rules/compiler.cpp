#include "rules/checker.hpp"
#include "rules/draft.hpp"
#include "rules/tokens.hpp"
#include "text/numbers.hpp"

#include <algorithm>
#include <cmath>

namespace throng::rules {
namespace {

/// Without its comments and line breaks.
std::string on_one_line(std::string_view text) {
    std::string line;
    std::string_view previous;
    for (const auto [kind, word] : tokens_of(text)) {
        if (kind == Token::Kind::Comment || kind == Token::Kind::LineEnd) continue;
        if (!previous.empty() && spanning(previous, word).size() > previous.size() + word.size())
            line += ' ';
        line += previous = word;
    }
    return line;
}

class Compiler {
public:
    Compiler(std::string_view text, Rules& rules)
        : text_(text),
          statements_(parse(text)),
          names_(statements_),
          rules_(rules),
          workings_{.world = World(rules.graph),
                    .names = names_,
                    .meanings = std::vector<Value>(statements_.size()),
                    .sliders = rules.sliders},
          values_(statements_.size()) {}

    void compile() {
        make_room();
        for (const std::size_t place : names_.order()) {
            Checker checker(workings_, statements_[place]);
            values_[place] = read(place, checker);
        }
        // These may have been read in any order, and are shown as they were written.
        list_lines();
        lay_out_states();
        for (std::size_t place = 0; place < statements_.size(); ++place) take_effect(place);
        if (draft_.colour) name_categories(*draft_.colour->formula, true);
        rules_.uses_network = workings_.first_link ? line_of(*workings_.first_link, text_) : 0;
        rules_.uses_pointer = std::ranges::count(tokens_of(text_), "pointer", &Token::text) > 0;
        for (const Mistake& doubt : workings_.doubts) rules_.doubts.push_back(doubt.in(text_));
        assemble(world(), std::move(draft_), rules_);
    }

private:
    using Kind = Statement::Kind;

    const World& world() const { return workings_.world; }

    template <class Declaration>
    static Declaration& called(std::string_view name, std::vector<Declaration>& all) {
        return *std::ranges::find(all, name, &Declaration::name);
    }

    void make_room() {
        rules_.states.push_back({.name = "position", .is_vector = true, .column = XColumn});
        if (!names_.find("position")) rules_.starting_order.push_back(0);
        for (const Statement& statement : statements_) {
            const std::string name(statement.name);
            if (statement.kind == Kind::Slider)
                rules_.sliders.push_back({.name = name, .help = std::string(statement.help)});
            if (statement.kind == Kind::State && name != "position")
                rules_.states.push_back({.name = name});
        }
    }

    Value read(std::size_t place, Checker& checker) {
        const Statement& statement = statements_[place];
        if (statement.kind == Kind::Slider)
            return workings_.meanings[place] = read_slider(statement, checker);
        const Expression& expression = statement.values.front();
        Value value = workings_.meanings[place] = checker.value_of(expression);
        const auto require = [&](std::initializer_list<Type> allowed) {
            Checker::require(expression, type_of(value), allowed, label_of(statement));
        };
        if (statement.kind == Kind::Measure || statement.kind == Kind::Theory) {
            require({Type::Number});
        } else if (statement.kind == Kind::Colour) {
            require({Type::Number, Type::Vector, Type::Truth});
        } else if (statement.kind == Kind::State && statement.name == "position") {
            require({Type::Vector});
        } else if (statement.kind != Kind::Definition) {
            require({Type::Number, Type::Vector});
        }
        if (statement.kind == Kind::State) {
            workings_.meanings[place] = give_columns(statement, type_of(value));
            if (expression.kind == Expression::Kind::Call && expression.word == "random" &&
                expression.parts[1].number == 360)
                workings_.in_degrees.insert(nodes_of(workings_.meanings[place]).front());
        }
        return value;
    }

    Number read_slider(const Statement& statement, Checker& checker) {
        std::array<double, 3> numbers{};
        for (std::size_t place = 0; place < numbers.size(); ++place) {
            const Expression& expression = statement.values[place];
            const auto number = checker.value_as<Number>(expression, "a slider's value").constant();
            if (!number || !(std::abs(*number) <= 1e15))
                throw Mistake(
                    expression.text,
                    "a slider takes plain numbers, such as 0.5 or pi / 4, of at most 1e15 in size",
                    Cause::BadValue);
            numbers.at(place) = *number + 0.0;
        }
        Slider& slider = called(statement.name, rules_.sliders);
        slider.initial = numbers[0];
        slider.range = {numbers[1], numbers[2]};
        if (slider.range.low >= slider.range.high)
            throw Mistake(spanning(statement.values[1].text, statement.values[2].text),
                          "a slider runs from a lower number to a higher; for a constant, write " +
                              excerpt(statement.name) + " = " + exact(slider.initial),
                          Cause::BadValue);
        if (!slider.range.contains(slider.initial))
            throw Mistake(statement.values[0].text,
                          exact(slider.initial) + " is outside the slider's range, " +
                              throng::in_words(slider.range) + "; change one or the other",
                          Cause::BadValue);
        return world().input(FirstSliderInput + (&slider - rules_.sliders.data()));
    }

    Value give_columns(const Statement& statement, Type type) {
        State& state = called(statement.name, rules_.states);
        rules_.starting_order.push_back(&state - rules_.states.data());
        state.is_vector = type == Type::Vector;
        if (state.name != "position")
            state.column = std::exchange(rules_.columns, rules_.columns + state.components());
        return now_of(state);
    }

    Value now_of(const State& state) const {
        return state.is_vector ? Value(world().state_vector(state.column))
                               : world().leaf(Op::State, state.column);
    }

    /// The first lines are the statements, in their places.
    void list_lines() {
        for (std::size_t place = 0; place < statements_.size(); ++place) {
            const Statement& statement = statements_[place];
            const bool is_declaration =
                statement.kind == Kind::State || statement.kind == Kind::Slider;
            const bool is_named = std::ranges::any_of(names_.order(), [&](std::size_t other) {
                return std::ranges::count(names_.used_by(other), place) > 0;
            });
            // The inspector is spared what it does not show, which may be slow.
            const bool is_hidden =
                statement.draws() ||
                ((statement.kind == Kind::Measure || statement.kind == Kind::Theory) && !is_named);
            draft_.shown.push_back(is_hidden ? world().constant(0) : workings_.meanings[place]);
            rules_.lines.push_back(
                {.kind = statement.kind,
                 .label = is_declaration ? std::string(statement.name) : label_of(statement),
                 .number = line_of(statement.text, text_),
                 .text = on_one_line(statement.text),
                 .type = type_of(draft_.shown.back()),
                 .uses = names_.used_by(place)});
        }
    }

    void lay_out_states() {
        for (std::size_t column = 0; column < rules_.columns; ++column)
            draft_.columns.push_back({world().leaf(Op::State, column)});
        for (State& state : rules_.states) {
            const auto place = names_.find(state.name);
            state.declared = place.value_or(rules_.lines.size());
            if (place) {
                draft_.starts.push_back(values_[*place]);
                continue;
            }
            Dice dice(world(), "state position");
            const auto up_to = [&](Number side) {
                return dice.between(world().constant(0), side, world().constant(-1));
            };
            draft_.starts.emplace_back(Vector{up_to(world().arena().x), up_to(world().arena().y)});
            draft_.shown.emplace_back(world().position());
            rules_.lines.push_back(
                {.kind = Kind::State, .label = state.name, .type = Type::Vector});
        }
    }

    void take_effect(std::size_t place) {
        const Statement& statement = statements_[place];
        const Kind kind = statement.kind;
        if (statement.changes_state()) change_state(place);
        if (kind == Kind::Measure) add_measure(place);

        // `colour = E` is as good as `colour E`.
        const Type type = type_of(values_[place]);
        const std::string defined =
            kind == Kind::Definition && type != Type::Set ? canonical(statement.name) : "";
        const Draft::Drawn drawn{values_[place], &statement.values.front()};
        if (kind == Kind::Colour || (defined == "colour" && !draft_.colour)) draft_.colour = drawn;
        if (kind == Kind::Heading ||
            (defined == "heading" && type != Type::Truth && !draft_.heading))
            draft_.heading = drawn;
    }

    void change_state(std::size_t place) {
        const Statement& statement = statements_[place];
        State& state = called(statement.name, rules_.states);
        state.changes.push_back(place);
        const bool is_noise = statement.kind == Kind::Noise;
        const Type own = state.is_vector ? Type::Vector : Type::Number;
        Checker::require(statement.values.front(), type_of(values_[place]),
                         {own, is_noise ? Type::Number : own},
                         "to suit its state, " + label_of(statement));

        const std::vector<NodeId> nodes = nodes_of(values_[place]);
        Dice dice(world(), "normal for " + state.name);
        for (std::size_t axis = 0; axis < state.components(); ++axis) {
            const Number value{&rules_.graph, nodes[axis % nodes.size()]};
            Evolving& column = draft_.columns[state.column + axis];
            if (is_noise) {
                column.noise = value * dice.normal(world().constant(-1));
            } else {
                (statement.kind == Kind::Next ? column.next : column.rate) = value;
            }
        }
    }

    /// Finds the named whole numbers among which a value chooses, such as `infected = 1`.
    void name_categories(const Expression& value, bool follows_names) {
        if (value.kind == Expression::Kind::If) {
            for (const Expression& side : std::span(value.parts).subspan(1))
                name_categories(side, follows_names);
        }
        const auto place =
            value.kind == Expression::Kind::Name ? names_.find(value.word) : std::nullopt;
        const auto* const number =
            place ? std::get_if<Number>(&workings_.meanings[*place]) : nullptr;
        if (number == nullptr) return;
        if (const auto constant = number->constant()) {
            if (*constant == std::floor(*constant) && std::abs(*constant) < 1000)
                rules_.look.categories.try_emplace(static_cast<int>(*constant), value.word);
            return;
        }
        for (const Statement& statement : statements_) {
            if (follows_names && statement.name == value.word && statement.kind != Kind::Measure)
                name_categories(statement.values.front(), false);
        }
    }

    void add_measure(std::size_t place) {
        const auto add = [this](std::size_t from, const std::string& name) {
            const Statement& statement = statements_[from];
            if (std::ranges::count(rules_.measures, name, &Measure::name) > 0)
                throw Mistake(statement.name,
                              "a theory and a measure would both be called " + in_quotes(name) +
                                  "; rename the measure",
                              Cause::Conflict);
            rules_.measures.push_back({name, on_one_line(statement.values.front().text),
                                       std::get<Number>(values_[from]).id,
                                       statement.kind == Kind::Theory});
        };
        const std::string name(statements_[place].name);
        add(place, name);
        for (std::size_t other = 0; other < statements_.size(); ++other) {
            if (statements_[other].kind == Kind::Theory && statements_[other].name == name)
                add(other, "predicted_" + name);
        }
    }

    std::string_view text_;
    std::vector<Statement> statements_;
    NameTable names_;
    Rules& rules_;
    Workings workings_;
    /// By statement: what is on the right of it.
    std::vector<Value> values_;
    Draft draft_;
};

}  // namespace

Rules compile(std::string_view text) {
    Rules rules;
    try {
        Compiler(text, rules).compile();
    } catch (const Mistake& mistake) {
        throw mistake.in(text);
    }
    return rules;
}

}  // namespace throng::rules
