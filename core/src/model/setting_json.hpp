#pragma once

#include "model/setting.hpp"

#include <nlohmann/json.hpp>

namespace throng {

using Json = nlohmann::ordered_json;

inline Json value_as_json(const Setting& setting, double value) {
    switch (setting.kind) {
        case Kind::Switch: return value != 0;
        case Kind::Choice: return spell(setting, value);
        case Kind::Whole: return static_cast<std::int64_t>(value);
        case Kind::Real: break;
    }
    return value;
}

}  // namespace throng
