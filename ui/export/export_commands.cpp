#include "export/export_commands.hpp"

#include "common/strings.hpp"
#include "export/figure_dialogs.hpp"
#include "export/view_dialogs.hpp"
#include "export/web_page.hpp"
#include "format/floor_plan.hpp"
#include "widgets/actions.hpp"

#include <QFileInfo>

namespace throng::ui {

void ExportCommands::populate(QMenu& menu) {
    add_action(menu, {"export_chart", tr("Export &Chart…"), {tr("Ctrl+E")}}, [this] {
        export_chart(document_.view().charts.empty() ? 0 : document_.view().charts.front());
    });
    add_action(menu, {"export_picture", tr("Export &Picture…"), {tr("Ctrl+P")}}, [this] {
        at_rest([this](const ExperimentFile& /*experiment*/) {
            (new PictureDialog(window_, suggestion(), shot()))->open();
        });
    });
    add_action(menu, {"export_clip", tr("Export C&lip…"), {tr("Ctrl+M")}}, [this] {
        at_rest([this](const ExperimentFile& experiment) { export_clip(experiment); });
    });
    add_action(menu, {"export_web_page", tr("Export &Web Page…")}, [this] { export_web_page(); });
    QAction* const plan =
        add_action(menu, {"export_plan", tr("&Export Floor Plan…")}, [this] { export_plan(); });
    const auto enable = [this, plan] { plan->setEnabled(document_.snapshot()->scene != nullptr); };
    for (const auto signal : {&Document::opened, &Document::snapshot_changed})
        connect(&document_, signal, plan, enable);
    enable();
}

ExportDialog::Suggestion ExportCommands::suggestion(std::string_view part) const {
    return {files_.folder(), files_.stem() + (part.empty() ? "" : '-' + to_qt(part))};
}

void ExportCommands::at_rest(const std::function<void(const ExperimentFile&)>& open) {
    document_.set_playing(false);
    document_.fetch_experiment(*this, [this, open](const ExperimentFile& experiment) {
        document_.when_up_to_date(*this, [open, experiment] { open(experiment); });
    });
}

Shot ExportCommands::shot() const {
    const Snapshot& snapshot = *document_.snapshot();
    return {snapshot.start,     snapshot.step,  snapshot.panes,
            document_.camera(), *snapshot.plot, document_.shared_model(),
            player_.slide()};
}

void ExportCommands::export_chart(ChartId chart) {
    at_rest([this, chart](const ExperimentFile& experiment) {
        (new ChartDialog(window_, suggestion("chart"), experiment, document_.snapshot()->step,
                         chart))
            ->open();
    });
}

void ExportCommands::export_clip(const ExperimentFile& experiment) {
    constexpr double shortest_offer = 10;
    const double so_far = Clock(experiment.script.start).seconds_at(document_.snapshot()->reach);
    (new ClipDialog(window_, suggestion(), shot(), experiment,
                    std::max(shortest_offer, std::ceil(so_far)), player_.told()))
        ->open();
}

void ExportCommands::attempt(FunctionRef<void()> work) {
    try {
        work();
    } catch (const std::exception& error) {
        files_.report(tr("Nothing was exported."), to_qt(error.what()));
    }
}

void ExportCommands::export_web_page() {
    const auto write = [this](const WebPlayer& player, const ExperimentFile& experiment) {
        const QString ending = spec_of(Format::Html).ending;
        const SaveRequest request{tr("Export Web Page"),
                                  files_.folder(),
                                  files_.stem(),
                                  tr("Web pages (*%1)").arg(ending),
                                  {ending}};
        ask_where_to_save(window_, request, [this, player, experiment](const QString& path) {
            attempt([&] {
                const QFileInfo file(path);
                write_bytes(to_path(path), player.page_of(experiment, file.completeBaseName()));
                Q_EMIT document_.notice((experiment.saved
                                             ? tr("Exported “%1”, which opens paused at this step.")
                                             : tr("Exported “%1”, which plays from the start."))
                                            .arg(file.fileName()));
            });
        });
    };
    attempt([&] {
        document_.fetch_as_saved(*this, [write, player = WebPlayer(),
                                         plays = document_.playing()](ExperimentFile experiment) {
            if (plays) experiment.saved.reset();
            write(player, experiment);
        });
    });
}

void ExportCommands::export_plan() {
    const QString ending = to_qt(plan_extension);
    const SaveRequest request{tr("Export Floor Plan"),
                              files_.folder(),
                              files_.stem(),
                              tr("Well-known text (*%1)").arg(ending),
                              {ending}};
    ask_where_to_save(
        window_, request, [this, scene = document_.snapshot()->scene](const QString& path) {
            attempt([&] {
                for (const std::string& warning : write_floor_plan(*scene, to_path(path)))
                    Q_EMIT document_.notice(tr("Exported, but %1.").arg(to_qt(warning)));
            });
        });
}

}  // namespace throng::ui
