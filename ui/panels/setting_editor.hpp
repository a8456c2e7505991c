#pragma once

#include "panels/settings_model.hpp"

#include <QWidget>

#include <cstdint>
#include <functional>

namespace throng::ui {

enum class Arrangement : std::uint8_t { Panel, Toolbar };

/// The control for one row of a SettingsModel. A QDataWidgetMapper keeps its `value` current.
class SettingEditor : public QWidget {
    Q_OBJECT
    Q_PROPERTY(double value READ value WRITE show_value USER true)

public:
    /// The kind of editor that the row's setting needs, named after its key.
    static SettingEditor* create(SettingsModel& model, int row, Arrangement arrangement);

    double value() const { return value_; }
    void show_value(double value);
    SettingId id() const { return row_; }
    /// Marks it as the one that a lesson is about.
    void set_cued(bool cued);

protected:
    SettingEditor(SettingsModel& model, int row);

    const Setting& setting() const { return model_.setting(row_); }
    double first_value() const { return model_.first_value(row_); }
    QString label() const { return model_.index(row_).data().toString(); }
    void make_accessible(QWidget& control) const;
    void submit(double value);
    void set_dragging(bool held) { Q_EMIT model_.dragging(held); }

    /// Sets the controls from `value()`, without their signals.
    virtual void refresh() = 0;

private:
    SettingsModel& model_;
    int row_;
    double value_ = 0;
};

/// An editor for each row of the model that `wanted` accepts, all kept current while `owner` lives.
QList<SettingEditor*> mapped_editors(SettingsModel& model, Arrangement arrangement, QObject& owner,
                                     const std::function<bool(SettingId)>& wanted = {});

}  // namespace throng::ui
