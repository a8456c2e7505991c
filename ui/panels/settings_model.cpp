#include "panels/settings_model.hpp"

#include "common/strings.hpp"

namespace throng::ui {

void SettingsModel::declare(std::span<const Setting> settings, Values values,
                            SettingsContext context) {
    beginResetModel();
    settings_ = settings;
    values_ = std::move(values);
    context_ = std::move(context);
    landmarks_.clear();
    endResetModel();
}

void SettingsModel::show(const Values& values) {
    for (int row = 0; row < rowCount(); ++row) {
        if (std::exchange(values_[row], values[row]) != values[row])
            Q_EMIT dataChanged(index(row), index(row));
    }
}

void SettingsModel::show_landmarks(const std::vector<Landmark>& landmarks) {
    if (std::exchange(landmarks_, landmarks) != landmarks) Q_EMIT landmarks_changed();
}

void SettingsModel::set_cue(std::optional<SettingId> row) {
    if (std::exchange(cue_, row) != row) Q_EMIT cue_changed();
}

const Landmark* SettingsModel::landmark(int row) const {
    const auto found =
        std::ranges::find(landmarks_, static_cast<SettingId>(row), &Landmark::parameter);
    return found != landmarks_.end() ? &*found : nullptr;
}

int SettingsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(settings_.size());
}

Qt::ItemFlags SettingsModel::flags(const QModelIndex& index) const {
    return index.isValid() && !why_unused(index.row()) ? Qt::ItemIsEnabled | Qt::ItemIsEditable
                                                       : Qt::NoItemFlags;
}

QVariant SettingsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    switch (role) {
        case Qt::DisplayRole: return translated(setting(index.row()).label);
        case Qt::EditRole: return values_[index.row()];
        case Qt::ToolTipRole: return tooltip(index.row());
        case Qt::AccessibleDescriptionRole: return translated(setting(index.row()).help);
        default: return {};
    }
}

bool SettingsModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable)) return false;
    if (!allows(setting(index.row()), value.toDouble())) return false;
    Q_EMIT edited(index.row(), value.toDouble());
    return true;
}

QString SettingsModel::tooltip(int row) const {
    const Setting& setting = settings_[row];
    const bool is_number = setting.kind == Kind::Real || setting.kind == Kind::Whole;
    QStringList lines{is_number && !setting.group.empty()
                          ? tr("Higher: %1").arg(translated(setting.help))
                          : translated(setting.help)};
    if (const auto reason = why_unused(row)) {
        lines << tr("It has no effect here, because %1.").arg(translated(*reason));
    } else if (!acts_live(setting)) {
        lines << tr("Changing it restarts the run.");
    }
    lines << tr("%1: %2").arg(to_qt(setting.key), to_qt(allowed_values(setting)));
    return plain_tooltip(lines.join('\n'));
}

}  // namespace throng::ui
