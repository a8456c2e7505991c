#include "format/event_reader.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "experiment/script_validator.hpp"
#include "format/agent_reader.hpp"
#include "format/scene_reader.hpp"
#include "format/vocabulary.hpp"

#include <algorithm>
#include <array>

namespace throng {
namespace {

enum Key : std::uint8_t {
    StepKey,
    RunKey,
    SetKey,
    ActionKey,
    PointerKey,
    PointerMovesKey,
    AddKey,
    ChangeKey,
    RemoveKey,
    DrawKey
};
constexpr std::array<std::string_view, 12> event_keys{
    "step", "run",    "set",    "action",       "pointer",      "pointer_moves",
    "add",  "change", "remove", scene_verbs[0], scene_verbs[1], scene_verbs[2]};

class EventReader {
public:
    EventReader(const Model& model, RunId run, std::size_t run_count)
        : model_(model),
          run_(run),
          letters_(std::span(run_letters).first(run_count)),
          parameters_(keys_of(model.parameters)),
          actions_(keys_of(model.actions)),
          fields_(keys_of(model.agent_fields)) {}

    void read(const Field& table) {
        const Section section(table, event_keys);
        step_ = section.require("step").whole_number(0, limits::steps);
        const auto only = section.find("run");
        if (only && only->one_of(letters_, "run") != run_) return;
        if (section.entries().size() == (only ? 2 : 1)) {
            throw InputError(
                Cause::Missing,
                "this event does nothing; give it " + either(std::span(event_keys).subspan(SetKey)),
                table.place());
        }
        for (const auto& [key, field] : section.entries()) {
            if ((key == AddKey || key == RemoveKey) && model_.list_agents == nullptr)
                field.fail("this model's agents cannot be added or removed during a run");
            switch (key) {
                case StepKey:
                case RunKey: break;
                case SetKey: read_settings(field); break;
                case ActionKey: add(field, Act{field.one_of(actions_, "action")}); break;
                case PointerKey:
                    add(field, field.is_false() ? MovePointer{}
                                                : MovePointer{field.point(limits::coordinate)});
                    break;
                case PointerMovesKey: read_pointer_moves(field); break;
                case AddKey:
                    add(field, AddAgent{read_agent(Section(field, fields_), model_)});
                    break;
                case ChangeKey: read_changes(field); break;
                case RemoveKey: add(field, RemoveAgent{id_in(field)}); break;
                default:
                    add(field, read_scene_edit(field, static_cast<EditScene::Verb>(key - DrawKey),
                                               model_));
            }
        }
    }

    std::vector<Event> finish(const Start& start) {
        std::ranges::stable_sort(read_, {}, [](const Read& read) { return read.event.step; });
        ScriptValidator validator(start);
        std::vector<Event> events;
        for (Read& read : read_) {
            try {
                validator.resolve(read.event.change);
                inherit_count(read, validator);
                validator.apply(read.event.change);
            } catch (const InputError& error) {
                throw error.in(read.source.place());
            }
            events.push_back(std::move(read.event));
        }
        if (const auto fault = first_faulty_event(start, events))
            throw fault->error.in(read_[fault->event].source.place());
        return events;
    }

private:
    struct Read {
        Event event;
        Field source;
    };

    static void inherit_count(Read& read, const ScriptValidator& validator) {
        auto* const edit = std::get_if<EditScene>(&read.event.change);
        if (edit == nullptr || edit->verb != EditScene::Verb::Draw ||
            edit->feature.id.kind != FeatureKind::Group || read.source.peek("count"))
            return;
        int& count = edit->feature.traffic.count;
        count = inherited_count(validator.start()).value_or(count);
    }

    static AgentId id_in(const Field& field) {
        return static_cast<AgentId>(field.whole_number(0, std::numeric_limits<AgentId>::max()));
    }
    void add(const Field& source, Change change, Step later = 0) {
        read_.push_back({{step_ + later, std::move(change)}, source});
    }

    void read_settings(const Field& table) {
        const Section section(table, parameters_);
        for (const auto& [id, field] : section.entries()) {
            const Setting& parameter = model_.parameters[id];
            if (!acts_live(parameter))
                field.fail("this cannot change during a run; set it under [parameters]");
            add(field, SetParameter{id, field.value_of(parameter)});
        }
    }

    void read_pointer_moves(const Field& field) {
        const std::vector<Field> numbers = field.items();
        if (numbers.size() % 3 != 0)
            field.fail("must be numbers in threes: steps after `step`, x and y");
        constexpr Range anywhere{-limits::coordinate, limits::coordinate};
        for (std::size_t at = 0; at < numbers.size(); at += 3) {
            const Step later = numbers[at].whole_number(0, limits::steps - step_);
            add(field,
                MovePointer{
                    Vec2{numbers[at + 1].number(anywhere), numbers[at + 2].number(anywhere)}},
                later);
        }
    }

    void read_changes(const Field& table) {
        Names known = fields_;
        known.emplace_back("id");
        const Section section(table, known);
        const AgentId id = id_in(section.require("id"));
        if (section.entries().size() == 1)
            table.fail("this changes nothing; give it " + either(fields_));
        for (const auto& [index, field] : section.entries()) {
            if (index < fields_.size())
                add(field, ChangeAgent{id, index, read_field(field, model_.agent_fields[index])});
        }
    }

    const Model& model_;
    RunId run_;
    std::span<const std::string_view> letters_;
    Names parameters_;
    Names actions_;
    Names fields_;
    Step step_ = 0;
    std::vector<Read> read_;
};

}  // namespace

std::vector<Event> read_events(const Field& list, const Start& start, RunId run,
                               std::size_t run_count) {
    EventReader reader(*start.model, run, run_count);
    for (const Field& table : list.tables()) reader.read(table);
    return reader.finish(start);
}

}  // namespace throng
