#include "help/manual_window.hpp"

#include "common/strings.hpp"
#include "prose/markdown.hpp"
#include "widgets/basic.hpp"
#include "widgets/prose_view.hpp"

#include <QAbstractTextDocumentLayout>
#include <QDir>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace throng::ui {
namespace {

class PageView : public QTextBrowser {
public:
    QVariant loadResource(int /*type*/, const QUrl& name) override {
        QImage picture(":/manual/docs/images/" + name.fileName());
        if (picture.isNull()) return QImage(1, 1, QImage::Format_Alpha8);
        const int room = viewport()->width() - 4 * fontMetrics().height();
        picture =
            picture.scaledToWidth(qRound(std::min(room, picture.width()) * devicePixelRatioF()),
                                  Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatioF());
        return picture;
    }
};

/// In the order of the README's table, which has its last link to each.
QStringList files_of_manual() {
    const QString readme = read_resource("manual/README.md");
    QStringList files = QDir(":/manual/docs").entryList({"*.md"});
    std::ranges::stable_sort(files, {}, [&](const QString& file) {
        return static_cast<std::size_t>(readme.lastIndexOf("(docs/" + file + ')'));
    });
    for (QString& file : files) file.prepend("docs/");
    return QStringList("README.md") + files;
}

QString anchor_of(const QString& heading) {
    return heading.toLower().remove(QRegularExpression(R"([^\w -])")).replace(' ', '-');
}

void style_page(QTextDocument& page, const Theme& theme) {
    style_code(page, theme);
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() == 0) continue;
        format.setTopMargin(18);
        QTextCursor(block).setBlockFormat(format);
    }
    for (QTextFrame* frame : page.rootFrame()->childFrames()) {
        auto* const table = qobject_cast<QTextTable*>(frame);
        if (table == nullptr) continue;
        QTextTableFormat format = table->format();
        format.setBorderCollapse(true);
        format.setBorder(1);
        format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
        format.setBorderBrush(theme.border);
        format.setCellPadding(4);
        format.setCellSpacing(0);
        table->setFormat(format);
    }
}

}  // namespace

ManualWindow::ManualWindow(QWidget& parent, const Appearance& appearance)
    : QDialog(&parent),
      appearance_(appearance),
      search_(new QLineEdit),
      contents_(new QListWidget),
      page_(new PageView) {
    setWindowTitle(tr("Throng Manual"));
    contents_->setObjectName("pages");
    contents_->ensurePolished();  // Or its rows are laid out before they have their padding.
    for (const QString& file : files_of_manual()) {
        const QString text =
            QString(read_resource("manual/" + file)).remove(QRegularExpression("<!--.*-->"));
        chapters_.push_back({QFileInfo(file).fileName(), text});
        contents_->addItem(text.section('\n', 0, 0).mid(2));
    }
    chapters_.push_back({});
    contents_->addItem(tr("Shortcuts"));

    search_->setAccessibleName(tr("Find in the manual"));
    search_->setPlaceholderText(tr("Find (Enter)"));

    contents_->setAccessibleName(tr("Contents"));
    contents_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    page_->setAccessibleName(tr("Page of the manual"));
    page_->setOpenLinks(false);
    const int line = fontMetrics().height();
    for (QWidget* side : std::initializer_list<QWidget*>{search_, contents_})
        side->setFixedWidth(14 * line);
    auto* const grid = new QGridLayout(this);
    grid->addWidget(search_, 0, 0);
    grid->addWidget(contents_, 1, 0);
    grid->addWidget(page_, 0, 1, 2, 1);
    resize(QSize(66 * line, 46 * line).boundedTo(parent.size() * 0.92));

    connect(contents_, &QListWidget::currentRowChanged, this, &ManualWindow::show_chapter);
    connect(&appearance, &Appearance::changed, this, &ManualWindow::show_chapter);
    connect(search_, &QLineEdit::returnPressed, this, &ManualWindow::find_next);
    connect(page_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (link.isRelative()) {
            show_page(link);
        } else {
            open_if_on_the_web(link);
        }
    });
}

void ManualWindow::set_shortcuts(const QString& sheet) {
    chapters_.back().markdown = sheet;
}

void ManualWindow::show_shortcuts() {
    contents_->setCurrentRow(contents_->count() - 1);
    show_chapter();
}

void ManualWindow::show_page(const QUrl& link) {
    const auto found = std::ranges::find(chapters_, link.fileName(), &Chapter::file);
    if (!link.fileName().isEmpty() && found != chapters_.end())
        contents_->setCurrentRow(static_cast<int>(found - chapters_.begin()));
    const QTextDocument& page = *page_->document();
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() == 0 || anchor_of(block.text()) != link.fragment())
            continue;
        // Lays out the whole page, or the scroll bar would not reach so far.
        page.documentLayout()->blockBoundingRect(page.lastBlock());
        page_->verticalScrollBar()->setValue(
            static_cast<int>(page.documentLayout()->blockBoundingRect(block).top()));
    }
}

void ManualWindow::show_chapter() {
    if (contents_->currentRow() < 0) return;
    page_->setMarkdown(chapters_[contents_->currentRow()].markdown);
    QTextCursor edit(page_->document());
    edit.beginEditBlock();
    page_->document()->setDocumentMargin(fontMetrics().height());
    style_page(*page_->document(), appearance_.theme());
    edit.endEditBlock();
    page_->moveCursor(QTextCursor::Start);
}

/// On this page, and then on the next that has it.
void ManualWindow::find_next() {
    const QString wanted = search_->text();
    bool found = page_->find(wanted);
    const int from = contents_->currentRow();
    for (int ahead = 1; ahead <= contents_->count() && !found; ++ahead) {
        const int row = (from + ahead) % contents_->count();
        if (!chapters_[row].markdown.contains(wanted, Qt::CaseInsensitive)) continue;
        contents_->setCurrentRow(row);
        page_->moveCursor(QTextCursor::Start);
        found = page_->find(wanted);
    }
    set_role(*search_, found ? StyleRole::Plain : StyleRole::Error);
}

}  // namespace throng::ui
