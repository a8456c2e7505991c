// Uses the real window at random, and never waits for it to catch up.
// THRONG_MONKEY_SEED gives another sequence.

#include "support/random_edits.hpp"
#include "ui/window_fixture.hpp"

#include <QAbstractButton>
#include <QComboBox>
#include <QFileDialog>
#include <QMenu>
#include <QMenuBar>
#include <QSlider>

namespace throng::ui {
namespace {

class Monkey : public Window, public testing::WithParamInterface<int> {
protected:
    std::size_t pick(std::size_t count) { return test::pick(random, count); }
    int below(qsizetype count) { return static_cast<int>(pick(static_cast<std::size_t>(count))); }
    QPoint anywhere_in(const QWidget& widget) {
        return {below(widget.width()), below(widget.height())};
    }

    template <class Widget>
    Widget* any(const QWidget& within) {
        auto all = within.findChildren<Widget*>();
        all.removeIf([](const Widget* each) { return !each->isVisible() || !each->isEnabled(); });
        return all.empty() ? nullptr : all[below(all.size())];
    }

    void drag_across(QWidget* widget) {
        const QPointer<QWidget> alive = widget;
        if (!alive.isNull()) QTest::mousePress(alive, Qt::LeftButton, {}, anywhere_in(*alive));
        for (int move = 0; move < 3 && !alive.isNull(); ++move) {
            move_mouse(*alive, anywhere_in(*alive), Qt::LeftButton);
            QTest::qWait(below(8));
        }
        if (!alive.isNull()) QTest::mouseRelease(alive, Qt::LeftButton, {}, anywhere_in(*alive));
    }

    void trigger_any_command() {
        auto actions = window->findChildren<QAction*>();
        // These two would end the test, or wait for a person.
        actions.removeIf([](const QAction* action) {
            return action->objectName().isEmpty() || action->objectName() == "quit" ||
                   action->objectName() == "about" || !action->isVisible() ||
                   action->menu() != nullptr;
        });
        actions[below(actions.size())]->trigger();
    }

    /// Returns whether there was a dialog.
    bool deal_with_dialog() {
        QWidget* const open = QApplication::activeModalWidget();
        if (auto* const box = qobject_cast<QMessageBox*>(open)) {
            box->buttons()[below(box->buttons().size())]->click();
        } else if (auto* const files = qobject_cast<QFileDialog*>(open)) {
            if (files->acceptMode() == QFileDialog::AcceptSave)
                choose_file(folder / std::to_string(++files_made));
            else
                files->reject();
        } else if (open != nullptr) {
            auto* const button = any<QAbstractButton>(*open);
            if (button != nullptr && pick(4) > 0)
                button->click();
            else
                open->close();
        }
        return open != nullptr;
    }

    void act() {
        if (QWidget* const popup = QApplication::activePopupWidget()) popup->close();
        if (deal_with_dialog()) return;
        switch (pick(12)) {
            case 0: window->files().open_preset(all_presets()[pick(all_presets().size())]); break;
            case 1:
            case 2: drag_across(any<QSlider>(*window)); break;
            case 3:
            case 4: drag_across(&viewport()); break;
            case 5: drag_across(&find("timeline")); break;
            case 6:
                if (pick(2) == 0) {
                    document().undo_stack().undo();
                } else {
                    document().undo_stack().redo();
                }
                break;
            case 7:
                if (auto* const box = any<QComboBox>(*window))
                    QTest::keyClick(box, pick(2) == 0 ? Qt::Key_Down : Qt::Key_Up);
                break;
            case 8:
                if (pick(4) == 0) {
                    find<QAction>("export_picture").trigger();
                } else {
                    turn_wheel(viewport(), anywhere_in(viewport()), below(9) - 4);
                }
                break;
            default: trigger_any_command();
        }
    }

    Random random{static_cast<std::uint64_t>(qEnvironmentVariableIntValue("THRONG_MONKEY_SEED")),
                  Purpose("monkey"), static_cast<std::uint64_t>(GetParam())};
    int files_made = 0;
};

TEST_P(Monkey, CannotCrashOrHangTheWindow) {
    for (int turn = 0; turn < 250; ++turn) {
        act();
        QTest::qWait(below(15));
        ASSERT_THAT(banner_text().toStdString(), testing::Not(testing::HasSubstr("has stopped")));
    }
    while (QWidget* const open = QApplication::activeModalWidget()) {
        // Closing a question about unsaved work keeps the dialog that asked it open.
        const auto* const box = qobject_cast<QMessageBox*>(open);
        QAbstractButton* const discard =
            box != nullptr ? box->button(QMessageBox::Discard) : nullptr;
        if (discard != nullptr) {
            discard->click();
        } else {
            open->close();
        }
        QApplication::processEvents();
    }

    // It still answers, and closes in the middle of a long step.
    document().open({test::preset("murmuration", {"count=200000"})});
    wait_until([&] { return snapshot().agents == 200'000; });
    window->close();
    EXPECT_FALSE(window->isVisible());
    window.reset();
}

INSTANTIATE_TEST_SUITE_P(Seeds, Monkey, testing::Range(0, 4));

}  // namespace
}  // namespace throng::ui
