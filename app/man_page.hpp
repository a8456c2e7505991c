#pragma once

#include <CLI/CLI.hpp>

#include <string>

namespace throng::app {

inline std::string as_roff(std::string_view text) {
    std::string roff;
    for (const char letter : text) {
        if (letter == '-' || letter == '\\') roff += '\\';
        roff += letter == '\\' ? 'e' : letter;
    }
    return roff;
}

/// A program's part of its man page. It is made from the declarations, and not from --help, whose
/// layout changes between releases of CLI11.
inline std::string man_page_of(const CLI::App& command, const std::string& called) {
    std::string usage = called + " [OPTIONS]";
    std::string options;
    for (const CLI::Option* option : command.get_options()) {
        const bool is_inherited =
            command.get_parent() != nullptr && option == command.get_help_ptr();
        if (option->get_group().empty() || is_inherited) continue;
        std::string name =
            option->get_positional() ? option->get_name(true) : option->get_name(false, true);
        if (option->get_positional())
            usage += option->get_required() ? ' ' + name : " [" + name + ']';
        if (option->get_items_expected_max() > 0 && !option->get_type_name().empty())
            name += ' ' + option->get_type_name();
        options +=
            ".TP\n\\fB" + as_roff(name) + "\\fR\n\\&" + as_roff(option->get_description()) + '\n';
    }
    const auto commands = command.get_subcommands({});
    std::string page = "\\&" + as_roff(command.get_description()) + "\n.PP\n\\fB" +
                       as_roff(usage + (commands.empty() ? "" : " COMMAND")) + "\\fR\n" + options;
    if (!commands.empty()) page += ".SH COMMANDS\n";
    for (const CLI::App* inner : commands)
        page += ".SS " + inner->get_name() + '\n' +
                man_page_of(*inner, called + ' ' + inner->get_name());
    return page;
}

}  // namespace throng::app
