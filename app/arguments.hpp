#pragma once

#include "base/input_error.hpp"
#include "man_page.hpp"
#include "messages.hpp"
#include "override_flags.hpp"

#include <throng/progress.hpp>

#include <CLI/CLI.hpp>

#include <iostream>
#include <new>

// What the two programs' command lines have in common.

namespace throng::app {

enum ExitStatus : std::uint8_t { Success = 0, Failure = 1, BadInput = 2 };

/// A function that adds an option, from its name, its variable, a word for its value and its help.
inline auto option_adder(CLI::App& command) {
    return [&command](const char* name, auto& value, const char* type, const char* help) {
        return command.add_option(name, value, help)->type_name(type);
    };
}

inline void add_overrides(CLI::App& command, OverrideFlags& overrides) {
    command
        .add_option("--set", overrides.assignments,
                    "Give a parameter a value for the whole run; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    command.add_option("--seed", overrides.seed, "Start from another seed")->type_name("N");
    command
        .add_option("--run", overrides.run,
                    "Which of the runs that the experiment compares is meant")
        ->type_name("A|B|C");
    command.add_flag("--reveal", overrides.reveal, "Show the answers that the experiment hides");
}

/// Nothing if the program should go on; otherwise help or an error has been printed.
inline std::optional<ExitStatus> parse_arguments(CLI::App& program, int argc, char** argv) {
    program.set_version_flag("--version", program.get_name() + " " THRONG_VERSION);
    // An option with no group is left out of the help.
    const CLI::Option* const roff = program.add_flag("--help-as-roff")->group("");
    // On Windows too, a path may start with a slash.
    program.allow_windows_style_options(false);
    for (CLI::App* command : program.get_subcommands({}))
        command->allow_windows_style_options(false);
    try {
        program.parse(argc, argv);
        if (roff->count() == 0) return std::nullopt;
        std::cout << man_page_of(program, program.get_name());
        return Success;
    } catch (const CLI::ExtrasError&) {
        // CLI11 lists them backwards, and the first is the one at fault.
        std::cerr << program.get_name() << ": " << program.remaining(true).front()
                  << " is not expected here; see --help\n";
        return BadInput;
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? Success : BadInput;
    }
}

/// Runs a program, and turns whatever it throws into a message and an exit status.
template <class Program>
int report_failures(const Program& program) {
    try {
        return program();
    } catch (const Error& error) {
        std::cerr << program_name << ": " << in_terms_of_flags(error)
                  << (error.cause() == Cause::Unfinished
                          ? ". Add --resume to its own arguments to go on, or delete the file to "
                            "start again"
                          : "")
                  << '\n';
        return BadInput;
    } catch (const Cancelled&) {
        std::cerr << program_name << ": stopped; no file was written\n";
    } catch (const std::bad_alloc&) {
        std::cerr << program_name << ": there is not enough memory\n";
    } catch (const std::exception& error) {
        std::cerr << program_name << ": " << error.what() << '\n';
    }
    return Failure;
}

}  // namespace throng::app
