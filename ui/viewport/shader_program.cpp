#include "viewport/shader_program.hpp"

#include "common/strings.hpp"

#include <stdexcept>

namespace throng::ui {

ShaderProgram::ShaderProgram(const QString& name) {
    const QByteArray vertex =
        read_resource("shaders/common.vert") + read_resource("shaders/" + name + ".vert");
    const QByteArray fragment = read_resource("shaders/" + name + ".frag");
    if (!addShaderFromSourceCode(QOpenGLShader::Vertex, vertex) ||
        !addShaderFromSourceCode(QOpenGLShader::Fragment, fragment) || !link())
        throw std::runtime_error("the graphics driver refused a shader: " + log().toStdString());
}

void ShaderProgram::set(const char* uniform, double value) {
    setUniformValue(uniform, static_cast<float>(value));
}

void ShaderProgram::set(const char* uniform, Vec2 value) {
    setUniformValue(uniform, static_cast<float>(value.x), static_cast<float>(value.y));
}

}  // namespace throng::ui
