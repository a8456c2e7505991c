#pragma once

#include <array>
#include <string_view>

namespace throng {

/// How a file spells each CameraMode.
inline constexpr std::array<std::string_view, 3> camera_modes{"auto", "fixed", "follow"};

/// How a file spells each EditScene::Verb.
inline constexpr std::array<std::string_view, 3> scene_verbs{"draw", "redraw", "erase"};

}  // namespace throng
