#include "cli/catalogue.hpp"

#include "cli/columns.hpp"
#include "format/field_text.hpp"
#include "format/presets.hpp"
#include "model/chart_catalogue.hpp"
#include "model/setting_json.hpp"
#include "text/spelling.hpp"

#include <array>

namespace throng::app {
namespace {

Json as_json(const Setting& setting) {
    constexpr std::array kinds{"number", "whole_number", "switch", "choice"};
    Json json{{"key", setting.key},
              {"label", setting.label},
              {"unit", setting.unit},
              {"group", setting.group},
              {"kind", kinds.at(static_cast<std::size_t>(setting.kind))},
              {"default", value_as_json(setting, setting.initial)}};
    if (setting.kind == Kind::Choice) {
        json["choices"] = keys_of(setting.options);
    } else if (setting.kind != Kind::Switch) {
        json["min"] = value_as_json(setting, setting.limits.low);
        json["max"] = value_as_json(setting, setting.limits.high);
        json["slider"] = {value_as_json(setting, setting.slider.low),
                          value_as_json(setting, setting.slider.high)};
    }
    json["live"] = acts_live(setting);
    json["basic"] = setting.level == Level::Basic;
    json["help"] = setting.help;
    return json;
}

template <class Declaration>
Json as_json(const Declaration& declared) {
    Json json{{"key", declared.key}};
    if constexpr (requires { declared.label; }) json["label"] = declared.label;
    if constexpr (requires { declared.unit; }) json["unit"] = declared.unit;
    json["help"] = declared.help;
    return json;
}

template <class Declaration>
Json all_as_json(const std::vector<Declaration>& declarations) {
    Json list = Json::array();
    for (const Declaration& declared : declarations) list.push_back(as_json(declared));
    return list;
}

Json fields_as_json(const std::vector<FieldSpec>& fields) {
    Json list = all_as_json(fields);
    for (std::size_t index = 0; index < fields.size(); ++index) {
        for (const PartKind& kind : fields[index].part_kinds) {
            Json entry = as_json(kind);
            entry["keys"] = all_as_json(kind.fields);
            list[index]["kinds"].push_back(std::move(entry));
        }
    }
    return list;
}

std::string headline(const Setting& setting) {
    return " = " + spell(setting, setting.initial) +
           (setting.unit.empty() ? "" : " " + setting.unit) + "  (" + allowed_values(setting) +
           (acts_live(setting) ? ")" : "; restarts the run)");
}

std::string headline(const Column& column) {
    return column.unit.empty() ? "" : "  (" + column.unit + ')';
}

std::string headline(const Metric& metric) {
    return metric.unit.empty() ? "" : "  (" + metric.unit + ')';
}

std::string headline(const FieldSpec& field) {
    if (!field.initial || field.kind == FieldKind::Parts) return {};
    return FieldWriter().assignment(field, *field.initial).substr(field.key.size());
}

template <class Declaration>
std::string section(const std::string& title, const std::vector<Declaration>& declarations) {
    if (declarations.empty()) return {};
    std::string text = '\n' + title + '\n';
    for (const Declaration& declared : declarations) {
        text += "  " + declared.key;
        if constexpr (requires { headline(declared); }) text += headline(declared);
        text += "\n      " + declared.help + '\n';
    }
    return text;
}

std::string parts_as_text(const Model& model) {
    std::string text;
    for (const FieldSpec& field : model.agent_fields) {
        for (const PartKind& kind : field.part_kinds) {
            text +=
                section("In " + field.key + ", kind = " + in_quotes(kind.key) + ". " + kind.help,
                        kind.fields);
        }
    }
    return text;
}

}  // namespace

std::string presets_as_text() {
    std::vector<TextRow> rows;
    for (const Preset& preset : all_presets()) {
        const ExperimentFile experiment = preset.load();
        rows.push_back({std::string(preset.name), experiment.model().key, experiment.title});
    }
    return in_columns(rows);
}

std::string presets_as_json() {
    Json list = Json::array();
    for (const Preset& preset : all_presets()) {
        const ExperimentFile experiment = preset.load();
        list.push_back({{"name", preset.name},
                        {"model", experiment.model().key},
                        {"title", experiment.title}});
    }
    return list.dump(2) + '\n';
}

std::string model_as_text(const Model& model) {
    return model.key + ", revision " + std::to_string(model.revision) + '\n' +
           section("Parameters, and what raising each does", model.parameters) +
           section("Metrics", model.metrics) + section("Actions", model.actions) +
           section("Diagnoses", model.ailments) +
           section("Columns of --state, after id, x and y", model.columns) +
           section("Keys of [[agents]]", model.agent_fields) + parts_as_text(model) +
           section("View settings", model.view_settings);
}

std::string model_as_json(const Model& model) {
    const Json json{{"model", model.key},
                    {"title", model.title},
                    {"revision", model.revision},
                    {"parameters", all_as_json(model.parameters)},
                    {"metrics", all_as_json(model.metrics)},
                    {"charts", all_as_json(all_charts(model))},
                    {"actions", all_as_json(model.actions)},
                    {"diagnoses", all_as_json(model.ailments)},
                    {"columns", all_as_json(model.columns)},
                    {"agents", fields_as_json(model.agent_fields)},
                    {"view", all_as_json(model.view_settings)}};
    return json.dump(2) + '\n';
}

}  // namespace throng::app
