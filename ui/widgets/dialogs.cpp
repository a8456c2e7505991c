#include "widgets/dialogs.hpp"

#include <QCoreApplication>

#include <algorithm>

namespace throng::ui {

QMessageBox* message_box(QWidget& parent, QMessageBox::Icon kind, const QString& text,
                         QMessageBox::StandardButtons buttons) {
    auto* const box =
        new QMessageBox(kind, QCoreApplication::applicationName(), {}, buttons, &parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    return box;
}

QFileDialog* file_dialog(QWidget& parent, const QString& caption, const QString& folder,
                         const QString& filter) {
    auto* const dialog = new QFileDialog(&parent, caption, folder, filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setViewMode(QFileDialog::List);
    return dialog;
}

void ask_where_to_save(QWidget& parent, const SaveRequest& request,
                       const std::function<void(const QString&)>& chosen) {
    const QString ending = request.endings.front();
    const QString extension = ending.mid(ending.lastIndexOf('.'));
    QFileDialog* const dialog =
        file_dialog(parent, request.caption, request.folder, request.filter);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(extension);
    dialog->selectFile(request.name + ending);

    // The dialog takes the ".5" of "v1.5" for an extension, and adds none.
    const auto complete = [&parent, request, chosen, ending, extension](const QString& typed) {
        const auto is_its_ending = [&](const QString& one) {
            return typed.endsWith(one, Qt::CaseInsensitive);
        };
        const QString stem = is_its_ending(extension) ? typed.chopped(extension.size()) : typed;
        const QString path =
            std::ranges::any_of(request.endings, is_its_ending) ? typed : stem + ending;
        if (path == typed || !QFileInfo::exists(path)) {
            chosen(path);
            return;
        }
        QMessageBox* const box = message_box(
            parent, QMessageBox::Question,
            QMessageBox::tr("“%1” already exists. Replace it?").arg(QFileInfo(path).fileName()),
            QMessageBox::Yes | QMessageBox::No);
        QObject::connect(box, &QDialog::finished, &parent, [chosen, path](int answer) {
            if (answer == QMessageBox::Yes) chosen(path);
        });
        box->open();
    };
    QObject::connect(dialog, &QFileDialog::fileSelected, &parent, complete);
    dialog->open();
}

}  // namespace throng::ui
