#pragma once

#include "base/input_error.hpp"
#include "model/setting.hpp"
#include "text/spelling.hpp"

#include <throng/vec2.hpp>

#include <toml++/toml.h>

#include <optional>
#include <string>
#include <vector>

// Typed, forgiving access to a parsed file. Whatever is not right throws InputError with the file,
// the line, the key, the value found and what is allowed.

namespace throng {

/// A key and its value.
class Field {
public:
    Field(const std::string& source, std::string_view key, const toml::node& node)
        : source_(&source), key_(key), node_(&node) {}

    const toml::node& node() const { return *node_; }
    std::string_view key() const { return key_; }
    Place place() const;
    /// Another value from the same file.
    Field child(std::string_view key, const toml::node& node) const {
        return {*source_, key, node};
    }
    /// Looks a key up in a table, before the others have been checked.
    std::optional<Field> peek(std::string_view wanted) const;

    [[noreturn]] void fail(const std::string& problem, Cause cause = Cause::BadValue) const;
    /// Gives whatever `work` finds wrong this field's place and value.
    template <class Work>
    auto checked(const Work& work) const {
        try {
            return work();
        } catch (const InputError& error) {
            fail(error.what(), error.cause());
        }
    }

    bool is_false() const { return node_->is_boolean() && !node_->value_or(true); }
    std::string text() const;
    /// The value as someone would type it in a box. It must be a single one.
    std::string typed() const;
    double number(Range limits) const;
    std::int64_t whole_number(std::int64_t low, std::int64_t high) const;
    /// `[x, y]`, each within plus or minus `limit`.
    Vec2 point(double limit) const;
    std::size_t one_of(std::span<const std::string_view> names, std::string_view noun) const;
    double value_of(const Setting& setting) const;
    /// The items of a list, under this field's key.
    std::vector<Field> items() const;
    /// The same; any other value is a list of one.
    std::vector<Field> one_or_more() const;
    /// The tables of a `[[key]]` list; a lone `[key]` is a list of one.
    std::vector<Field> tables() const;

private:
    const std::string* source_;
    std::string_view key_;
    const toml::node* node_;
};

/// A table whose keys must all be known.
class Section {
public:
    /// Keys that belong in another table, so that a message can say which.
    struct Elsewhere {
        Names keys;
        std::string_view where;
    };

    struct Entry {
        /// Which of the known keys.
        std::size_t index;
        Field field;
    };

    /// `known` must outlive the section.
    Section(const Field& table, std::span<const std::string_view> known,
            std::span<const Elsewhere> elsewhere = {});

    std::optional<Field> find(std::string_view key) const;
    Field require(std::string_view key) const;
    /// Of a switch, which is off unless it is given.
    bool is_on(std::string_view key) const;
    /// In the order of the file.
    const std::vector<Entry>& entries() const { return entries_; }

private:
    Field table_;
    std::span<const std::string_view> known_;
    std::vector<Entry> entries_;
};

}  // namespace throng
