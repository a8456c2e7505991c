#pragma once

#include "format/presets.hpp"

#include <array>
#include <functional>
#include <optional>
#include <string>

namespace throng::ui {

/// What the window opens on.
struct Launch {
    Loaded loaded;
    /// Where it came from: a preset, a file or neither.
    const Preset* preset = nullptr;
    std::filesystem::path path;
    /// Whether the command line changed it, so that it is not what its file holds.
    bool changed = false;
    /// Why the file that was asked for did not open.
    std::optional<std::string> failure;
    bool present = false;
};

/// What Qt is told of the command line, which has already been read.
struct QtArguments {
    /// `argv[0]`, from which some builds of Qt work out the program's folder.
    std::string program;
    std::array<char*, 2> values{program.data(), nullptr};
    int count = 1;
};

/// To be called before the QApplication is made, and `set_up_application` after.
void prepare_application();
void set_up_application();

/// Shows the window until it is closed. Throws std::runtime_error if it cannot be shown.
int run_application(const std::string& program, const Launch& launch);

/// Does work that draws pictures and text, and needs no display or OpenGL.
void run_without_display(const std::string& program, const std::function<void()>& work);

}  // namespace throng::ui
