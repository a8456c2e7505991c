#pragma once

#include "theme/theme.hpp"

#include <QTextBrowser>

namespace throng::ui {

/// Passages of Markdown. They may come from anyone, so nothing that they name is fetched or run; a
/// web link opens only when it is clicked.
class ProseView : public QTextBrowser {
    Q_OBJECT

public:
    struct Passage {
        QString heading;
        QString markdown;

        friend bool operator==(const Passage&, const Passage&) = default;
    };

    explicit ProseView(const Appearance& appearance);

    /// Scrolls to the last of them.
    void show_passages(const QList<Passage>& passages);
    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void compose();
    void scroll_to_last();

    const Appearance& appearance_;
    QList<Passage> passages_;
    /// Where the last passage begins, in characters.
    int last_ = 0;
};

/// Gives Markdown's code the size of the text round it, and a block of it a ground of its own.
void style_code(QTextDocument& document, const Theme& theme);
/// Any other kind of link is ignored.
void open_if_on_the_web(const QUrl& link);

}  // namespace throng::ui
