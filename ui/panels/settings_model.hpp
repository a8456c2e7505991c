#pragma once

#include "model/simulation.hpp"

#include <QAbstractListModel>

#include <span>

namespace throng::ui {

/// A list of declared settings and their values, one in each row. It changes no value itself:
/// `setData` asks, by a signal, and `show` brings the answer.
class SettingsModel : public QAbstractListModel {
    Q_OBJECT

public:
    using QAbstractListModel::QAbstractListModel;

    void declare(std::span<const Setting> settings, Values values, bool agents_listed = false);
    void show(const Values& values);
    void show_landmarks(const std::vector<Landmark>& landmarks);
    const Landmark* landmark(int row) const;
    const Values& values() const { return values_; }
    bool agents_listed() const { return agents_listed_; }
    const Setting& setting(int row) const { return settings_[row]; }

    int rowCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role = Qt::EditRole) override;

Q_SIGNALS:
    void edited(throng::SettingId id, double value);
    /// The edits between a true and a false are one drag of a slider.
    void dragging(bool held);
    void landmarks_changed();

private:
    bool is_moot(const Setting& setting) const {
        return agents_listed_ && setting.effect == Effect::Placement;
    }
    QString tooltip(const Setting& setting) const;

    std::span<const Setting> settings_;
    Values values_;
    std::vector<Landmark> landmarks_;
    bool agents_listed_ = false;
};

}  // namespace throng::ui
