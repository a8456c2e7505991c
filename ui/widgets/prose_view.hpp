#pragma once

#include "prose/slide.hpp"
#include "theme/theme.hpp"

#include <QTextBrowser>

namespace throng::ui {

/// A slide's passages. A web link opens only when it is clicked.
class ProseView : public QTextBrowser {
    Q_OBJECT

public:
    enum class Scroll : std::uint8_t { ToLast, ToTop, Stay };

    explicit ProseView(const Appearance& appearance);

    void show_slide(const Slide& slide, Scroll scroll);
    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void compose();
    void scroll_to_last();

    const Appearance& appearance_;
    Slide slide_;
    Scroll scroll_ = Scroll::ToTop;
    /// Where the last passage begins, in characters.
    int last_ = 0;
};

/// Any other kind of link is ignored.
void open_if_on_the_web(const QUrl& link);

}  // namespace throng::ui
