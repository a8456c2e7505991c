#include "format/writer.hpp"

#include "base/input_error.hpp"
#include "base/overloaded.hpp"
#include "experiment/script_validator.hpp"
#include "format/comments.hpp"
#include "format/field_text.hpp"
#include "format/lesson_writer.hpp"
#include "format/reader.hpp"
#include "format/scene_text.hpp"
#include "format/tracks_table.hpp"
#include "format/vocabulary.hpp"
#include "model/chart_catalogue.hpp"
#include "model/common_settings.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>

// Written by hand because toml++ sorts keys, and writes 0.8 as 0.80000000000000004.

namespace throng {
namespace {

template <class Declarations>
std::string keys_in_brackets(std::span<const std::size_t> chosen, const Declarations& declared) {
    std::string text;
    for (const std::size_t id : chosen) append_item(text, as_string(declared[id].key));
    return '[' + text + ']';
}

bool says_what_is_showing(const ExperimentFile& experiment) {
    return experiment.lesson.showing != presumed_showing(experiment.lesson, experiment.model());
}

bool needs_format_2(std::span<const Setting> declared, const Values& values) {
    for (SettingId id = 0; id < values.size(); ++id) {
        const Setting& setting = declared[id];
        if (setting.since_format > 1 && values[id] != setting.initial) return true;
        if (!setting.options.empty() &&
            setting.options.at(static_cast<std::size_t>(values[id])).since_format > 1)
            return true;
    }
    return false;
}

bool needs_format_2(const Model& model, const View& view) {
    return view.underlay || needs_format_2(model.view_settings, view.settings) ||
           std::ranges::any_of(view.charts, [&](ChartId chart) {
               return chart >= model.charts.size() || model.charts[chart].since_format > 1;
           });
}

bool needs_format_2(const Model& model, const Sweep& sweep) {
    const auto is_new = [&](const SweepAxis& axis) {
        Values values = initial_values(model.parameters);
        return axis.follows || model.parameters[axis.parameter].since_format > 1 ||
               std::ranges::any_of(axis.values, [&](double value) {
                   values[axis.parameter] = value;
                   return needs_format_2(model.parameters, values);
               });
    };
    return sweep.steps || sweep.has_statistics || sweep.until_settled || sweep.as_curves ||
           sweep.continuation != Sweep::Continuation::None ||
           (sweep.metric < model.metrics.size() && model.metrics[sweep.metric].since_format > 1) ||
           std::ranges::any_of(sweep.axes, is_new);
}

bool needs_format_2(const Script& script) {
    const Model& model = script.model();
    const Start& start = script.start;
    const auto is_new_field = [&](std::size_t field) {
        return model.agent_fields[field].since_format > 1;
    };
    const auto is_new_event = [&](const Event& event) {
        if (const auto* const set = std::get_if<SetParameter>(&event.change))
            return model.parameters[set->parameter].since_format > 1;
        if (const auto* const edit = std::get_if<ChangeAgent>(&event.change))
            return is_new_field(edit->field);
        const auto* const edit = std::get_if<EditScene>(&event.change);
        return edit != nullptr && !edit->feature.is_plain();
    };
    for (std::size_t field = 0; start.agents && field < model.agent_fields.size(); ++field) {
        const auto has_it = [&](const ListedAgent& agent) { return agent[field] != FieldValue(); };
        if (is_new_field(field) && std::ranges::any_of(*start.agents, has_it)) return true;
    }
    return model.since_format > 1 || needs_format_2(model.parameters, start.parameters) ||
           (start.scene && !std::ranges::all_of(start.scene->features(), &Feature::is_plain)) ||
           std::ranges::any_of(script.events, is_new_event);
}

bool needs_format_2(const ExperimentFile& experiment) {
    const auto page_needs_it = [](const Page& page) {
        return page.work || page.expected || !page.answer.empty() ||
               (page.experiment && needs_format_2(*page.experiment));
    };
    const auto variant_needs_it = [&](const Variant& variant) {
        return needs_format_2(variant.script) ||
               !same_value(variant.script.start.scene, experiment.script.start.scene);
    };
    const Lesson& lesson = experiment.lesson;
    return needs_format_2(experiment.script) ||
           std::ranges::any_of(experiment.variants, variant_needs_it) ||
           (experiment.sweep && needs_format_2(experiment.model(), *experiment.sweep)) ||
           experiment.model().source || experiment.draft || experiment.results || lesson.work ||
           lesson.pictures || lesson.personal.has_any() || lesson.revealed ||
           lesson.feedback != Feedback() || says_what_is_showing(experiment) ||
           !has_one_model(experiment.comparison()) ||
           needs_format_2(experiment.model(), experiment.view) ||
           std::ranges::any_of(lesson.pages, page_needs_it);
}

std::string assignment(const Setting& parameter, double value) {
    return parameter.key + " = " + as_value(parameter, value);
}

std::string inner_experiment(const ExperimentFile& experiment, const std::string& table,
                             Theory theory);

class Writer {
public:
    /// `parent` is empty for the top of a file.
    Writer(const Model& model, std::string parent, Theory theory)
        : model_(model), parent_(std::move(parent)), theory_(theory) {}

