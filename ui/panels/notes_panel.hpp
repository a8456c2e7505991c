#pragma once

#include "document/document.hpp"

#include <QTextBrowser>

namespace throng::ui {

/// The experiment's title and notes. They may come from anyone, so nothing that they name is
/// fetched or run; a web link opens only when it is clicked.
class NotesPanel : public QTextBrowser {
    Q_OBJECT

public:
    explicit NotesPanel(const Document& document);

    QVariant loadResource(int type, const QUrl& name) override;

private:
    void show_notes(const Document& source);
};

}  // namespace throng::ui
