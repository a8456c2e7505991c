#include "format/parameters_json.hpp"

#include "model/common_settings.hpp"
#include "model/setting_json.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

namespace throng {
namespace {

/// What a quantity is multiplied by when time is counted in frames.
double per_frame_factor(std::string_view unit, double frame_seconds) {
    if (unit == "s") return 1 / frame_seconds;
    if (unit.ends_with("/s")) return frame_seconds;
    if (unit.ends_with("/s²")) return frame_seconds * frame_seconds;
    if (unit.ends_with("/√s")) return std::sqrt(frame_seconds);
    return 1;
}

}  // namespace

std::string parameters_as_json(const Model& model, const Values& parameters, TimeUnit unit) {
    const bool per_frame = unit == TimeUnit::Frame;
    const double frame_seconds = parameters[index_of(time_step_key, model.parameters)];
    Json json{{"model", model.key}, {"time_unit", per_frame ? "frame" : "second"}};
    for (SettingId id = 0; id < parameters.size(); ++id) {
        const Setting& setting = model.parameters[id];
        const double factor = per_frame ? per_frame_factor(setting.unit, frame_seconds) : 1;
        double value = parameters[id];
        // Twelve digits make 216 / 60 into 3.6, and not 3.5999999999999996.
        if (factor != 1) value = to_figures(value * factor, 12);
        json[setting.key] = value_as_json(setting, value);
    }
    return json.dump(2) + '\n';
}

}  // namespace throng
