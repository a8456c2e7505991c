#pragma once

#include "document/document.hpp"

#include <QToolButton>

class QListWidget;

namespace throng::ui {

/// As "12.4 s: cohesion 0.8 to 2".
QString event_in_words(const Plot::Mark& event);

/// A button that opens the list of the run's events, each of which goes to its moment.
class EventList : public QToolButton {
    Q_OBJECT

public:
    /// Adds its commands to the menu.
    EventList(Document& document, QMenu& menu);

private:
    const std::vector<Plot::Mark>& events() const { return document_.snapshot()->plot->events; }
    Step step_of(const Plot::Mark& event) const {
        return Clock(document_.snapshot()->start).steps_in(event.place);
    }
    void open_list();
    void go_to_previous();
    void go_to_next();

    Document& document_;
    QWidget* popup_;
    QListWidget* list_;
};

}  // namespace throng::ui
