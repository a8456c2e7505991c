#pragma once

#include <throng/vec2.hpp>

#include <QString>

namespace throng::ui {

/// A pair of shaders from resources/shaders. One context must be current for as long as it lives.
class ShaderProgram {
public:
    /// Throws std::runtime_error if the driver refuses them.
    explicit ShaderProgram(const QString& name);
    ShaderProgram(const ShaderProgram&) = delete;
    ShaderProgram(ShaderProgram&&) = delete;
    ShaderProgram& operator=(const ShaderProgram&) = delete;
    ShaderProgram& operator=(ShaderProgram&&) = delete;
    ~ShaderProgram();

    void use() const;
    int location_of(const char* uniform) const;
    /// It must be in use.
    void set(const char* uniform, double value) const;
    void set(const char* uniform, Vec2 value) const;

private:
    unsigned id_;
};

}  // namespace throng::ui
