#include "marking/class_window.hpp"

#include "common/strings.hpp"
#include "format/reader.hpp"
#include "homework/class_folder.hpp"
#include "io/output_file.hpp"
#include "widgets/dialogs.hpp"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTableView>

namespace throng::ui {

ClassWindow::ClassWindow(QWidget& parent, const Appearance& appearance)
    : QDialog(&parent),
      model_(appearance),
      heading_(wrapped_label(StyleRole::Plain)),
      table_(named<QTableView>("class_table", tr("The class"))),
      job_(new JobBar),
      export_(push_button("export_class", tr("&Export CSV…"), [this] { export_table(); })) {
    const int line = fontMetrics().height();
    heading_->setObjectName("class_heading");
    table_->setModel(&model_);
    table_->setWordWrap(false);
    table_->setSelectionMode(QTableView::SingleSelection);
    table_->setTabKeyNavigation(false);
    table_->setHorizontalScrollMode(QTableView::ScrollPerPixel);
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table_->horizontalHeader()->setTextElideMode(Qt::ElideRight);
    table_->verticalHeader()->setDefaultSectionSize(line * 3 / 2);

    auto* const top = new QHBoxLayout;
    top->addWidget(heading_, 1);
    top->addWidget(push_button("choose_task", tr("Choose the &Task…"), [this] { choose_task(); }));
    top->addWidget(
        push_button("read_again", tr("&Read Again"), [this] { read_folder(folder_, task_); }));
    auto* const bottom = new QHBoxLayout;
    bottom->addWidget(job_, 1);
    for (QPushButton* button :
         {push_button("open_file", tr("&Open"), [this] { open_at(table_->currentIndex()); }),
          export_, push_button("close", tr("Close"), [this] { hide(); })})
        bottom->addWidget(button, 0, Qt::AlignBottom);
    auto* const column = new QVBoxLayout(this);
    column->addLayout(top);
    column->addWidget(table_, 1);
    column->addLayout(bottom);

    connect(&model_, &ClassModel::modelReset, this, [this, line] {
        for (int each = 0; each < model_.columnCount(); ++each)
            table_->setColumnWidth(each, model_.width_of(each) * line);
        if (model_.rowCount() > 0) table_->setCurrentIndex(model_.index(0, 0));
    });
    connect(&model_, &ClassModel::failed, job_, &JobBar::complain);
    connect(table_, &QTableView::activated, this, [this](const QModelIndex& cell) {
        if (!cell.flags().testFlag(Qt::ItemIsEditable)) open_at(cell);
    });
    table_->setFocus();
}

/// The job and the table use the model, which would go before them.
ClassWindow::~ClassWindow() {
    job_->abandon();
    delete table_;
}

void ClassWindow::read_folder(const QString& folder, const QString& task) {
    job_->abandon();
    model_.clear();
    if (folder_.isEmpty())
        resize((QSize(84, 44) * fontMetrics().height()).boundedTo(parentWidget()->size() * 0.94));
    folder_ = folder;
    task_ = task;
    setWindowTitle(tr("Marking %1").arg(QDir(folder).dirName()));
    heading_->clear();
    // Half a class must not pass for the whole of it.
    export_->setEnabled(false);
    const auto on_this_thread = [this, reading = ++readings_](const std::function<void()>& step) {
        QMetaObject::invokeMethod(
            this,
            [this, reading, step] {
                if (reading == readings_) step();
            },
            Qt::QueuedConnection);
    };
    const auto work = [this, folder, task, on_this_thread](const Progress& progress) {
        const ClassFolder all = read_class_folder(
            to_path(folder), task.isEmpty() ? std::nullopt : std::optional(to_path(task)));
        const auto asked =
            all.task ? std::optional(read_experiment(*all.task).experiment) : std::nullopt;
        on_this_thread([this, all] {
            describe(all.task ? path_to_qt(all.task->filename()) : QString(), all.files.size());
        });
        for (std::size_t index = 0; index < all.files.size(); ++index) {
            const Summary row = summarise(all.files[index], asked ? &*asked : nullptr,
                                          usual_patience, progress.stop());
            progress.at(static_cast<double>(index + 1) / static_cast<double>(all.files.size()));
            on_this_thread([this, row] { model_.add(row); });
        }
    };
    job_->start(tr("Replaying"), work, [this] {
        export_->setEnabled(model_.rowCount() > 0);
        job_->say(
            tr("Double-click a name or an answer to see the run. Marks and comments go into "
               "copies, in the folder “marked”."));
    });
}

void ClassWindow::describe(const QString& task, std::size_t files) {
    const QString count = files == 1 ? tr("1 file") : tr("%1 files").arg(files);
    if (files == 0) {
        heading_->setText(
            tr("This folder has no experiments to mark. Those in folders inside it are not looked "
               "for."));
    } else if (task.isEmpty()) {
        heading_->setText(tr("%1, each marked by the values that it holds itself. Choose the task "
                             "to mark by your own.")
                              .arg(count));
    } else {
        heading_->setText(tr("%1, marked against %2").arg(count, task));
    }
}

void ClassWindow::select(int row) {
    table_->setCurrentIndex(model_.index(row, std::max(0, table_->currentIndex().column())));
}

void ClassWindow::open_at(const QModelIndex& cell) {
    if (cell.isValid()) Q_EMIT file_wanted(cell.row(), model_.page_of(cell.column()));
}

void ClassWindow::choose_task() {
    QFileDialog* const dialog =
        file_dialog(*this, tr("Choose the Task"), folder_,
                    tr("Throng experiments (*%1)").arg(to_qt(file_extension)));
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this,
            [this](const QString& task) { read_folder(folder_, task); });
    dialog->open();
}

void ClassWindow::export_table() {
    ask_where_to_save(*this, {tr("Export CSV"), folder_, tr("marks"), tr("CSV (*.csv)"), {".csv"}},
                      [this](const QString& path) {
                          try {
                              OutputFile file(to_path(path));
                              file.write(csv_of(model_.rows()));
                              file.commit();
                              job_->say(tr("Saved as %1").arg(QDir::toNativeSeparators(path)));
                          } catch (const std::exception& error) {
                              job_->complain(to_qt(error.what()));
                          }
                      });
}

}  // namespace throng::ui
