#pragma once

#include "format/presets.hpp"

#include <QIcon>

namespace throng::ui {

/// A preset as it is listed.
struct PresetEntry {
    /// Whether each word of a search is somewhere in its name, its model's, its notes or its pages'
    /// titles.
    bool matches(const QString& search) const;

    const Preset* preset = nullptr;
    QString title;
    QString shelf;
    QIcon thumbnail;
    QString file_of_thumbnail;
    /// The opening of its notes.
    QString blurb;
    QString words;
};

/// The lessons, and then the rest in the order of their models.
QList<PresetEntry> preset_entries();

}  // namespace throng::ui
