#pragma once

#include "common/strings.hpp"
#include "document/document.hpp"

#include <QLabel>

namespace throng::ui {

/// The frame's caption, above the viewport. It takes no room when there is none.
class Caption : public QLabel {
public:
    explicit Caption(const Document& document) {
        setObjectName("caption");
        setTextFormat(Qt::PlainText);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        hide();
        connect(&document, &Document::snapshot_changed, this, [this, &document] {
            // At the pace of the charts, because figures that change faster cannot be read.
            if (std::exchange(shown_with_, document.snapshot()->plot) == document.snapshot()->plot)
                return;
            // Compared runs have theirs in their headings.
            const Snapshot& snapshot = *document.snapshot();
            setText(snapshot.panes.size() == 1 ? to_qt(snapshot.frame().caption) : QString());
            setVisible(!text().isEmpty());
        });
    }

private:
    std::shared_ptr<const Plot> shown_with_;
};

}  // namespace throng::ui
