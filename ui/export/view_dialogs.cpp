#include "export/view_dialogs.hpp"

#include "base/path.hpp"
#include "export/ffmpeg.hpp"
#include "widgets/basic.hpp"
#include "widgets/number_field.hpp"

#include <QCheckBox>
#include <QLabel>

namespace throng::ui {

PictureDialog::PictureDialog(QWidget& parent, const QString& title, const QList<Format>& formats,
                             Suggestion suggestion, Shot shot)
    : ExportDialog(parent, title, Subject::View, formats, std::move(suggestion)),
      shot_(std::move(shot)),
      charts_(new QCheckBox(tr("With the charts"))) {
    charts_->setObjectName("with_charts");
    charts_->setEnabled(!shot_.plot.panels.empty());
}

PictureDialog::PictureDialog(QWidget& parent, Suggestion suggestion, Shot shot)
    : PictureDialog(parent, tr("Export Picture"), {Format::Png, Format::Svg, Format::Pdf},
                    std::move(suggestion), std::move(shot)) {
    add_charts_row();
}

void PictureDialog::add_charts_row() {
    add_row({}, {charts_});
}

bool PictureDialog::with_charts() const {
    return charts_->isChecked();
}

Drawing PictureDialog::drawing() const {
    Shot shot = shot_;
    if (!with_charts()) shot.plot = {};
    return drawing_of(std::move(shot), sheet());
}

ClipDialog::ClipDialog(QWidget& parent, Suggestion suggestion, Shot shot, Experiment experiment,
                       double to_seconds)
    : PictureDialog(parent, tr("Export Clip"), {Format::Mp4, Format::Gif, Format::NumberedPngs},
                    std::move(suggestion), std::move(shot)),
      experiment_(std::move(experiment)),
      from_(new NumberField("from", tr("The start"), Sweep::durations)),
      to_(new NumberField("to", tr("The end"), Sweep::durations)),
      rate_(new NumberField("rate", tr("Frames a second"), Clip::rates, Kind::Whole)),
      count_(plain_label(StyleRole::Muted)) {
    from_->set_value(0);
    to_->set_value(to_seconds);
    rate_->set_value(Clip::usual_rate(format()));
    add_row(tr("From (s)"), {from_, new QLabel(tr("to")), to_});
    add_row(tr("Frames a second"), {rate_, count_});
    add_charts_row();
    if (const auto absence = Ffmpeg::absence()) {
        choose_format(Format::Gif);
        job().say(*absence + '.');
    }
}

void ClipDialog::format_chosen() {
    if (!rate_->isModified()) rate_->set_value(Clip::usual_rate(format()));
}

Clip ClipDialog::clip() const {
    const Clip clip{from_->value(), to_->value(), static_cast<int>(rate_->value()), with_charts()};
    clip.check(format());
    if (const auto absence = format() == Format::Mp4 ? Ffmpeg::absence() : std::nullopt)
        throw InputError(Cause::BadValue, absence->toStdString() + '.');
    return clip;
}

Drawing ClipDialog::drawing() const {
    count_->setText(
        tr("%1 frames").arg(to_qt(grouped(static_cast<std::int64_t>(clip().frame_count())))));
    return PictureDialog::drawing();
}

JobBar::Work ClipDialog::writer(const std::filesystem::path& path) const {
    std::string name = path.string();
    if (format() == Format::NumberedPngs)
        name = name.substr(0, name.size() - std::string_view(spec_of(format()).ending).size()) +
               "-%04d.png";
    return [experiment = experiment_, clip = clip(), page = sheet(), format = format(),
            name](const Progress& progress) {
        export_clip(experiment, clip, page, format, path_of(name), progress);
    };
}

}  // namespace throng::ui