    std::string write(const ExperimentFile& experiment) {
        const Start& start = experiment.script.start;
        // The oldest that will do, so that it opens in an earlier release whenever it can.
        if (parent_.empty()) line("format", needs_format_2(experiment) ? "2" : "1");
        name(model_);
        if (!experiment.title.empty()) line("title", as_string(experiment.title));
        if (!experiment.label.empty()) line("label", as_string(experiment.label));
        line("seed", std::to_string(start.seed));
        if (experiment.lesson.hide_answers) line("hide_answers", "true");
        if (experiment.lesson.revealed) line("revealed", "true");
        if (experiment.lesson.page > 0) line("page", std::to_string(experiment.lesson.page));
        if (says_what_is_showing(experiment))
            line("showing", std::to_string(experiment.lesson.showing));
        text_ += prose("notes", experiment.notes);
        if (const auto& draft = experiment.draft) {
            line("draft", in_lines(draft->text));
            if (draft->run > 0) line("draft_for", as_string(run_letters.at(draft->run)));
        }
        if (start.agents && start.agents->empty()) line("agents", "[]");

        text_ += homework_as_toml(experiment.lesson);
        heading("[parameters]");
        settings(model_.parameters, start.parameters);
        view(experiment.view);
        for (const Variant& each : experiment.variants) variant(each, start);
        if (experiment.sweep) sweep(*experiment.sweep);
        if (start.scene) text_ += '\n' + scene_as_toml(*start.scene, parent_);
        if (start.network) network(*start.network);
        if (start.agents) agents(start, "[[agents]]");
        const Comparison comparison = experiment.comparison();
        const std::vector<SharedEvent> all = shared_events(comparison);
        for (std::span<const SharedEvent> rest = all; !rest.empty();) {
            rest = rest.subspan(
                events(rest, comparison[rest.front().only.value_or(0)].script.model()));
        }
        if (experiment.saved) saved(*experiment.saved);
        tracks(model_, "[tracks]");
        if (experiment.results) results(*experiment.results);
        if (experiment.lesson.work)
            text_ += inner_experiment(*experiment.lesson.work, "work", theory_);
        return std::move(text_);
    }

private:
    void heading(std::string name) {
        text_ += '\n' + name.insert(name.rfind('[') + 1, parent_) + '\n';
    }
    void line(std::string_view key, const std::string& value) {
        (text_ += key) += " = " + value + '\n';
    }

    void name(const Model& model) {
        line("model", as_string(model.key));
        if (const auto& source = model.source) line(source->language->key, in_lines(source->text));
    }

    void settings(std::span<const Setting> declared, const Values& values) {
        for (SettingId id = 0; id < declared.size(); ++id) {
            // Or no file would open in an earlier release.
            if (declared[id].since_format <= model_.since_format ||
                values[id] != declared[id].initial)
                line(declared[id].key, as_value(declared[id], values[id]));
        }
    }

    void view(const View& view) {
        heading("[view]");
        settings(model_.view_settings, view.settings);
        std::string charts;
        for (const ChartId id : view.charts)
            append_item(charts, as_string(chart_of(model_, id).key));
        line("charts", '[' + charts + ']');
        line("camera", as_string(camera_modes.at(static_cast<std::size_t>(view.camera.mode))));
        if (view.camera.centre) line("centre", as_point(*view.camera.centre));
        line("zoom", exact(view.camera.zoom));
        if (view.speed != 1) line("speed", exact(view.speed));
        if (view.selected) line("select", std::to_string(*view.selected));
        if (!view.pinned.empty()) line("pinned", keys_in_brackets(view.pinned, model_.parameters));
        if (!view.muted.empty()) line("mute", keys_in_brackets(view.muted, model_.ailments));
        if (!view.underlay) return;
        heading("[view.underlay]");
        line("corner", as_point(view.underlay->corner));
        line("width", exact(view.underlay->width));
        text_ += picture_as_toml("picture", *view.underlay->picture);
    }

