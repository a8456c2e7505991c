#include "export/clip.hpp"

#include "base/input_error.hpp"
#include "common/strings.hpp"
#include "export/ffmpeg.hpp"
#include "io/output_file.hpp"
#include "io/read_file.hpp"
#include "io/scratch_file.hpp"
#include "session/session_view.hpp"
#include "text/numbers.hpp"

#include <fstream>

namespace throng::ui {
namespace {

namespace fs = std::filesystem;

/// A clip goes back only once, so it needs few checkpoints.
constexpr std::size_t checkpoint_budget = std::size_t{32} << 20U;
constexpr std::size_t palette_samples = 24;
constexpr double most_frames = 1e7;

/// Holds what is being made, beside where it is to go.
ScratchFile scratch_for(const fs::path& destination) {
    try {
        return ScratchFile(OutputFile::is_stream(destination) ? fs::temp_directory_path()
                                                              : destination.parent_path());
    } catch (const std::system_error& error) {
        throw std::runtime_error(destination.string() +
                                 ": cannot be written: " + error.code().message());
    }
}

/// It holds nothing of the folder's name, which need not be UTF-8.
QString for_ffmpeg(const ScratchFile& file) {
    return "file:" + QString::fromStdString(file.path());
}

/// ffmpeg gives a GIF no metadata, so a comment goes in before the file's last byte.
void copy_clip(const fs::path& from, OutputFile& to, const std::string& gif_comment) {
    std::ifstream source = open_for_reading(from);
    std::string buffer;
    for (std::uintmax_t left = fs::file_size(from) - (gif_comment.empty() ? 0 : 1); left > 0;
         left -= buffer.size()) {
        buffer.resize(std::min<std::uintmax_t>(left, 1U << 20U));
        if (!source.read(buffer.data(), std::ssize(buffer)))
            throw std::runtime_error("what ffmpeg made could not be read");
        to.write(buffer);
    }
    if (!gif_comment.empty())
        to.write("\x21\xFE" + (static_cast<char>(gif_comment.size()) + gif_comment) + '\0' + ';');
    to.commit();
}

class ClipMaker {
public:
    ClipMaker(const Experiment& experiment, const Clip& clip, const Sheet& sheet, fs::path path)
        : start_(experiment.script.start),
          clip_(clip),
          sheet_(sheet),
          path_(std::move(path)),
          filming_(experiment, clip.with_charts) {}

    void make_mp4(const Progress& progress) {
        OutputFile file(path_);
        const ScratchFile clip = scratch_for(path_);
        // Converted to BT.709 and tagged as such, or players shift the colours. Each thread of the
        // encoder holds frames of its own, so there are few.
        const QStringList arguments =
            Ffmpeg::h264_encoder(sheet_.pixels(), clip_.frames_a_second)
            << "-vf"
            << "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
               "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"
            << QString("-threads 3 -movflags +faststart -f mp4 -metadata").split(' ')
            << "comment=" + provenance().text() << for_ffmpeg(clip);
        const Progress rest = prepare(progress);
        Ffmpeg ffmpeg(sheet_.pixels(), clip_.frames_a_second, arguments, progress.stop());
        feed(ffmpeg, 1, rest);
        copy_clip(clip.path(), file, {});
    }

    /// The palette comes from a first pass over a few frames. In one pass, ffmpeg would hold them
    /// all.
    void make_gif(const Progress& progress) {
        OutputFile file(path_);
        const ScratchFile clip = scratch_for(path_);
        const ScratchFile palette_file = scratch_for(path_);
        const QString palette = for_ffmpeg(palette_file);
        const Progress rest = prepare(progress);
        Ffmpeg sampler(sheet_.pixels(), 1,
                       {"-vf", "palettegen", "-c:v", "png", "-f", "image2pipe", palette},
                       progress.stop());
        feed(sampler, std::max<std::size_t>(1, clip_.frame_count() / palette_samples),
             rest.stage(0, 0.1));
        Ffmpeg ffmpeg(sheet_.pixels(), clip_.frames_a_second,
                      {"-f", "png_pipe", "-i", palette, "-lavfi",
                       "paletteuse=dither=none:diff_mode=rectangle", "-f", "gif", for_ffmpeg(clip)},
                      progress.stop());
        feed(ffmpeg, 1, rest.stage(0.1, 1));
        copy_clip(clip.path(), file, provenance().text().toStdString());
    }

