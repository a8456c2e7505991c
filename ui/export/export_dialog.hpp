#pragma once

#include "export/sheet.hpp"
#include "widgets/dialogs.hpp"
#include "widgets/job_bar.hpp"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;

namespace throng::ui {

class NumberField;

/// What every export has: a format, a size, a font and a theme, beside a preview of the result.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// What to offer to call the file, and where.
    struct Suggestion {
        QString folder;
        QString name;
    };

protected:
    ExportDialog(QWidget& parent, const QString& title, Subject subject,
                 const QList<Format>& formats, Suggestion suggestion);

    // These throw InputError if the form is at fault.
    /// Null while there is nothing to draw yet.
    virtual Drawing drawing() const = 0;
    /// By default, writes the drawing.
    virtual JobBar::Work writer(const std::filesystem::path& path) const;
    /// By default, copies the drawing.
    virtual void copy() const;
    Sheet sheet() const;

    virtual Provenance provenance() const = 0;
    virtual void format_chosen() {}

    Format format() const;
    void choose_format(Format format);
    JobBar& job() const { return *job_; }
    /// Rows go above those of the sheet, in order. An edit to any field in one renews the preview.
    void add_row(const QString& label, const QList<QWidget*>& fields);
    void refresh();

    void resizeEvent(QResizeEvent* event) override;
    void done(int result) override;

private:
    void add_sheet_rows(const QList<Format>& formats);
    void show_usual_sheet();
    void convert_size();
    void draw_preview();
    void save();
    void attempt(const std::function<void()>& action);

    Subject subject_;
    Suggestion suggestion_;
    QFormLayout* form_;
    int own_rows_ = 0;
    QComboBox* format_ = nullptr;
    NumberField* width_ = nullptr;
    NumberField* height_ = nullptr;
    QComboBox* unit_ = nullptr;
    /// What the width and height are in, until they are converted.
    Sheet::Unit size_unit_ = Sheet::Unit::Pixels;
    NumberField* font_ = nullptr;
    QComboBox* theme_ = nullptr;
    /// Until the user sets them, the size and theme follow the format.
    bool sheet_is_usual_ = true;
    bool form_is_at_fault_ = false;
    QLabel* preview_;
    QTimer preview_due_;
    JobBar* job_;
    QPushButton* copy_;
    QPushButton* save_;
};

}  // namespace throng::ui
