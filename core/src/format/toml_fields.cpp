#include "format/toml_fields.hpp"

#include "text/numbers.hpp"

#include <algorithm>

namespace throng {
namespace {

std::string scalar_text(const toml::node& node) {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* whole = node.as_integer()) return std::to_string(whole->get());
    if (const auto* real = node.as_floating_point()) return exact(real->get());
    if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
    return {};
}

std::string shown_briefly(const toml::node& node) {
    if (node.is_string()) return in_quotes(scalar_text(node));
    if (node.is_table()) return "{...}";
    if (node.is_array()) return "[...]";
    const std::string text = scalar_text(node);
    return text.empty() ? "a date or time" : text;
}

std::string shown(const toml::node& node) {
    const toml::array* const list = node.as_array();
    if (list == nullptr) return shown_briefly(node);
    constexpr std::size_t most_shown = 6;
    std::string text = "[";
    for (std::size_t index = 0; index < std::min(list->size(), most_shown); ++index) {
        text += (index > 0 ? ", " : "") + shown_briefly((*list)[index]);
    }
    return text + (list->size() > most_shown ? ", ...]" : "]");
}

}  // namespace

Place Field::place() const {
    return {
        .file = *source_, .line = std::max(1U, node_->source().begin.line), .key = canonical(key_)};
}

std::optional<Field> Field::peek(std::string_view wanted) const {
    for (const auto& [key, node] : *node_->as_table()) {
        if (canonical(key.str()) == wanted) return child(key.str(), node);
    }
    return std::nullopt;
}

void Field::fail(const std::string& problem, Cause cause) const {
    throw InputError(cause, excerpt(key_) + " = " + shown(*node_) + ": " + problem, place());
}

std::string Field::typed() const {
    if (!node_->is_string() && scalar_text(*node_).empty())
        fail("must be a number, or text in quotes");
    return scalar_text(*node_);
}

std::string Field::text() const {
    if (!node_->is_string() && !node_->is_integer()) fail("must be text in quotes");
    return scalar_text(*node_);
}

double Field::number(Range limits) const {
    return value_of({.limits = limits});
}

std::int64_t Field::whole_number(std::int64_t low, std::int64_t high) const {
    const auto number = parse_whole_number(scalar_text(*node_));
    if (!number || *number < low || *number > high) {
        fail("must be a whole number from " + grouped(low) + " to " + grouped(high) +
             comma_advice(scalar_text(*node_)));
    }
    return *number;
}

Vec2 Field::point(double limit) const {
    const toml::array* const list = node_->as_array();
    if (list == nullptr || list->size() != 2) {
        const bool may_be_split = list != nullptr && (list->size() == 3 || list->size() == 4);
        fail(std::string("must be two numbers, as in [100, 200]") +
             (may_be_split ? "; a decimal comma splits a number in two, so write 1.5, not 1,5"
                           : ""));
    }
    const Range limits{-limit, limit};
    return {child(key_, (*list)[0]).number(limits), child(key_, (*list)[1]).number(limits)};
}

std::size_t Field::one_of(std::span<const std::string_view> names, std::string_view noun) const {
    const auto found = find_name(scalar_text(*node_), names);
    if (!found)
        fail("there is no such " + std::string(noun) + suggestion(scalar_text(*node_), names),
             Cause::Unknown);
    return *found;
}

double Field::value_of(const Setting& setting) const {
    const auto value = parse_value(setting, scalar_text(*node_));
    if (!value) fail(refusal(setting, scalar_text(*node_)));
    return *value;
}

std::vector<Field> Field::items() const {
    const toml::array* const list = node_->as_array();
    if (list == nullptr) fail("must be a list in square brackets");
    std::vector<Field> fields;
    fields.reserve(list->size());
    for (const toml::node& item : *list) fields.push_back(child(key_, item));
    return fields;
}

std::vector<Field> Field::one_or_more() const {
    return node_->is_array() ? items() : std::vector{*this};
}

std::vector<Field> Field::tables() const {
    if (node_->is_table()) return {*this};
    if (!node_->is_array())
        fail("must be a list of tables, each headed [[" + canonical(key_) + "]]");
    return items();
}

Section::Section(const Field& table, std::span<const std::string_view> known,
                 std::span<const Elsewhere> elsewhere)
    : table_(table), known_(known) {
    if (!table.node().is_table()) table.fail("must be a table of keys and values");
    std::vector<Field> fields;
    for (const auto& [key, node] : *table.node().as_table())
        fields.push_back(table.child(key.str(), node));
    // toml++ sorts by key.
    std::ranges::sort(fields, [](const Field& a, const Field& b) {
        return a.node().source().begin < b.node().source().begin;
    });

    for (const Field& field : fields) {
        const auto index = find_name(field.key(), known);
        if (!index) {
            for (const Elsewhere& other : elsewhere) {
                if (find_name(field.key(), other.keys))
                    field.fail("this key belongs " + std::string(other.where), Cause::Unknown);
            }
            field.fail("unknown key" + suggestion(field.key(), known), Cause::Unknown);
        }
        if (const auto earlier = find(known[*index])) {
            field.fail("this key was already given, as " + in_quotes(earlier->key()),
                       Cause::Conflict);
        }
        entries_.push_back({*index, field});
    }
}

std::optional<Field> Section::find(std::string_view key) const {
    for (const Entry& entry : entries_) {
        if (known_[entry.index] == key) return entry.field;
    }
    return std::nullopt;
}

bool Section::is_on(std::string_view key) const {
    const auto field = find(key);
    return field && field->value_of({.limits = {0, 1}, .kind = Kind::Switch}) != 0;
}

Field Section::require(std::string_view key) const {
    if (auto field = find(key)) return *field;
    throw InputError(Cause::Missing,
                     in_quotes(key) + " is missing from this entry of " + excerpt(table_.key()),
                     table_.place());
}

}  // namespace throng
