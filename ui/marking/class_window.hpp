#pragma once

#include "marking/class_model.hpp"
#include "widgets/job_bar.hpp"

#include <QDialog>

class QTableView;

namespace throng::ui {

/// The table of a folder's files, which fills as they are replayed.
class ClassWindow : public QDialog {
    Q_OBJECT

public:
    ClassWindow(QWidget& parent, const Appearance& appearance);
    ~ClassWindow() override;

    ClassModel& model() { return model_; }
    /// Without a task, a starting point in the folder is taken for it.
    void read_folder(const QString& folder, const QString& task = {});
    void select(int row);

Q_SIGNALS:
    /// At a page, if that is what was clicked.
    void file_wanted(int row, std::optional<std::size_t> page);

private:
    void open_at(const QModelIndex& cell);
    void choose_task();
    void export_table();
    void describe(const QString& task, std::size_t files);

    ClassModel model_;
    QString folder_;
    QString task_;
    int readings_ = 0;
    QLabel* heading_;
    QTableView* table_;
    JobBar* job_;
    QPushButton* export_;
};

}  // namespace throng::ui
