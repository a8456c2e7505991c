#include "files/file_commands.hpp"

#include "base/input_error.hpp"
#include "common/strings.hpp"
#include "files/import_dialog.hpp"
#include "files/nearby_files.hpp"
#include "importers/importer.hpp"
#include "models/registry.hpp"
#include "text/spelling.hpp"
#include "widgets/actions.hpp"
#include "widgets/dialogs.hpp"

#include <QApplication>
#include <QDir>
#include <QFileDialog>
#include <QImageReader>
#include <QMenu>
#include <QMessageBox>
#include <QRegularExpression>

namespace throng::ui {
namespace {

QString experiment_filter() {
    return FileCommands::tr("Throng experiments (*%1);;All files (*)").arg(to_qt(file_extension));
}

QString as_stem(const QString& words) {
    return words.toLower().replace(QRegularExpression(R"([^\p{L}\p{N}]+)"), "-");
}

}  // namespace

FileCommands::FileCommands(Document& document, QWidget& window)
    : document_(document), window_(window) {}

void FileCommands::populate(QMenu& menu) {
    add_action(menu, {"new", tr("&New"), {QKeySequence::New}}, [this] {
        replace_with({.experiment = default_experiment(find_model(document_.model().key))}, {},
                     nullptr);
    });
    for (const SharedModel& model : all_models()) {
        if (model->source)
            list_starting_points(*model,
                                 *menu.addMenu(tr("New &from %1").arg(translated(model->title))));
    }
    add_action(menu, {"open", tr("&Open…"), {QKeySequence::Open}}, [this] { choose_and_open(); });
    QMenu* const recent = menu.addMenu(tr("Open &Recent"));
    recent->setObjectName("recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { list_recent(*recent); });
    for (const auto& [way, text] :
         {std::pair{1, ActionText{"next_file", tr("Ne&xt File in the Folder"), {tr("Alt+Right")}}},
          {-1,
           ActionText{"previous_file", tr("Pre&vious File in the Folder"), {tr("Alt+Left")}}}}) {
        QAction* const action = add_action(menu, text, [this, way = way] { open_neighbour(way); });
        const auto enable = [this, action] { action->setEnabled(!document_.path().isEmpty()); };
        connect(&document_, &Document::file_state_changed, action, enable);
        enable();
    }
    add_action(menu, {"import", tr("&Import a Plan, Network or Tracks…"), {tr("Ctrl+I")}},
               [this] { choose_and_import(); });
    menu.addSeparator();
    add_action(menu, {"save", tr("&Save"), {QKeySequence::Save}}, [this] { save([] {}); });
    add_action(menu, {"save_as", tr("Save &As…"), {tr("Ctrl+Shift+S")}},
               [this] { choose_and_save([] {}); });
    add_action(menu, {"save_start", tr("Save as S&tarting Point…")},
               [this] { choose_and_save_starting_point(); });
}

void FileCommands::list_starting_points(const Model& model, QMenu& menu) {
    for (const Preset& preset : all_presets()) {
        if (preset.shelf != model.key) continue;
        // Without its title and notes, which are of the example and not of what it will become.
        const ExperimentFile example = preset.load();
        add_action(menu, {"new_" + to_qt(preset.name), translated(example.title)},
                   [this, start = as_inner_experiment(example)] {
                       replace_with({.experiment = *start}, {}, nullptr);
                   });
    }
}

QString FileCommands::name() const {
    if (!document_.path().isEmpty()) return QFileInfo(document_.path()).fileName();
    return document_.title().empty() ? tr("Untitled") : to_qt(excerpt(document_.title()));
}

void FileCommands::open_file(const QString& path) {
    try {
        replace_with(read_experiment(to_path(path)), QFileInfo(path).absoluteFilePath(), nullptr);
    } catch (const InputError& error) {
        report(tr("The file could not be opened."), to_qt(error.what()));
    }
}

void FileCommands::open_neighbour(int way) {
    const QFileInfo open(document_.path());
    const QStringList names = files_beside(open);
    QStringList passed_over;
    for (qsizetype at = names.indexOf(open.fileName()) + way; at >= 0 && at < names.size();
         at += way) {
        const QString path = open.dir().absoluteFilePath(names[at]);
        try {
            Loaded loaded = read_experiment(to_path(path));
            for (const QString& message : passed_over)
                loaded.warnings.push_back(message.toStdString());
            replace_with(loaded, path, nullptr);
            return;
        } catch (const InputError& error) {
            passed_over << tr("Passed over %1").arg(to_qt(error.what()));
        }
    }
    passed_over << (way > 0 ? tr("There is no later file in this folder to open.")
                            : tr("There is no earlier file in this folder to open."));
    Q_EMIT document_.notice(passed_over.join('\n'));
}

void FileCommands::take_file(const QString& path) {
    const QByteArray picture = QImageReader::imageFormat(path);
    if (is_experiment_file(to_path(path))) {
        open_file(path);
    } else if (picture == "png" || picture == "jpeg") {
        Q_EMIT picture_given(path);
    } else {
        import_files({path});
    }
}

void FileCommands::take_files(const QStringList& paths) {
    if (paths.size() == 1) take_file(paths.front());
    if (paths.size() > 1) import_files(paths);
}

void FileCommands::import_files(const QStringList& paths) {
    auto* const dialog = new ImportDialog(
        window_, paths,
        {.takes_recording = document_.snapshot()->panes.size() < run_letters.size(),
         .takes_plan = document_.edited_model().tracks != nullptr});
    connect(
        dialog, &ImportDialog::imported, this,
        [this](const Loaded& loaded) { replace_with(loaded, {}, nullptr); }, Qt::QueuedConnection);
    connect(dialog, &ImportDialog::added, this, &FileCommands::add_to_open);
    dialog->open();
}

void FileCommands::add_to_open(const Start& start) {
    if (start.model->tracks) {
        document_.add_model({start.model, start});
    } else {
        document_.draw_all(tr("Lay a plan under it"), start.scene->features());
    }
}

void FileCommands::choose_recording_to_compare() {
    QFileDialog* const dialog =
        file_dialog(window_, tr("Compare with a Recording"), folder(),
                    tr("Recordings and tracks (*%1 *.csv *.tsv *.txt *.gz);;All files (*)")
                        .arg(to_qt(file_extension)));
    dialog->setFileMode(QFileDialog::ExistingFiles);
    const auto take = [this](const QStringList& paths) {
        if (paths.size() != 1 || !is_experiment_file(to_path(paths.front()))) {
            import_files(paths);
            return;
        }
        try {
            const auto recording = recording_in(read_experiment(to_path(paths.front())).experiment);
            if (!recording)
                throw InputError(Cause::Missing, tr("It holds no recording.").toStdString());
            add_to_open(*recording);
        } catch (const InputError& error) {
            report(tr("The file could not be compared."), to_qt(error.what()));
        }
    };
    connect(dialog, &QFileDialog::filesSelected, this, take, Qt::QueuedConnection);
    dialog->open();
}

void FileCommands::open_preset(const Preset& preset) {
    replace_with({.experiment = preset.load()}, {}, &preset);
}

void FileCommands::open_unsaved(const Loaded& loaded, const QString& path,
                                const Continuation& then) {
    when_safe_to_leave([this, loaded, path, then] {
        document_.open_unsaved(loaded, path);
        Q_EMIT source_changed(nullptr);
        then();
    });
}

void FileCommands::replace_with(const Loaded& loaded, const QString& path, const Preset* preset) {
    const auto before = document_.fingerprint();
    when_safe_to_leave([this, loaded, path, preset, before] {
        // The question may have led to a save, over the very file that was read.
        if (!path.isEmpty() && path == document_.path() && document_.fingerprint() != before)
            return;
        document_.open(loaded, path);
        remember_file(path);
        Q_EMIT source_changed(preset);
    });
}

void FileCommands::when_safe_to_leave(const Continuation& go_on) {
    if (!document_.modified()) {
        go_on();
        return;
    }
    QMessageBox* const box =
        message_box(window_, QMessageBox::Question, tr("Save the changes to “%1”?").arg(name()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box->button(QMessageBox::Discard)->setText(tr("&Don't Save"));
    box->setDefaultButton(QMessageBox::Save);
    connect(
        box, &QDialog::finished, this,
        [this, go_on](int answer) {
            // More may be changed while a slow save is being written.
            if (answer == QMessageBox::Save) save([this, go_on] { when_safe_to_leave(go_on); });
            if (answer == QMessageBox::Discard) go_on();
        },
        Qt::QueuedConnection);
    box->open();
}

void FileCommands::choose_and_open() {
    QFileDialog* const dialog = file_dialog(window_, tr("Open"), folder(), experiment_filter());
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, &FileCommands::open_file,
            Qt::QueuedConnection);
    dialog->open();
}

void FileCommands::choose_and_import() {
    QStringList patterns;
    for (const std::string_view pattern : importable_patterns) patterns << to_qt(pattern);
    QFileDialog* const dialog = file_dialog(
        window_, tr("Import"), folder(),
        tr("Plans, networks and tracks (%1);;Pictures to trace (*.png *.jpg *.jpeg);;All files (*)")
            .arg(patterns.join(' ')));
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    connect(dialog, &QFileDialog::filesSelected, this, &FileCommands::take_files,
            Qt::QueuedConnection);
    dialog->open();
}

void FileCommands::save(const Continuation& then) {
    // A value that has been typed and not yet entered is meant to be saved.
    if (QWidget* const typing = QApplication::focusWidget()) {
        typing->clearFocus();
        typing->setFocus();
    }
    if (document_.path().isEmpty() || document_.is_template()) {
        choose_and_save(then);
    } else {
        save_to(document_.path(), Overwrite::IfUnchanged, then);
    }
}

QString FileCommands::stem() const {
    if (!document_.path().isEmpty()) return QFileInfo(document_.path()).completeBaseName();
    return as_stem(name());
}

void FileCommands::choose_and_save(const Continuation& then) {
    QString proposed = stem();
    if (document_.is_template()) {
        const QString student =
            as_stem(to_qt(document_.lesson().student.value_or(Student()).name).trimmed().left(60));
        proposed += '-' + (student.isEmpty() ? tr("answers") : student);
    }
    ask_where_to_save(
        window_, {tr("Save As"), folder(), proposed, experiment_filter(), {to_qt(file_extension)}},
        [this, then](const QString& path) { save_to(path, Overwrite::Always, then); });
}

void FileCommands::choose_and_save_starting_point() {
    const SaveRequest request{tr("Save as Starting Point"),
                              folder(),
                              stem() + tr("-start"),
                              experiment_filter(),
                              {to_qt(file_extension)}};
    ask_where_to_save(window_, request, [this](const QString& path) {
        document_.save_starting_point(path, [this, path](const Document::Failure& failure) {
            if (failure) {
                report(tr("The starting point was not saved."), failure->reason);
                return;
            }
            remember_file(path);
            Q_EMIT document_.notice(
                tr("Saved “%1”, which opens at step 0.").arg(QFileInfo(path).fileName()));
        });
    });
}

void FileCommands::save_to(const QString& path, Overwrite overwrite, const Continuation& then) {
    document_.save(path, overwrite, [this, path, then](const Document::Failure& failure) {
        if (failure) {
            if (failure->changed_on_disk) {
                ask_about_changed_file(then);
            } else {
                report(tr("The experiment was not saved."), failure->reason);
            }
            return;
        }
        remember_file(path);
        Q_EMIT source_changed(nullptr);
        then();
    });
}

void FileCommands::ask_about_changed_file(const Continuation& then) {
    QMessageBox* const box =
        message_box(window_, QMessageBox::Warning,
                    tr("“%1” has been changed on disk since you opened or saved it.\n\nOverwriting "
                       "it would lose those changes.")
                        .arg(name()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box->button(QMessageBox::Save)->setText(tr("Save &As…"));
    box->button(QMessageBox::Discard)->setText(tr("&Overwrite"));
    box->setDefaultButton(QMessageBox::Save);
    const auto act = [this, then](int answer) {
        if (answer == QMessageBox::Save) choose_and_save(then);
        if (answer == QMessageBox::Discard) save_to(document_.path(), Overwrite::Always, then);
    };
    connect(box, &QDialog::finished, this, act, Qt::QueuedConnection);
    box->open();
}

void FileCommands::report(const QString& headline, const QString& detail) {
    if (quiet_) {
        Q_EMIT document_.notice(headline + ' ' + detail);
        return;
    }
    message_box(window_, QMessageBox::Warning, headline + "\n\n" + detail, QMessageBox::Ok)->open();
}

void FileCommands::list_recent(QMenu& menu) {
    menu.clear();
    for (const QString& path : recent_files()) {
        const QFileInfo file(path);
        const QString place = menu.fontMetrics().elidedText(file.path(), Qt::ElideMiddle, 300);
        menu.addAction(tr("%1  (%2)").arg(file.fileName(), place).replace('&', "&&"), this,
                       [this, path] { open_file(path); });
    }
    if (menu.isEmpty()) menu.addAction(tr("None yet"))->setEnabled(false);
}

QString FileCommands::folder() const {
    const QString last = document_.path().isEmpty() ? recent_files().value(0) : document_.path();
    return last.isEmpty() ? QString() : QFileInfo(last).path();
}

}  // namespace throng::ui
