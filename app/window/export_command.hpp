#pragma once

#include "arguments.hpp"
#include "experiment/experiment_file.hpp"
#include "flags.hpp"

namespace throng::app {

/// The arguments of `--export`, as typed.
struct ExportRequest {
    struct Axis {
        Text title;
        Text range;
        bool logarithmic = false;

        bool is_styled() const { return title || range || logarithmic; }
        friend bool operator==(const Axis&, const Axis&) = default;
    };

    Text output;
    Text seconds;
    Text from;
    Text size;
    Text font_size;
    Text theme;
    Text rate;
    Text speed;
    bool with_charts = false;
    bool with_notes = false;
    bool clock = false;
    bool no_legend = false;
    Text chart;
    Text seeds;
    Text metric;
    bool curves = false;
    bool means = false;
    Text title;
    Axis across;
    Axis up;
    Axis colour;

    friend bool operator==(const ExportRequest&, const ExportRequest&) = default;
};

void add_export_options(CLI::App& program, ExportRequest& request);

/// `source` is the file or preset that the experiment came from. Qt must have been started.
void export_command(const ExportRequest& request, const ExperimentFile& experiment, RunId swept,
                    const std::string& source);

}  // namespace throng::app
