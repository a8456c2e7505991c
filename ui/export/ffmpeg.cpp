#include "export/ffmpeg.hpp"

#include "common/desktop.hpp"

#include <QCoreApplication>
#include <QStandardPaths>

#include <algorithm>
#include <cmath>

namespace throng::ui {
namespace {

/// Milliseconds between looks at the stop token.
constexpr int patience = 50;

QString program() {
    const QString beside =
        QStandardPaths::findExecutable("ffmpeg", {QCoreApplication::applicationDirPath()});
    return beside.isEmpty() ? QStandardPaths::findExecutable("ffmpeg") : beside;
}

}  // namespace

std::optional<QString> Ffmpeg::absence() {
    if (!program().isEmpty()) return std::nullopt;
    return QCoreApplication::translate(
               "Ffmpeg",
               "An MP4 needs the ffmpeg program, which is not installed. Get it with “%1”, and "
               "start Throng again. A GIF or numbered PNGs need nothing more")
        .arg(install_command("ffmpeg"));
}

QStringList Ffmpeg::h264_encoder(QSize size, int frames_a_second) {
    QProcess query;
    query.start(program(), {"-hide_banner", "-encoders"}, QIODevice::ReadOnly);
    query.waitForFinished();
    const QByteArray encoders = query.readAllStandardOutput();
    if (encoders.contains(" libx264 "))
        return {"-c:v", "libx264", "-preset", "veryfast", "-crf", "18"};
    // It has no constant quality, and small sharp shapes need about this many bits for each pixel.
    const double bits_a_second = 0.2 * size.width() * size.height() * frames_a_second;
    if (encoders.contains(" libopenh264 "))
        return {"-c:v", "libopenh264", "-b:v",
                QString::number(std::llround(std::clamp(bits_a_second, 5e5, 2e8)))};
    throw std::runtime_error(
        "this ffmpeg has neither libx264 nor libopenh264, and an MP4 needs one of them. A GIF and "
        "numbered PNGs do not");
}

Ffmpeg::Ffmpeg(QSize size, int frames_a_second, const QStringList& arguments, std::stop_token stop)
    : stop_(std::move(stop)) {
    // Ctrl+C is for Throng, which then ends ffmpeg itself.
    detach_from_terminal(process_);
    process_.setStandardOutputFile(QProcess::nullDevice());
    const QStringList input{"-v",
                            "error",
                            "-xerror",
                            "-y",
                            "-f",
                            "rawvideo",
                            "-pixel_format",
                            "rgb32",
                            "-video_size",
                            QString("%1x%2").arg(size.width()).arg(size.height()),
                            "-framerate",
                            QString::number(frames_a_second),
                            "-i",
                            "pipe:0"};
    process_.start(program(), input + arguments);
    if (!process_.waitForStarted(-1)) fail();
}

Ffmpeg::~Ffmpeg() {
    if (process_.state() == QProcess::NotRunning) return;
    process_.kill();
    process_.waitForFinished(-1);
}

void Ffmpeg::check_stop() const {
    if (stop_.stop_requested()) throw Cancelled();
}

void Ffmpeg::add(const QImage& frame) {
    // A pipeful at a time: QProcess copies what it is given, and fresh megabytes are slow to map.
    constexpr qsizetype piece = 1 << 16;
    const auto* const bytes = reinterpret_cast<const char*>(frame.constBits());
    for (qsizetype done = 0; done < frame.sizeInBytes(); done += piece) {
        process_.write(bytes + done, std::min(piece, frame.sizeInBytes() - done));
        while (process_.bytesToWrite() > 0 && process_.state() == QProcess::Running) {
            check_stop();
            process_.waitForBytesWritten(patience);
        }
        if (process_.state() != QProcess::Running) fail();
    }
}

void Ffmpeg::finish() {
    process_.closeWriteChannel();
    while (process_.state() == QProcess::Running) {
        check_stop();
        process_.waitForFinished(patience);
    }
    // Some versions report a full disk at the very end, and still succeed.
    process_.setReadChannel(QProcess::StandardError);
    if (process_.exitStatus() != QProcess::NormalExit || process_.exitCode() != 0 ||
        process_.peek(1 << 16).contains("rror"))
        fail();
}

void Ffmpeg::fail() {
    const QString said =
        QString::fromUtf8(process_.readAllStandardError()).trimmed().section('\n', 0, 0);
    throw std::runtime_error("ffmpeg failed, and no file was written: " +
                             (said.isEmpty() ? process_.errorString() : said).toStdString());
}

}  // namespace throng::ui
