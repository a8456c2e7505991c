#include "viewport/shader_program.hpp"

#include "common/strings.hpp"

#include <epoxy/gl.h>

#include <array>
#include <stdexcept>

namespace throng::ui {
namespace {

void attach(GLuint program, GLenum kind, const QByteArray& source) {
    const GLuint shader = glCreateShader(kind);
    const char* const text = source.constData();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

}  // namespace

ShaderProgram::ShaderProgram(const QString& name) : id_(glCreateProgram()) {
    attach(id_, GL_VERTEX_SHADER,
           read_resource("shaders/common.vert") + read_resource("shaders/" + name + ".vert"));
    attach(id_, GL_FRAGMENT_SHADER, read_resource("shaders/" + name + ".frag"));
    glLinkProgram(id_);
    GLint linked = GL_FALSE;
    glGetProgramiv(id_, GL_LINK_STATUS, &linked);
    if (linked == GL_TRUE) return;
    std::array<char, 1024> log{};
    glGetProgramInfoLog(id_, log.size(), nullptr, log.data());
    glDeleteProgram(id_);
    throw std::runtime_error("the graphics driver refused a shader: " + std::string(log.data()));
}

ShaderProgram::~ShaderProgram() {
    glDeleteProgram(id_);
}

void ShaderProgram::use() const {
    glUseProgram(id_);
}

int ShaderProgram::location_of(const char* uniform) const {
    return glGetUniformLocation(id_, uniform);
}

void ShaderProgram::set(const char* uniform, double value) const {
    glUniform1f(location_of(uniform), static_cast<float>(value));
}

void ShaderProgram::set(const char* uniform, Vec2 value) const {
    glUniform2f(location_of(uniform), static_cast<float>(value.x), static_cast<float>(value.y));
}

}  // namespace throng::ui
