#pragma once

#include "document/lesson_player.hpp"
#include "export/export_dialog.hpp"
#include "files/file_commands.hpp"
#include "painting/shot.hpp"

namespace throng::ui {

/// The File menu's exports.
class ExportCommands : public QObject {
    Q_OBJECT

public:
    ExportCommands(Document& document, const LessonPlayer& player, FileCommands& files,
                   QWidget& window)
        : document_(document), player_(player), files_(files), window_(window) {}

    void populate(QMenu& menu);
    void export_chart(ChartId chart);
    /// For a file that is named after the experiment and, if given, a part of it.
    ExportDialog::Suggestion suggestion(std::string_view part = {}) const;

    /// Pauses, so that what is exported is what is seen, and calls `open` once the run is at rest.
    void at_rest(const std::function<void(const ExperimentFile&)>& open);

private:
    Shot shot() const;
    void export_clip(const ExperimentFile& experiment);
    /// Tells the user of whatever it throws.
    void attempt(FunctionRef<void()> work);
    void export_plan();
    void export_web_page();

    Document& document_;
    const LessonPlayer& player_;
    FileCommands& files_;
    QWidget& window_;
};

}  // namespace throng::ui