    void variant(const Variant& variant, const Start& first) {
        heading("[[variants]]");
        if (!variant.label.empty()) line("label", as_string(variant.label));
        const Start& own = variant.script.start;
        const bool is_of_another = *own.model != model_;
        if (is_of_another) name(*own.model);
        // Another model's defaults are written too, as the first's are, in case they change.
        std::string changes;
        for (SettingId id = 0; id < own.parameters.size(); ++id) {
            const Setting& parameter = own.model->parameters[id];
            const bool is_implied = is_of_another ? parameter.key == time_step_key
                                                  : own.parameters[id] == first.parameters[id];
            if (!is_implied) append_item(changes, assignment(parameter, own.parameters[id]));
        }
        if (!changes.empty()) line("set", "{ " + changes + " }");
        if (is_of_another && own.agents && own.agents->empty()) line("agents", "[]");
        if (own.scene && !same_value(own.scene, first.scene))
            text_ += '\n' + scene_as_toml(*own.scene, parent_ + "variants.");
        if (is_of_another && own.agents) agents(own, "[[variants.agents]]");
        if (is_of_another) tracks(*own.model, "[variants.tracks]");
    }

    void sweep(const Sweep& sweep) {
        heading("[sweep]");
        for (const SweepAxis& axis : sweep.axes)
            line("vary." + model_.parameters[axis.parameter].key,
                 as_string(spell_axis(model_, axis)));
        std::string groups;
        for (const std::size_t dimension : sweep.dimensions()) {
            std::vector<SettingId> together;
            for (const SweepAxis& axis : sweep.together_with(dimension))
                together.push_back(axis.parameter);
            if (together.size() > 1)
                append_item(groups, keys_in_brackets(together, model_.parameters));
        }
        if (!groups.empty()) line("together", '[' + groups + ']');
        line("repeats", std::to_string(sweep.repeats));
        if (sweep.steps) {
            line("steps", std::to_string(*sweep.steps));
        } else {
            line("seconds", exact(sweep.seconds));
        }
        line("average_last", exact(sweep.average_last));
        if (sweep.has_statistics) line("statistics", "true");
        if (sweep.until_settled) line("until_settled", exact(*sweep.until_settled));
        if (sweep.continuation != Sweep::Continuation::None)
            line("continue",
                 as_string(Sweep::continuations.at(static_cast<std::size_t>(sweep.continuation))));
        line("metric", as_string(metrics_of(model_, sweep)[sweep.metric].key));
        if (sweep.as_curves) line("curves", "true");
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

    void tracks(const Model& model, const char* table) {
        if (!model.tracks) return;
        heading(table);
        text_ += tracks_as_toml(*model.tracks);
    }

    void network(const Network& network) {
        heading("[network]");
        if (!network.labels.empty()) list("labels", network.labels, as_string);
        list("edges", network.edges, [](const Edge& edge) {
            return '[' + std::to_string(edge.from) + ", " + std::to_string(edge.to) +
                   (edge.weight == 1 ? "" : ", " + exact(edge.weight)) + ']';
        });
    }

    void agents(const Start& start, const char* table) {
        const ScriptValidator validator(start);
        std::vector<std::string> names(validator.size());
        for (AgentId id = 0; id < names.size(); ++id)
            names[id] = validator.name_of(id).value_or("");
        const FieldWriter writer(std::move(names));
        for (const ListedAgent& agent : *start.agents) {
            heading(table);
            text_ += writer.assignments(start.model->agent_fields, agent, "\n") + '\n';
        }
    }

    /// Writes one entry from the front of `rest`, and returns how many events it holds.
    std::size_t events(std::span<const SharedEvent> rest, const Model& model) {
        heading("[[events]]");
        line("step", std::to_string(rest.front().event->step));
        if (const auto only = rest.front().only) line("run", as_string(run_letters.at(*only)));
        if (const std::size_t moves = pointer_moves(rest); moves > 0) return moves;
        std::visit(
            Overloaded{
                [&](const SetParameter& set) {
                    line("set",
                         "{ " + assignment(model.parameters[set.parameter], set.value) + " }");
                },
                [&](const Act& act) { line("action", as_string(model.actions[act.action].key)); },
                [&](const MovePointer& /*leaves*/) { line("pointer", "false"); },
                [&](const AddAgent& add) {
                    line("add",
                         "{ " + FieldWriter().assignments(model.agent_fields, add.fields, ", ") +
                             " }");
                },
                [&](const ChangeAgent& edit) {
                    line("change",
                         "{ id = " + std::to_string(edit.agent) + ", " +
                             FieldWriter().assignment(model.agent_fields[edit.field], edit.value) +
                             " }");
                },
                [&](const RemoveAgent& remove) { line("remove", std::to_string(remove.agent)); },
                [&](const EditScene& edit) { text_ += scene_edit_as_toml(edit); }},
            rest.front().event->change);
        return 1;
    }

    std::size_t pointer_moves(std::span<const SharedEvent> rest) {
        constexpr std::size_t moves_on_a_line = 4;
        std::string packed;
        std::size_t count = 0;
        for (const auto& [event, only] : rest) {
            const auto* const move = std::get_if<MovePointer>(&event->change);
            if (move == nullptr || !move->position || only != rest.front().only) break;
            packed += count++ % moves_on_a_line == 0 ? "\n  " : "  ";
            packed += std::to_string(event->step - rest.front().event->step) + ", " +
                      exact(move->position->x) + ", " + exact(move->position->y) + ',';
        }
        if (count > 0) line("pointer_moves", '[' + packed + "\n]");
        return count;
    }

    void saved(const Saved& saved) {
        heading("[saved]");
        line("step", std::to_string(saved.step));
        if (saved.state_hash) line("state_hash", as_string(hexadecimal(*saved.state_hash)));
        if (!saved.variant_hashes.empty())
            list("variant_hashes", saved.variant_hashes,
                 [](std::uint64_t hash) { return as_string(hexadecimal(hash)); });
        line("revision", std::to_string(saved.revision));
        if (!saved.variant_revisions.empty())
            list("variant_revisions", saved.variant_revisions,
                 [](int revision) { return std::to_string(revision); });
    }

    void results(const Results& results) {
        const std::vector<Metric> metrics =
            metrics_of(model_, results.swept->sweep.value_or(Sweep()));
        std::vector<MetricId> columns;
        for (MetricId metric = 0; metric < metrics.size(); ++metric) {
            if (theory_ == Theory::Shown || !metrics[metric].is_theory) columns.push_back(metric);
        }
        heading("[results]");
        line("revision", std::to_string(results.revision));
        line("metrics", keys_in_brackets(columns, metrics));
        text_ += "rows = [\n";
        for (const auto& [run, outcome] : results.rows) {
            text_ += "  [" + std::to_string(run);
            for (const MetricId metric : columns) {
                const std::optional<double> reading = outcome.readings[metric];
                (text_ += ", ") += reading ? exact(*reading) : "nan";
            }
            (text_ += ", ") += std::to_string(outcome.steps);
            if (const auto& drifting = outcome.drifting)
                (text_ += ", ") += keys_in_brackets(*drifting, metrics);
            text_ += "],\n";
        }
        text_ += "]\n" + inner_experiment(*results.swept, parent_ + "results.experiment", theory_);
    }

    const Model& model_;
    std::string parent_;
    Theory theory_;
    std::string text_;
};

std::string inner_experiment(const ExperimentFile& experiment, const std::string& table,
                             Theory theory) {
    return "\n[" + table + "]\n" +
           Writer(experiment.model(), table + '.', theory).write(experiment);
}

std::string page_as_toml(const Page& page, Theory theory) {
    std::string text = "\n[[pages]]\n" + page_keys_as_toml(page);
    if (!page.experiment) return text;
    text += inner_experiment(*page.experiment, "pages.experiment", theory);
    return page.work ? text + inner_experiment(*page.work, "pages.work", theory) : text;
}

}  // namespace

std::string to_toml(const ExperimentFile& experiment) {
    std::string text = Writer(experiment.model(), {}, experiment.theory()).write(experiment);
    for (const Page& page : experiment.lesson.pages)
        text += page_as_toml(page, experiment.theory());
    if (experiment.lesson.pictures) text += pictures_as_toml(*experiment.lesson.pictures);
    return with_comments(text, experiment.comments, experiment.lesson);
}

std::string checked_toml(const ExperimentFile& experiment) {
    try {
        std::string text = to_toml(experiment);
        parse_experiment(text, "the experiment");
        return text;
    } catch (const InputError& error) {
        throw std::runtime_error(
            std::string("nothing was saved, because it would not open again: ") + error.what());
    }
}

void write_experiment(const ExperimentFile& experiment, OutputFile& file) {
    file.write(checked_toml(experiment));
    file.commit();
}

}  // namespace throng
