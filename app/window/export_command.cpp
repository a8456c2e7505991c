#include "window/export_command.hpp"

#include "base/path.hpp"
#include "common/strings.hpp"
#include "export/clip.hpp"
#include "export/figure_dialogs.hpp"
#include "export/web_page.hpp"
#include "messages.hpp"
#include "model/chart_catalogue.hpp"
#include "run/batch.hpp"
#include "session/chart_replay.hpp"
#include "supervisor.hpp"
#include "sweep/figure.hpp"
#include "sweep/table.hpp"
#include "text/numbers.hpp"

namespace throng::app {
namespace {

using ui::Format;
using ui::Sheet;

constexpr std::string_view sweep_chart = "sweep";
constexpr std::string_view colour_flags = "--colour-title, --colour-range and --log-colour";
constexpr std::string_view colour_rule =
    "are for the heat map of a number, from a sweep of two parameters";

void read_size(const std::string& text, Sheet& sheet) {
    std::string size = canonical(text);
    sheet.unit = size.ends_with("mm") ? Sheet::Unit::Millimetres : Sheet::Unit::Pixels;
    if (size.ends_with("mm") || size.ends_with("px")) size.resize(size.size() - 2);
    const Names sides = split(size, 'x');
    const auto width = parse_number(sides.front());
    const auto height = parse_number(sides.back());
    if (sides.size() != 2 || !width || !height)
        throw bad_flag("--size", text, "write it as 1920x1080, or as 85x60mm" + comma_advice(text));
    sheet.size = {*width, *height};
}

Sheet sheet_of(const ExportRequest& request, ui::Subject subject, Format format) {
    Sheet sheet = Sheet::of(subject, format);
    if (request.size) read_size(*request.size, sheet);
    if (request.font_size)
        sheet.font_points =
            flag_value("--font-size", *request.font_size, {.limits = Sheet::font_limits});
    if (request.theme)
        sheet.theme = choice_flag("--theme", *request.theme, Names{"light", "dark"}) == 0
                          ? &ui::Theme::light()
                          : &ui::Theme::dark();
    sheet.check(format);
    return sheet;
}

AxisStyle axis_style(const ExportRequest::Axis& request, std::string_view range_flag) {
    AxisStyle style{.title = request.title, .logarithmic = request.logarithmic};

    if (request.range) {
        const Names ends = split(*request.range, ':');
        if (ends.size() != 2)
            throw bad_flag(range_flag, *request.range, "write FROM:TO; either may be left out");
        if (!ends.front().empty())
            style.low = flag_value(range_flag, ends.front(), {.limits = AxisStyle::limits});
        if (!ends.back().empty())
            style.high = flag_value(range_flag, ends.back(), {.limits = AxisStyle::limits});
    }
    style.check();
    return style;
}

/// A flag that would do nothing is a misunderstanding, and better told than ignored.
void refuse_if(bool given, std::string_view flags, std::string_view rule) {
    if (given) throw InputError(Cause::NoEffect, std::string(flags) + ' ' + std::string(rule));
}

class Exporter {
public:
    Exporter(const ExportRequest& request, const ExperimentFile& experiment, RunId swept,
             std::filesystem::path path)
        : request_(request),
          experiment_(experiment),
          swept_(swept),
          clock_(experiment.script.start),
          path_(std::move(path)),
          format_(ui::format_of(path_)) {}

    void run(const std::string& source) {
        if (format_ == Format::Html) {
            export_web_page();
            return;
        }
        const bool is_chart = request_.chart || format_ == Format::Csv;
        refuse_idle_flags(is_chart);
        if (is_clip(format_)) {
            export_clip();
            return;
        }
        const Sheet sheet =
            sheet_of(request_, is_chart ? ui::Subject::Chart : ui::Subject::View, format_);
        // Tried now, so that a bad path costs no time.
        if (!OutputFile::is_stream(path_)) OutputFile(path_).write({});
        if (is_chart) {
            export_chart(sheet, source);
        } else {
            export_picture(sheet);
        }
    }

private:
    void refuse_idle_flags(bool is_chart) const {
        const bool is_sweep = canonical(request_.chart.value_or("")) == sweep_chart;
        refuse_if(!is_sweep && request_.colour.is_styled(), colour_flags, colour_rule);
        refuse_if(!is_sweep && (request_.metric || request_.curves || request_.means),
                  "--metric, --curves and --means", "are for --chart sweep");
        refuse_if(request_.means && format_ != Format::Csv, "--means", "is for a CSV");
        const bool is_labelled = request_.title || request_.across.is_styled() ||
                                 request_.up.is_styled() || request_.colour.is_styled();
        refuse_if(!is_chart && (is_labelled || request_.seeds),
                  "--title, --seeds and the axes' flags",
                  "are for a figure; name one with --chart");
        refuse_if(format_ == Format::Csv && (is_labelled || request_.size || request_.font_size ||
                                             request_.theme || request_.no_legend),
                  "--title, --size, --font-size, --theme, --no-legend and the axes' flags",
                  "are for a picture; a CSV holds the numbers alone");
        refuse_if(is_chart && (is_clip(format_) || request_.with_charts), "A chart on its own",
                  "is a PNG, SVG, PDF or CSV, without --with-charts");
        refuse_if(is_chart && (request_.with_notes || request_.clock), "--with-notes and --clock",
                  "are for a picture or a clip of the view");
        refuse_if(!is_clip(format_) && (request_.rate || request_.from || request_.speed),
                  "--from, --speed and --fps",
                  "are for a clip; --seconds gives a picture's moment, and --x-range a chart's");
    }

