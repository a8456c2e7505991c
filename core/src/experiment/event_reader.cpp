#include "experiment/event_reader.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"

#include <algorithm>
#include <array>

namespace throng {
namespace {

enum Key : std::uint8_t { StepKey, SetKey, ActionKey, PointerKey, PointerMovesKey };
constexpr std::array<std::string_view, 5> keys{"step", "set", "action", "pointer", "pointer_moves"};

class EventReader {
public:
    explicit EventReader(const Model& model)
        : model_(model), parameters_(keys_of(model.parameters)), actions_(keys_of(model.actions)) {}

    void read(const Field& table) {
        const Section section(table, keys);
        step_ = section.require("step").whole_number(0, limits::steps);
        if (section.entries().size() == 1) {
            throw InputError(table.place() + "this event does nothing; give it " +
                             either(std::span(keys).subspan(1)));
        }
        for (const auto& [key, field] : section.entries()) {
            if (key == SetKey) read_settings(field);
            if (key == ActionKey) events_.push_back({step_, Act{field.one_of(actions_, "action")}});
            if (key == PointerKey) read_pointer(field);
            if (key == PointerMovesKey) read_pointer_moves(field);
        }
    }

    std::vector<Event> finish() {
        std::ranges::stable_sort(events_, {}, &Event::step);
        return std::move(events_);
    }

private:
    void read_settings(const Field& table) {
        const Section section(table, parameters_);
        for (const auto& [id, field] : section.entries()) {
            const Setting& parameter = model_.parameters[id];
            if (parameter.effect != Effect::Live) {
                field.fail("this cannot change during a run; set it under [parameters]");
            }
            events_.push_back({step_, SetParameter{id, field.value_of(parameter)}});
        }
    }

    void read_pointer(const Field& field) {
        const bool leaves = field.node().is_boolean() && field.node().value<bool>() == false;
        events_.push_back(
            {step_, leaves ? MovePointer{} : MovePointer{field.point(limits::coordinate)}});
    }

    void read_pointer_moves(const Field& field) {
        const std::vector<Field> numbers = field.items();
        if (numbers.size() % 3 != 0)
            field.fail("must be numbers in threes: steps after `step`, x and y");
        constexpr Range anywhere{-limits::coordinate, limits::coordinate};
        for (std::size_t at = 0; at < numbers.size(); at += 3) {
            const Step later = numbers[at].whole_number(0, limits::steps - step_);
            const Vec2 position{numbers[at + 1].number(anywhere), numbers[at + 2].number(anywhere)};
            events_.push_back({step_ + later, MovePointer{position}});
        }
    }

    const Model& model_;
    Names parameters_;
    Names actions_;
    Step step_ = 0;
    std::vector<Event> events_;
};

}  // namespace

std::vector<Event> read_events(const Field& list, const Model& model) {
    EventReader reader(model);
    for (const Field& table : list.tables()) reader.read(table);
    return reader.finish();
}

}  // namespace throng
