#include "recovery/recovery.hpp"

#include "common/strings.hpp"
#include "widgets/actions.hpp"
#include "widgets/dialogs.hpp"

#include <QAbstractButton>
#include <QLocale>

namespace throng::ui {

Recovery::Recovery(Document& document, FileCommands& files, QWidget& window)
    : document_(document), files_(files), window_(window), autosave_(document, files) {}

void Recovery::populate(QMenu& menu) {
    add_action(menu, {"recover", tr("Recover &Unsaved Work…")}, [this] {
        if (!offer()) Q_EMIT document_.notice(tr("There is no unsaved work to recover."));
    });
}

bool Recovery::offer() {
    auto orphans = Slot::claim_orphans();
    if (orphans.empty()) return false;
    const std::shared_ptr<Slot> slot = std::move(orphans.front());

    QString text =
        tr("Throng ended before the changes to “%1” were saved. They were kept on %2.")
            .arg(slot->origin().name,
                 QLocale(QLocale::English).toString(slot->kept_at(), tr("d MMMM 'at' HH:mm")));
    if (orphans.size() > 1)
        text += "\n\n" + tr("There is older work too: see File › Recover Unsaved Work.");
    QMessageBox* const box =
        message_box(window_, QMessageBox::Question, text,
                    QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel);
    box->button(QMessageBox::Open)->setText(tr("&Recover"));
    box->button(QMessageBox::Discard)->setText(tr("&Discard"));
    box->button(QMessageBox::Cancel)->setText(tr("Ask &Later"));
    box->setDefaultButton(QMessageBox::Open);
    const auto act = [this, slot](int answer) {
        if (answer == QMessageBox::Open) recover(slot);
        if (answer != QMessageBox::Discard) return;
        slot->clear();
        offer();
    };
    connect(box, &QDialog::finished, this, act, Qt::QueuedConnection);
    box->open();
    return true;
}

void Recovery::recover(const std::shared_ptr<Slot>& slot) {
    try {
        const Origin origin = slot->origin();
        Loaded loaded = slot->read_work();
        loaded.fingerprint = origin.fingerprint;
        files_.open_unsaved(loaded, origin.path, [this, slot] { autosave_.adopt(slot); });
    } catch (const InputError& error) {
        files_.report(tr("The work could not be recovered, and has been left where it is."),
                      to_qt(error.what()));
    }
}

}  // namespace throng::ui
