#include "export/export_dialog.hpp"

#include "widgets/basic.hpp"
#include "widgets/number_field.hpp"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QMimeData>
#include <QPushButton>

namespace throng::ui {

ExportDialog::ExportDialog(QWidget& parent, const QString& title, Subject subject,
                           const QList<Format>& formats, Suggestion suggestion)
    : QDialog(&parent),
      subject_(subject),
      suggestion_(std::move(suggestion)),
      form_(new QFormLayout),
      preview_(named<QLabel>("preview", tr("Preview"))),
      job_(new JobBar),
      copy_(new QPushButton(tr("C&opy"))),
      save_(new QPushButton(tr("&Save…"))) {
    setWindowTitle(title);
    setAttribute(Qt::WA_DeleteOnClose);
    preview_->setAlignment(Qt::AlignCenter);
    preview_->setMinimumSize(300, 200);
    preview_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    copy_->setObjectName("copy");
    copy_->setToolTip(tr("Copy it to the clipboard"));
    save_->setObjectName("save");
    auto* const close = new QPushButton(tr("Close"));
    for (QPushButton* button : {copy_, close}) button->setAutoDefault(false);
    save_->setDefault(true);

    auto* const fields = new QWidget;
    fields->setLayout(form_);
    fields->setFixedWidth(23 * fontMetrics().height());
    form_->setContentsMargins({});
    auto* const buttons = new QHBoxLayout;
    buttons->setSpacing(6);
    buttons->addWidget(job_, 1);
    for (QPushButton* button : {copy_, save_, close})
        buttons->addWidget(button, 0, Qt::AlignBottom);
    auto* const grid = new QGridLayout(this);
    grid->setHorizontalSpacing(16);
    grid->addWidget(fields, 0, 0);
    grid->addWidget(preview_, 0, 1);
    grid->addLayout(buttons, 1, 0, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(0, 1);
    add_sheet_rows(formats);
    resize(62 * fontMetrics().height(), 31 * fontMetrics().height());

    preview_due_.setSingleShot(true);
    preview_due_.setInterval(60);
    connect(&preview_due_, &QTimer::timeout, this, &ExportDialog::draw_preview);
    connect(job_, &JobBar::busy_changed, this, [this] {
        for (QPushButton* button : {copy_, save_}) button->setEnabled(false);
        refresh();
    });
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(save_, &QPushButton::clicked, this, [this] { attempt([this] { save(); }); });
    connect(copy_, &QPushButton::clicked, this, [this] {
        attempt([this] {
            copy();
            job_->say(tr("Copied."));
        });
    });
    refresh();
}

void ExportDialog::add_sheet_rows(const QList<Format>& formats) {
    format_ = named<QComboBox>("format", tr("Format"));
    for (const Format one : formats)
        format_->addItem(tr(spec_of(one).label), static_cast<int>(one));
    unit_ = named<QComboBox>("unit", tr("Unit"));
    unit_->addItems({tr("pixels"), tr("mm")});
    theme_ = named<QComboBox>("theme", tr("Theme"));
    theme_->addItems({tr("Light"), tr("Dark")});
    width_ = new NumberField("width", tr("Width"), {0, 1e6});
    height_ = new NumberField("height", tr("Height"), {0, 1e6});
    font_ = new NumberField("font_size", tr("Font size"), Sheet::font_limits);
    font_->set_value(Sheet().font_points);
    show_usual_sheet();

    add_row(tr("Format"), {format_});
    add_row(tr("Size"), {width_, new QLabel("×"), height_, unit_});
    add_row(tr("Font size (pt)"), {font_});
    add_row(tr("Theme"), {theme_});
    own_rows_ = 0;

    connect(format_, &QComboBox::currentIndexChanged, this, [this] {
        if (sheet_is_usual_) show_usual_sheet();
        format_chosen();
    });
    connect(unit_, &QComboBox::activated, this, &ExportDialog::convert_size);
    const auto chosen_by_hand = [this] { sheet_is_usual_ = false; };
    for (const QComboBox* box : {unit_, theme_})
        connect(box, &QComboBox::activated, this, chosen_by_hand);
    for (const QLineEdit* field : {width_, height_})
        connect(field, &QLineEdit::textEdited, this, chosen_by_hand);
}

void ExportDialog::add_row(const QString& label, const QList<QWidget*>& fields) {
    auto* const row = new QHBoxLayout;
    for (QWidget* field : fields) {
        const auto* const line = qobject_cast<QLineEdit*>(field);
        row->addWidget(field, line != nullptr ? 1 : 0);
        if (line != nullptr) connect(line, &QLineEdit::textChanged, this, &ExportDialog::refresh);
        if (const auto* const box = qobject_cast<QComboBox*>(field))
            connect(box, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
        if (const auto* const box = qobject_cast<QCheckBox*>(field))
            connect(box, &QCheckBox::toggled, this, &ExportDialog::refresh);
    }
    form_->insertRow(own_rows_++, label, row);

    // The focus goes down the form from its top, in whatever order its rows were made.
    QWidget* earlier = nullptr;
    for (int index = 0; index < form_->rowCount(); ++index) {
        const QLayout* const items = form_->itemAt(index, QFormLayout::FieldRole)->layout();
        for (int item = 0; item < items->count(); ++item) {
            QWidget* const field = items->itemAt(item)->widget();
            if (field->focusPolicy() == Qt::NoFocus) continue;
            if (earlier == nullptr) {
                field->setFocus();
            } else {
                setTabOrder(earlier, field);
            }
            earlier = field;
        }
    }
}

void ExportDialog::show_usual_sheet() {
    const Sheet usual = Sheet::of(subject_, format());
    width_->set_value(usual.size.width());
    height_->set_value(usual.size.height());
    unit_->setCurrentIndex(static_cast<int>(usual.unit));
    size_unit_ = usual.unit;
    unit_->setEnabled(!is_clip(format()));
    theme_->setCurrentIndex(usual.theme->is_dark ? 1 : 0);
}

/// Keeps the shape, at a size that suits the new unit.
void ExportDialog::convert_size() {
    const auto chosen = static_cast<Sheet::Unit>(unit_->currentIndex());
    if (std::exchange(size_unit_, chosen) == chosen) return;
    constexpr double pixels_for_a_millimetre = 8;
    const double factor =
        chosen == Sheet::Unit::Pixels ? pixels_for_a_millimetre : 1 / pixels_for_a_millimetre;
    for (NumberField* field : {width_, height_})
        attempt([&] { field->set_value(std::round(field->value() * factor)); });
}

Format ExportDialog::format() const {
    return static_cast<Format>(format_->currentData().toInt());
}

void ExportDialog::choose_format(Format format) {
    format_->setCurrentIndex(format_->findData(static_cast<int>(format)));
}

Sheet ExportDialog::sheet() const {
    const Sheet sheet{subject_,
                      {width_->value(), height_->value()},
                      static_cast<Sheet::Unit>(unit_->currentIndex()),
                      font_->value(),
                      theme_->currentIndex() == 0 ? &Theme::light() : &Theme::dark()};
    sheet.check(format());
    return sheet;
}

void ExportDialog::refresh() {
    preview_due_.start();
}

void ExportDialog::resizeEvent(QResizeEvent* /*event*/) {
    refresh();
}

void ExportDialog::done(int result) {
    job_->abandon();
    QDialog::done(result);
}

void ExportDialog::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::bad_alloc&) {
        job_->complain(tr("There is not enough memory."));
    } catch (const InputError& error) {
        form_is_at_fault_ = true;
        job_->complain(to_qt(error.what()));
    }
}

void ExportDialog::draw_preview() {
    if (std::exchange(form_is_at_fault_, false)) job_->say({});
    bool drawn = false;
    attempt([&] {
        const Sheet page = sheet();
        const Drawing picture = drawing();
        if (!picture) return;
        const QSize room = preview_->contentsRect().size() * devicePixelRatioF();
        QImage image =
            blank_image(page.size.scaled(room, Qt::KeepAspectRatio).toSize().expandedTo({1, 1}));
        rasterise(image, page, picture);
        image.setDevicePixelRatio(devicePixelRatioF());
        preview_->setPixmap(QPixmap::fromImage(std::move(image)));
        drawn = true;
    });
    copy_->setVisible(!is_clip(format()));
    for (QPushButton* button : {copy_, save_}) button->setEnabled(drawn && !job_->busy());
}

JobBar::Work ExportDialog::writer(const std::filesystem::path& path) const {
    return [path, format = format(), page = sheet(), picture = drawing(),
            source = provenance()](const Progress& progress) {
        const QByteArray bytes = encoded(format, page, picture, source);
        progress.at(1);
        write_bytes(path, bytes);
    };
}

/// Always as a picture, which every program takes, and as SVG too if that is the format.
void ExportDialog::copy() const {
    auto contents = std::make_unique<QMimeData>();
    contents->setImageData(
        QImage::fromData(encoded(Format::Png, sheet(), drawing(), provenance())));
    if (format() == Format::Svg)
        contents->setData("image/svg+xml", encoded(Format::Svg, sheet(), drawing(), provenance()));
    QGuiApplication::clipboard()->setMimeData(contents.release());
}

void ExportDialog::save() {
    const FormatSpec& spec = spec_of(format());
    const QString ending = spec.ending;
    SaveRequest request{windowTitle(),
                        suggestion_.folder,
                        suggestion_.name,
                        tr("%1 (*%2)").arg(tr(spec.label), ending),
                        {ending}};
    // A name that ends as another of the formats does is a choice of that one.
    for (int index = 0; index < format_->count(); ++index)
        request.endings << spec_of(static_cast<Format>(format_->itemData(index).toInt())).ending;

    ask_where_to_save(*this, request, [this, endings = request.endings](const QString& path) {
        suggestion_.folder = QFileInfo(path).path();
        const auto is_its_ending = [&](const QString& one) {
            return path.endsWith(one, Qt::CaseInsensitive);
        };
        const qsizetype named = std::ranges::find_if(endings, is_its_ending) - endings.begin();
        if (named > 0) format_->setCurrentIndex(static_cast<int>(named - 1));
        attempt([&] {
            job_->start(tr("Exporting"), writer(to_path(path)), [this, path] {
                job_->say(tr("Saved as %1").arg(QDir::toNativeSeparators(path)));
            });
        });
    });
}

}  // namespace throng::ui
