#pragma once

#include "panels/preset_index.hpp"

#include <QDialog>

class QLabel;
class QLineEdit;
class QListWidget;

namespace throng::ui {

/// Every preset's picture, under its model's name. A click or Enter chooses one.
class PresetGallery : public QDialog {
    Q_OBJECT

public:
    PresetGallery(QWidget& parent, QList<PresetEntry> entries, const QString& search);

    /// Once it has been accepted.
    const Preset& choice() const { return *current()->preset; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const PresetEntry* current() const;
    void fill();
    void fit_headings();

    QList<PresetEntry> entries_;
    QLineEdit* search_;
    QListWidget* tiles_;
    QLabel* blurb_;
};

}  // namespace throng::ui