    ui::Extras extras() const {
        return {request_.with_charts, request_.with_notes, request_.clock, !request_.no_legend};
    }

    Step last_step() const {
        return request_.seconds ? seconds_flag("--seconds", *request_.seconds, clock_)
                                : default_steps(experiment_);
    }

    void write(const Sheet& sheet, const ui::Drawing& drawing, const ui::Provenance& provenance) {
        const QByteArray bytes = ui::encoded(format_, sheet, drawing, provenance);
        supervisor_.progress().at(1);
        ui::write_bytes(path_, bytes);
    }

    void export_picture(const Sheet& sheet) {
        const Step step = last_step();
        ui::Shot shot = ui::Filming(experiment_, extras()).shot_at(step, supervisor_.progress());
        write(sheet, ui::drawing_of(std::move(shot), sheet),
              ui::provenance_of(experiment_.script.start, step));
    }

    void export_web_page() {
        refuse_if(request_ != ExportRequest{.output = request_.output},
                  "The flags that go with --export",
                  "are for pictures, charts and clips; a web page takes none. F.html#step=N opens "
                  "one at a step");
        ui::write_bytes(path_,
                        ui::WebPlayer().page_of(experiment_, ui::to_qt(path_.stem().string())));
    }

    void export_clip() {
        const auto seconds = [](const char* flag, const std::string& text) {
            return flag_value(flag, text, {.limits = Sweep::durations});
        };
        const ui::Clip clip{
            request_.from ? seconds("--from", *request_.from) : 0,
            request_.seconds ? seconds("--seconds", *request_.seconds)
                             : clock_.seconds_at(last_step()),
            request_.rate ? static_cast<int>(whole_flag("--fps", *request_.rate, ui::Clip::rates))
                          : ui::Clip::usual_rate(format_),
            extras(),
            request_.speed ? flag_value("--speed", *request_.speed, {.limits = ui::Clip::speeds})
                           : 1};
        ui::export_clip(experiment_, clip, sheet_of(request_, ui::Subject::View, format_), format_,
                        path_, supervisor_.progress());
    }

    void export_chart(const Sheet& sheet, const std::string& source) {
        const ui::FigureStyle style{ui::to_qt(request_.title.value_or("")),
                                    axis_style(request_.across, "--x-range"),
                                    axis_style(request_.up, "--y-range"),
                                    axis_style(request_.colour, "--colour-range"),
                                    true,
                                    !request_.no_legend};
        if (const QString problem = ui::problem_in(style); !problem.isEmpty())
            warn({problem.toStdString() + "; it is shown as typed"});
        const std::vector<Chart> charts = all_charts(experiment_.model());
        Names names = keys_of(charts);
        names.push_back(sweep_chart);
        ChartId chart = experiment_.view.charts.empty() ? 0 : experiment_.view.charts.front();
        if (request_.chart) chart = choice_flag("--chart", *request_.chart, names);
        if (names[chart] == sweep_chart) {
            export_sweep(sheet, style, source);
            return;
        }
        const Step step = last_step();
        const int seeds =
            request_.seeds
                ? static_cast<int>(whole_flag("--seeds", *request_.seeds, {1, most_seeds}))
                : 1;
        const auto diagram = std::make_shared<Diagram>(
            record_diagram(experiment_, chart, step, seeds, supervisor_.progress()));
        if (format_ == Format::Csv) {
            ui::write_bytes(path_, QByteArray::fromStdString(csv_of(*diagram)));
        } else {
            write(sheet, ui::drawing_of(diagram, style, sheet),
                  ui::provenance_of(experiment_.script.start, step));
        }
    }

