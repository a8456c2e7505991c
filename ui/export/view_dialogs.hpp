#pragma once

#include "export/clip.hpp"
#include "export/export_dialog.hpp"

namespace throng::ui {

class PictureDialog : public ExportDialog {
    Q_OBJECT

public:
    /// The shot has the charts, which are left out unless they are asked for.
    PictureDialog(QWidget& parent, Suggestion suggestion, Shot shot);

protected:
    PictureDialog(QWidget& parent, const QString& title, const QList<Format>& formats,
                  Suggestion suggestion, Shot shot);

    Drawing drawing() const override;
    Provenance provenance() const override { return provenance_of(shot_.start, shot_.step); }
    void add_charts_row();
    bool with_charts() const;

private:
    Shot shot_;
    QCheckBox* charts_;
};

/// Its preview is the present moment.
class ClipDialog : public PictureDialog {
    Q_OBJECT

public:
    ClipDialog(QWidget& parent, Suggestion suggestion, Shot shot, Experiment experiment,
               double to_seconds);

private:
    Drawing drawing() const override;
    JobBar::Work writer(const std::filesystem::path& path) const override;
    void format_chosen() override;
    Clip clip() const;

    Experiment experiment_;
    NumberField* from_;
    NumberField* to_;
    NumberField* rate_;
    QLabel* count_;
};

}  // namespace throng::ui
