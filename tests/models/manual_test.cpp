// The manual's tables of parameters and metrics are made from the declarations. To bring them up
// to date, run this test with THRONG_UPDATE_MANUAL=1.

#include "experiment/field_text.hpp"
#include "io/read_file.hpp"
#include "support/support.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

namespace throng {
namespace {

std::string row(std::initializer_list<std::string_view> cells) {
    std::string text = "|";
    for (const std::string_view cell : cells) ((text += ' ') += cell) += " |";
    return text + '\n';
}

std::string code(std::string_view text) {
    return '`' + std::string(text) + '`';
}

std::string table_of(const std::vector<Setting>& settings) {
    std::string text = row({"Key", "In the window", "Default", "Unit", "Allowed", "Raising it"}) +
                       "|---|---|---|---|---|---|\n";
    for (const Setting& setting : settings) {
        text += row({code(setting.key), setting.label, spell(setting, setting.initial),
                     setting.unit, allowed_values(setting),
                     std::string(setting.help) + (acts_live(setting) ? "" : " Restarts the run.")});
    }
    return text;
}

std::string table_of(const std::vector<Metric>& metrics) {
    std::string text = row({"Key", "Meaning"}) + "|---|---|\n";
    for (const Metric& metric : metrics) {
        std::string help(metric.help);
        for (std::size_t value = 0; value < metric.categories.size(); ++value)
            (help += ' ' + std::to_string(value) + ": ").append(metric.categories[value]) += '.';
        text += row({code(metric.key), help});
    }
    return text;
}

template <class Declaration>
std::string table_of(const std::vector<Declaration>& declarations) {
    std::string text = row({"Key", "Meaning"}) + "|---|---|\n";
    for (const Declaration& declared : declarations)
        text += row({code(declared.key), declared.help});
    return text;
}

template <class Declaration>
std::string section(const std::string& title, const std::vector<Declaration>& declarations) {
    return declarations.empty() ? "" : "\n## " + title + "\n\n" + table_of(declarations);
}

std::string kinds_table(const std::vector<PartKind>& kinds) {
    std::string text = row({"Kind", "Key", "Default", "Meaning"}) + "|---|---|---|---|\n";
    for (const PartKind& kind : kinds) {
        text += row({code(kind.key), "", "", kind.help});
        for (const FieldSpec& field : kind.fields) {
            const std::string initial =
                field.initial
                    ? FieldWriter().assignment(field, *field.initial).substr(field.key.size() + 3)
                    : "";
            text += row({"", code(field.key), field.required ? "required" : initial, field.help});
        }
    }
    return text;
}

std::string part_sections(const Model& model) {
    std::string text;
    for (const FieldSpec& field : model.agent_fields) {
        if (field.part_kinds != nullptr)
            text += "\n## Keys of " + code(field.key) + "\n\n" + kinds_table(*field.part_kinds);
    }
    return text;
}

TEST(Manual, EachModelsPageEndsWithItsDeclarations) {
    const std::string marker =
        "<!-- The rest of this page is made from the model's declarations. -->\n";
    for (const Model* model : all_models()) {
        const auto path = test::source_path("docs/" + std::string(model->key) + ".md");
        const std::string page = read_file(path);
        ASSERT_NE(page.find(marker), std::string::npos) << path;
        const std::string expected =
            page.substr(0, page.find(marker)) + marker + section("Parameters", model->parameters) +
            section("Metrics", model->metrics) +
            section("Further charts",
                    std::vector(model->charts.begin() + std::ssize(model->metrics),
                                model->charts.end())) +
            section("Actions", model->actions) + section("Diagnoses", model->ailments) +
            section("Listed agents", model->agent_fields) + part_sections(*model) +
            section("Columns", model->columns) + section("View settings", model->view_settings);
        if (std::getenv("THRONG_UPDATE_MANUAL") != nullptr) test::write_file(path, expected);
        EXPECT_EQ(read_file(path), expected);
    }
}

}  // namespace
}  // namespace throng
