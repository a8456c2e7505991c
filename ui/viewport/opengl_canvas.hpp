#pragma once

#include "viewport/opengl_renderer.hpp"

#include <QOpenGLWidget>

#include <optional>

namespace throng::ui {

/// A surface with an OpenGlRenderer, which leaves the mouse and the keys to its parent.
class OpenGlCanvas : public QOpenGLWidget {
    Q_OBJECT

public:
    explicit OpenGlCanvas(QWidget* parent);
    ~OpenGlCanvas() override;

    /// To be called before the application is made.
    static void request_opengl();
    /// The computer has an OpenGL 3.3 that takes Throng's shaders, and THRONG_NO_OPENGL is not set.
    /// Showing a canvas regardless may crash.
    static bool available();

Q_SIGNALS:
    /// To be answered at once, while the context is current.
    void painting(throng::ui::OpenGlRenderer& renderer);
    void failed(const QString& cause);

protected:
    void initializeGL() override;
    void paintGL() override;

private:
    void release_renderer();

    std::optional<OpenGlRenderer> renderer_;
};

}  // namespace throng::ui
