#pragma once

#include <throng/vec2.hpp>

#include <QOpenGLShaderProgram>

namespace throng::ui {

/// A pair of shaders from resources/shaders.
class ShaderProgram : public QOpenGLShaderProgram {
public:
    /// Throws std::runtime_error if the driver refuses them.
    explicit ShaderProgram(const QString& name);

    /// It must be bound.
    void set(const char* uniform, double value);
    void set(const char* uniform, Vec2 value);
};

}  // namespace throng::ui