    void make_pngs(const Numbering& numbering, const Progress& progress) {
        const ScratchFile spool = scratch_for(path_);
        const auto destination = [&](std::size_t frame) {
            return path_.parent_path() / numbering.name(frame + 1);
        };
        // Tried first, so that one that cannot be replaced does not leave the set half new.
        for (std::size_t frame = 0; frame < clip_.frame_count(); ++frame) {
            progress.at(0);
            if (fs::exists(destination(frame))) OutputFile(destination(frame)).write({});
        }
        // They wait in one file, so that none has a name until all have been drawn.
        std::fstream frames(spool.path(), std::ios::in | std::ios::out | std::ios::binary);
        std::vector<std::streamoff> starts{0};
        for_each_frame(1, prepare(progress), [&](std::size_t frame, const Drawing& drawing) {
            const QByteArray png =
                encoded(Format::Png, sheet_, drawing, provenance_of(start_, step_of(frame)));
            if (!frames.write(png.data(), png.size()).flush())
                throw std::runtime_error(destination(frame).string() + ": cannot be written: " +
                                         std::generic_category().message(errno) +
                                         ". No frame was kept.");
            starts.push_back(starts.back() + png.size());
        });
        // From the last, so that the room that each takes has just been given back.
        for (std::size_t frame = clip_.frame_count(); frame-- > 0;) {
            QByteArray png(starts[frame + 1] - starts[frame], Qt::Uninitialized);
            if (!frames.seekg(starts[frame]).read(png.data(), png.size()))
                throw std::runtime_error("the frames could not be read back");
            fs::resize_file(spool.path(), starts[frame]);
            write_bytes(destination(frame), png);
        }
    }

private:
    Step step_of(std::size_t frame) const {
        return Clock(start_).steps_in(clip_.from_seconds +
                                      static_cast<double>(frame) / clip_.frames_a_second);
    }

    Provenance provenance() const {
        return {start_.model->key, start_.seed, step_of(0), step_of(clip_.frame_count() - 1)};
    }

    /// Charts are played to the end first, so that their axes stand still. Returns what is left.
    Progress prepare(const Progress& progress) {
        const Step until =
            clip_.with_charts ? Clock(start_).steps_in(clip_.to_seconds) : step_of(0);
        const double share = until > 0 ? 0.03 : 0;
        filming_.shot_at(until, progress.stage(0, share));
        return progress.stage(share, 1);
    }

    void for_each_frame(std::size_t stride, const Progress& progress,
                        FunctionRef<void(std::size_t, const Drawing&)> take) {
        for (std::size_t frame = 0; frame < clip_.frame_count(); frame += stride) {
            const double share =
                static_cast<double>(frame) / static_cast<double>(clip_.frame_count());
            progress.at(share);
            take(frame, drawing_of(filming_.shot_at(step_of(frame), progress.stage(share, share)),
                                   sheet_));
        }
        progress.at(1);
    }

    void feed(Ffmpeg& ffmpeg, std::size_t stride, const Progress& progress) {
        QImage image = blank_image(sheet_.pixels());
        for_each_frame(stride, progress, [&](std::size_t /*frame*/, const Drawing& drawing) {
            rasterise(image, sheet_, drawing);
            ffmpeg.add(image);
        });
        ffmpeg.finish();
    }

    Start start_;
    Clip clip_;
    Sheet sheet_;
    fs::path path_;
    Filming filming_;
};

}  // namespace

void Clip::check(Format format) const {
    const double frames = std::round((to_seconds - from_seconds) * frames_a_second);
    if (frames < 1) {
        throw InputError(Cause::BadValue,
                         "a clip from " + rounded(from_seconds, 6) + " s to " +
                             rounded(to_seconds, 6) +
                             " s has no frames; its end is counted from the start of the run");
    }
    if (frames > most_frames)
        throw InputError(Cause::OverLimit, "this would be " + rounded(frames) +
                                               " frames, and the limit is " + rounded(most_frames));
    // A GIF counts its delays in hundredths of a second, and players ignore one of 1.
    if (format == Format::Gif && (100 % frames_a_second != 0 || frames_a_second > 50))
        throw InputError(Cause::BadValue,
                         "a GIF can have 1, 2, 4, 5, 10, 20, 25 or 50 frames a second");
}

std::size_t Clip::frame_count() const {
    return std::llround((to_seconds - from_seconds) * frames_a_second);
}

Filming::Filming(const Experiment& experiment, bool with_charts)
    : session_(experiment.comparison(), checkpoint_budget), view_(experiment.view) {
    session_.set_theory(experiment.theory());
    if (with_charts) session_.chart(view_.charts);
}

Shot Filming::shot_at(Step step, const Progress& progress) {
    play_to(session_, step, progress);
    return {
        session_.run().script().start, step, panes_of(session_, view_.settings, view_.selected),
        view_.camera,
        session_.charts().empty()
            ? Plot()
            : plot_of(session_,
                      step == session_.history().end() ? Present::Measured : Present::Unmeasured,
                      progress.stop())};
}

void export_clip(const Experiment& experiment, const Clip& clip, const Sheet& sheet, Format format,
                 const fs::path& path, const Progress& progress) {
    clip.check(format);
    sheet.check(format);
    ClipMaker maker(experiment, clip, sheet, path);
    if (const auto numbering = Numbering::of(path); numbering && format == Format::NumberedPngs) {
        maker.make_pngs(*numbering, progress);
    } else if (const auto absence = Ffmpeg::absence()) {
        throw std::runtime_error(absence->toStdString() + ": export to a name such as " +
                                 path.stem().string() + "-%04d.png");
    } else {
        if (format == Format::Gif) {
            maker.make_gif(progress);
        } else {
            maker.make_mp4(progress);
        }
    }
}

Drawing drawing_of(Shot shot, const Sheet& sheet) {
    return [shot = std::move(shot), theme = sheet.theme](QPainter& painter, QSizeF size) {
        paint_shot(painter, size, shot, *theme);
    };
}

Provenance provenance_of(const Start& start, Step step) {
    return {start.model->key, start.seed, step};
}

}  // namespace throng::ui
