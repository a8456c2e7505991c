#include "experiment/writer.hpp"

#include "base/input_error.hpp"
#include "base/overloaded.hpp"
#include "experiment/field_text.hpp"
#include "experiment/reader.hpp"
#include "experiment/roster.hpp"
#include "experiment/scene_text.hpp"
#include "experiment/vocabulary.hpp"
#include "text/numbers.hpp"

// Written by hand because toml++ sorts keys, and writes 0.8 as 0.80000000000000004.

namespace throng {
namespace {

std::string as_value(const Setting& setting, double value) {
    return setting.kind == Kind::Choice ? as_string(spell(setting, value)) : spell(setting, value);
}

class Writer {
public:
    explicit Writer(const Model& model) : model_(model) {}

    std::string write(const Experiment& experiment) {
        const Start& start = experiment.script.start;
        line("format", std::to_string(file_format));
        line("model", as_string(model_.key));
        if (!experiment.title.empty()) line("title", as_string(experiment.title));
        line("seed", std::to_string(start.seed));
        if (!experiment.notes.empty()) {
            line("notes", "\"\"\"\n" + escaped(experiment.notes, LineBreaks::Kept) + R"(""")");
        }
        if (start.agents && start.agents->empty()) line("agents", "[]");

        heading("[parameters]");
        settings(model_.parameters, start.parameters);
        view(experiment.view);
        if (start.scene) text_ += '\n' + scene_as_toml(*start.scene);
        if (start.network) network(*start.network);
        if (start.agents) agents(start);
        for (std::span<const Event> rest = experiment.script.events; !rest.empty();) {
            rest = rest.subspan(events(rest));
        }
        if (experiment.saved) saved(*experiment.saved);
        return std::move(text_);
    }

private:
    void heading(std::string_view name) { ((text_ += '\n') += name) += '\n'; }
    void line(std::string_view key, const std::string& value) {
        (text_ += key) += " = " + value + '\n';
    }

    void settings(std::span<const Setting> declared, const Values& values) {
        for (SettingId id = 0; id < declared.size(); ++id)
            line(declared[id].key, as_value(declared[id], values[id]));
    }

    void view(const View& view) {
        heading("[view]");
        settings(model_.view_settings, view.settings);
        std::string charts;
        for (const ChartId chart : view.charts) {
            charts += (charts.empty() ? "" : ", ") + as_string(model_.charts[chart].key);
        }
        line("charts", '[' + charts + ']');
        line("camera", as_string(camera_modes.at(static_cast<std::size_t>(view.camera.mode))));
        if (view.camera.centre) line("centre", as_point(*view.camera.centre));
        line("zoom", exact(view.camera.zoom));
    }

    /// A list in brackets, a few items to a line.
    template <class Items, class Spell>
    void list(std::string_view key, const Items& items, const Spell& spell_item) {
        constexpr std::size_t on_a_line = 6;
        std::string packed;
        for (std::size_t index = 0; index < items.size(); ++index)
            packed += (index % on_a_line == 0 ? "\n  " : " ") + spell_item(items[index]) + ',';
        line(key, '[' + packed + "\n]");
    }

    void network(const Network& network) {
        heading("[network]");
        if (!network.labels.empty()) list("labels", network.labels, as_string);
        list("edges", network.edges, [](const Edge& edge) {
            return '[' + std::to_string(edge.from) + ", " + std::to_string(edge.to) +
                   (edge.weight == 1 ? "" : ", " + exact(edge.weight)) + ']';
        });
    }

    void agents(const Start& start) {
        const Roster roster(start);
        std::vector<std::string> names(roster.size());
        for (AgentId id = 0; id < names.size(); ++id) names[id] = roster.name_of(id).value_or("");
        const FieldWriter writer(std::move(names));
        for (const ListedAgent& agent : *start.agents) {
            heading("[[agents]]");
            text_ += writer.assignments(model_.agent_fields, agent, "\n") + '\n';
        }
    }

    /// Writes one entry from the front of `rest`, and returns how many events it holds.
    std::size_t events(std::span<const Event> rest) {
        heading("[[events]]");
        line("step", std::to_string(rest.front().step));
        if (const std::size_t moves = pointer_moves(rest); moves > 0) return moves;
        std::visit(
            Overloaded{
                [&](const SetParameter& set) {
                    const Setting& parameter = model_.parameters[set.parameter];
                    line("set", "{ " + std::string(parameter.key) + " = " +
                                    as_value(parameter, set.value) + " }");
                },
                [&](const Act& act) { line("action", as_string(model_.actions[act.action].key)); },
                [&](const MovePointer& /*leaves*/) { line("pointer", "false"); },
                [&](const AddAgent& add) {
                    line("add",
                         "{ " + FieldWriter().assignments(model_.agent_fields, add.fields, ", ") +
                             " }");
                },
                [&](const ChangeAgent& edit) {
                    line("change",
                         "{ id = " + std::to_string(edit.agent) + ", " +
                             FieldWriter().assignment(model_.agent_fields[edit.field], edit.value) +
                             " }");
                },
                [&](const RemoveAgent& remove) { line("remove", std::to_string(remove.agent)); },
                [&](const EditScene& edit) { text_ += scene_edit_as_toml(edit); }},
            rest.front().change);
        return 1;
    }

    std::size_t pointer_moves(std::span<const Event> rest) {
        constexpr std::size_t moves_on_a_line = 4;
        std::string packed;
        std::size_t count = 0;
        for (const Event& event : rest) {
            const auto* const move = std::get_if<MovePointer>(&event.change);
            if (move == nullptr || !move->position) break;
            packed += count++ % moves_on_a_line == 0 ? "\n  " : "  ";
            packed += std::to_string(event.step - rest.front().step) + ", " +
                      exact(move->position->x) + ", " + exact(move->position->y) + ',';
        }
        if (count > 0) line("pointer_moves", '[' + packed + "\n]");
        return count;
    }

    void saved(const Saved& saved) {
        heading("[saved]");
        line("step", std::to_string(saved.step));
        if (saved.state_hash) line("state_hash", as_string(hexadecimal(*saved.state_hash)));
        line("revision", std::to_string(saved.revision));
    }

    const Model& model_;
    std::string text_;
};

}  // namespace

std::string to_toml(const Experiment& experiment) {
    return Writer(experiment.model()).write(experiment);
}

void write_experiment(const Experiment& experiment, OutputFile& file) {
    const std::string text = to_toml(experiment);
    try {
        parse_experiment(text, "the experiment");
    } catch (const InputError& error) {
        throw std::runtime_error(
            std::string("nothing was saved, because it would not open again: ") + error.what());
    }
    file.write(text);
    file.commit();
}

}  // namespace throng