    void export_sweep(const Sheet& sheet, const ui::FigureStyle& style, const std::string& source) {
        refuse_if(request_.seconds || request_.seeds, "--seconds and --seeds",
                  "do not apply to a sweep, which has its own");
        const std::filesystem::path table = table_of(path_of(source));
        if (request_.means) protect_source(table.string(), path_.string());
        ExperimentFile swept = experiment_.only(swept_);
        if (swept.sweep && request_.metric)
            choose_metric(swept.model(), *swept.sweep,
                          metric_flag(*request_.metric, swept.model()));
        if (swept.sweep && request_.curves) swept.sweep->as_curves = true;
        SweepResults results{SweepPlan(std::move(swept))};
        const SweepFigure figure = SweepFigure::of(results.plan().sweep());
        results.plan().check();
        if (format_ != Format::Csv) check_drawable(results.plan());
        refuse_if(request_.colour.is_styled() && !ui::has_colour_bar(diagram_of(results, figure)),
                  colour_flags, colour_rule);
        const auto keep = [&](const SweepRow& row) {
            if (!row.failure.empty()) warn({row.failure});
            results.add(row);
        };
        gather_rows(results.plan(), table, keep, supervisor_.progress());
        if (request_.means) {
            ui::write_bytes(path_, QByteArray::fromStdString(results.means_csv()));
        } else if (format_ == Format::Csv) {
            results.write(path_);
        } else {
            write(sheet,
                  ui::drawing_of(std::make_shared<Diagram>(diagram_of(results, figure)), style,
                                 sheet),
                  ui::provenance_of(results.plan()));
        }
    }

    const ExportRequest& request_;
    const ExperimentFile& experiment_;
    RunId swept_;
    Clock clock_;
    std::filesystem::path path_;
    Format format_;
    Supervisor supervisor_;
};

}  // namespace

void add_export_options(CLI::App& program, ExportRequest& request) {
    const auto add = option_adder(program);
    CLI::Option* const output =
        add("--export", request.output, "F.png|.svg|.pdf|.csv|.mp4|.gif|.html",
            "Write a picture, a chart, a clip or a live web page, and open no window; "
            "F-%04d.png numbers a clip's frames");
    for (CLI::Option* option :
         {add("--seconds", request.seconds, "T",
              "How far to run; by default the saved step, else its own end, else 20 s"),
          add("--from", request.from, "T", "Where a clip starts"),
          add("--size", request.size, "WxH|WxHmm", "In pixels, or in millimetres"),
          add("--font-size", request.font_size, "POINTS", "By default 10"),
          add("--theme", request.theme, "light|dark",
              "By default, light for paper and dark for a screen"),
          add("--fps", request.rate, "N",
              "A clip's frames a second; by default 60, or 25 for a GIF"),
          add("--speed", request.speed, "X",
              "How many times faster than life a clip is; by default 1"),
          program.add_flag("--with-charts", request.with_charts,
                           "Put the experiment's charts under the view"),
          program.add_flag("--with-notes", request.with_notes,
                           "Put its notes, or its open page, beside the view"),
          program.add_flag("--clock", request.clock, "Show the time above the view"),
          program.add_flag("--no-legend", request.no_legend, "Leave out the legend"),
          add("--chart", request.chart, "NAME|sweep", "A chart on its own, in place of the view"),
          add("--seeds", request.seeds, "N",
              "Draw its curves as a mean and a band over this many seeds"),
          add("--metric", request.metric, "NAME",
              "The metric or statistic that a sweep's figure shows"),
          program.add_flag("--curves", request.curves,
                           "Draw a sweep of two parameters as a family of curves"),
          program.add_flag("--means", request.means,
                           "Write a sweep's means and spreads, and not its runs"),
          add("--title", request.title, "TEXT",
              "Its title; in any title, TeX goes between dollar signs"),
          add("--x-title", request.across.title, "TEXT", "The title of its horizontal axis"),
          add("--y-title", request.up.title, "TEXT", "The title of its vertical axis"),
          add("--colour-title", request.colour.title, "TEXT",
              "The title of a heat map's colour bar"),
          add("--x-range", request.across.range, "FROM:TO", "The ends of its horizontal axis"),
          add("--y-range", request.up.range, "FROM:TO", "The ends of its vertical axis"),
          add("--colour-range", request.colour.range, "FROM:TO",
              "The ends of a heat map's colour bar"),
          program.add_flag("--log-x", request.across.logarithmic,
                           "Make its horizontal axis logarithmic"),
          program.add_flag("--log-y", request.up.logarithmic, "Make its vertical axis logarithmic"),
          program.add_flag("--log-colour", request.colour.logarithmic,
                           "Make a heat map's colour bar logarithmic")}) {
        option->needs(output)->group("With --export");
    }
}

void export_command(const ExportRequest& request, const ExperimentFile& experiment, RunId swept,
                    const std::string& source) {
    const std::string output = request.output.value_or("");
    protect_source(source, output);
    Exporter(request, experiment, swept, path_of(output)).run(source);
}

}  // namespace throng::app
