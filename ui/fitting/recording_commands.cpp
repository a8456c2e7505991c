#include "fitting/recording_commands.hpp"

#include "common/strings.hpp"
#include "experiment/from_frame.hpp"
#include "fitting/fit_dialog.hpp"
#include "session/session.hpp"
#include "text/spelling.hpp"
#include "widgets/actions.hpp"

#include <QMenu>

namespace throng::ui {
namespace {

struct Pairing {
    RunId model = 0;
    RunId recording = 0;
};

/// The run in focus is one of the two, if it can be. Tells the user if there is no such pair.
std::optional<Pairing> pairing_in(const Comparison& runs, Document& document) {
    const auto find = [&](bool is_recording) -> std::optional<RunId> {
        for (std::size_t turn = 0; turn < runs.size(); ++turn) {
            const RunId run = (document.snapshot()->focus + turn) % runs.size();
            if ((runs[run].script.model().tracks != nullptr) == is_recording) return run;
        }
        return std::nullopt;
    };
    const auto model = find(false);
    const auto recording = find(true);
    if (model && recording) return Pairing{*model, *recording};
    Q_EMIT document.notice(
        model
            ? FitDialog::tr(
                  "That needs a recording beside the model. Choose Lab > Compare with a Recording.")
            : FitDialog::tr("That needs a model beside the recording. Choose Lab > Compare with "
                            "Another Model."));
    return std::nullopt;
}

void start_from_frame(Document& document, const Comparison& before, RunId recording) {
    document.start_from_frame(recording);
    document.fetch_experiment(document, [&document, before](const ExperimentFile& experiment) {
        const auto lacks_motion = [](const Variant& run) {
            return !run.script.model().tracks && !takes_motion(run.script.model());
        };
        // They are as they were if it was refused.
        if (experiment.comparison() != before && std::ranges::any_of(before, lacks_motion))
            Q_EMIT document.notice(to_qt(capitalised(only_places_taken) + '.'));
    });
}

}  // namespace

void add_recording_commands(QMenu& menu, QWidget& window, Document& document, FileCommands& files,
                            const Appearance& appearance) {
    const auto with_pair = [&window, &document](const auto& act) {
        return [&window, &document, act] {
            document.fetch_experiment(window, [&document, act](const ExperimentFile& experiment) {
                if (const auto pair = pairing_in(experiment.comparison(), document))
                    act(experiment, *pair);
            });
        };
    };
    menu.addSeparator();
    add_action(menu, {"compare_recording", FitDialog::tr("Compare with a Recor&ding…")},
               [&files] { files.choose_recording_to_compare(); });
    add_action(menu,
               {"start_from_frame",
                FitDialog::tr("Start the Model from This Fra&me"),
                {},
                {},
                FitDialog::tr("Restart, with the model's agents where the recording's are now")},
               with_pair([&document](const ExperimentFile& experiment, Pairing pair) {
                   start_from_frame(document, experiment.comparison(), pair.recording);
               }));
    add_action(
        menu,
        {"fit_model",
         FitDialog::tr("&Fit…"),
         {},
         {},
         FitDialog::tr("Find the parameters that best explain the recording")},
        with_pair([&window, &document, &appearance](const ExperimentFile& experiment,
                                                    Pairing pair) {
            // With the values as they have been tuned.
            const Comparison runs =
                restarted(experiment.comparison(), experiment.saved.value_or(Saved()).step);
            auto* const dialog = new FitDialog(
                window, {runs[pair.model].script, runs[pair.recording].script.start},
                pair.model == 0 ? experiment.view.pinned : std::vector<SettingId>(), appearance);
            QObject::connect(dialog, &FitDialog::chosen, &document,
                             [&document, pair, model = runs[pair.model].script.start.model](
                                 const std::vector<SetParameter>& values) {
                                 document.restart_with(FitDialog::tr("Use the fitted values"),
                                                       pair.model, model, values);
                             });
            document.set_playing(false);
            dialog->open();
        }));
}

}  // namespace throng::ui
