#pragma once

#include "model/simulation.hpp"

#include <QAbstractListModel>

#include <span>

namespace throng::ui {

struct SettingsContext {
    /// For each row, why it makes no difference, if it makes none. It may be left empty.
    std::vector<std::optional<std::string>> unused;
    /// The groups among this many rows at the top can be removed.
    int removable_rows = 0;
    /// Those that the experiment opened with. If it is empty, they were the defaults.
    Values first_values;
};

/// A list of declared settings and their values, one in each row. It changes no value itself:
/// `setData` asks, by a signal, and `show` brings the answer.
class SettingsModel : public QAbstractListModel {
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    void declare(std::span<const Setting> settings, Values values, SettingsContext context = {});
    void show(const Values& values);
    void show_landmarks(const std::vector<Landmark>& landmarks);
    const Landmark* landmark(int row) const;
    /// The row that a lesson is about.
    void set_cue(std::optional<SettingId> row);
    std::optional<SettingId> cue() const { return cue_; }
    bool shows(std::span<const Setting> settings) const {
        return settings_.data() == settings.data();
    }
    const Values& values() const { return values_; }
    const SettingsContext& context() const { return context_; }
    const Setting& setting(int row) const { return settings_[row]; }

    double first_value(int row) const {
        return context_.first_values.empty() ? setting(row).initial : context_.first_values[row];
    }

    int rowCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role = Qt::EditRole) override;

Q_SIGNALS:
    void edited(throng::SettingId id, double value);
    /// The edits between a true and a false are one drag of a slider.
    void dragging(bool held);
    void landmarks_changed();
    void cue_changed();
    /// Asks for the group that starts at this row to go.
    void group_removed(throng::SettingId row);

private:
    std::optional<std::string> why_unused(int row) const {
        return context_.unused.empty() ? std::nullopt : context_.unused[row];
    }
    QString tooltip(int row) const;

    std::span<const Setting> settings_;
    Values values_;
    std::vector<Landmark> landmarks_;
    std::optional<SettingId> cue_;
    SettingsContext context_;
};

}  // namespace throng::ui
