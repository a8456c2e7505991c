#include "viewport/opengl_canvas.hpp"

#include <QCoreApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QVersionNumber>

namespace throng::ui {
namespace {

constexpr std::pair needed_version{3, 3};

bool opengl_is_declined() {
    return !qEnvironmentVariableIsEmpty("THRONG_NO_OPENGL");
}

}  // namespace

OpenGlCanvas::OpenGlCanvas(QWidget* parent) : QOpenGLWidget(parent) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

OpenGlCanvas::~OpenGlCanvas() {
    if (context() != nullptr) context()->disconnect(this);
    release_renderer();
}

void OpenGlCanvas::request_opengl() {
    if (opengl_is_declined()) return;
    QSurfaceFormat format;
    // Left to itself, EGL on Wayland may choose OpenGL ES.
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(needed_version.first, needed_version.second);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);
    // Without this, a canvas loses its context whenever a dock floats.
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

bool OpenGlCanvas::available() {
    if (opengl_is_declined()) return false;
    QOpenGLContext probe;
    // A request for one version can succeed as an older one.
    if (!probe.create() || probe.isOpenGLES() || probe.format().version() < needed_version)
        return false;
    QOffscreenSurface surface;
    surface.create();
    if (!probe.makeCurrent(&surface)) return false;
    // Asked first, since Mesa 25 can crash in linking shaders that are too new for it.
    const auto* const language = probe.functions()->glGetString(GL_SHADING_LANGUAGE_VERSION);
    if (QVersionNumber::fromString(QString::fromLatin1(QByteArrayView(language))) <
        QVersionNumber(3, 30))
        return false;
    try {
        const OpenGlRenderer trial;
        return true;
    } catch (const std::runtime_error& error) {
        qWarning("Drawing without OpenGL: %s", error.what());
        return false;
    }
}

void OpenGlCanvas::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &OpenGlCanvas::release_renderer);
    try {
        renderer_.emplace();
    } catch (const std::runtime_error& error) {
        Q_EMIT failed(QString::fromUtf8(error.what()));
    }
}

void OpenGlCanvas::paintGL() {
    if (renderer_) Q_EMIT painting(*renderer_);
}

void OpenGlCanvas::release_renderer() {
    if (!renderer_) return;
    makeCurrent();
    renderer_.reset();
    doneCurrent();
}

}  // namespace throng::ui
