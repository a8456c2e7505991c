#include "prose/markdown.hpp"

#include "base/input_error.hpp"
#include "common/strings.hpp"
#include "prose/inline_objects.hpp"
#include "prose/pictures.hpp"

#include <QFontDatabase>
#include <QRegularExpression>
#include <QTextBlock>

namespace throng::ui {
namespace {

/// Of each, since more would hold up the window too.
constexpr std::size_t most_formulas = 1000;
constexpr int most_pictures = 20;
/// Laying out more would hold up the window. The file keeps all of it.
constexpr qsizetype longest_shown = 100'000;
/// The lowest level of heading, which a passage's own text is least likely to use.
constexpr int passage_level = 6;

QString too_long() {
    return QCoreApplication::translate("Slide", "(The rest is too long to show.)");
}

/// Returns where the last of them is.
int style_headings(QTextDocument& document, const Theme& theme) {
    int last = 0;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        if (format.headingLevel() != passage_level) continue;
        last = block.position();
        QTextCursor cursor(block);
        format.setTopMargin(last > 0 ? 12 : 0);
        format.setBottomMargin(0);
        cursor.setBlockFormat(format);
        QTextCharFormat label;
        label.setFontWeight(QFont::DemiBold);
        label.setForeground(theme.accent);
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        cursor.setCharFormat(label);
    }
    return last;
}

void set_off(const QTextBlock& block, const Theme& theme) {
    QTextBlockFormat format = block.blockFormat();
    format.setLeftMargin(0);
    format.setRightMargin(0);
    format.setAlignment(Qt::AlignHCenter);
    format.setBackground(theme.raised);
    format.setLineHeight(110, QTextBlockFormat::ProportionalHeight);
    QTextCursor(block).setBlockFormat(format);
}

QTextCursor selecting(QTextDocument& document, qsizetype from, qsizetype length) {
    QTextCursor cursor(&document);
    cursor.setPosition(static_cast<int>(from));
    cursor.setPosition(static_cast<int>(from + length), QTextCursor::KeepAnchor);
    return cursor;
}

/// A quotation is set off, which suits an equation in plain text, and does not wrap in a short
/// bracket.
void style_quotations(QTextDocument& document, const Theme& theme) {
    static const QRegularExpression bracket(R"(\((?:[^()]|\([^()]{0,30}\)){0,40}\))");
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (!block.blockFormat().hasProperty(QTextFormat::BlockQuoteLevel)) continue;
        set_off(block, theme);
        const QString text = block.text();
        int added = 0;
        for (const QRegularExpressionMatch& match : bracket.globalMatch(text)) {
            for (qsizetype at = match.capturedStart(); at < match.capturedEnd(); ++at) {
                const qsizetype place = block.position() + at + added;
                if (text[at] == ' ') selecting(document, place, 1).insertText(QString(QChar::Nbsp));
                if (text[at] != '/' && text[at] != '-') continue;
                constexpr QChar word_joiner(0x2060);
                selecting(document, place + 1, 0).insertText(QString(word_joiner));
                ++added;
            }
        }
    }
}

void complain(QTextCursor& cursor, const QString& words, const Theme& theme) {
    QTextCharFormat format;
    format.setForeground(theme.error);
    cursor.insertText(words, format);
}

/// Leaves the cursor in a paragraph that has nothing else.
void clear_line_for(QTextCursor& cursor) {
    const auto pass_space = [&](QTextCursor::MoveOperation way, int offset) {
        if (cursor.document()->characterAt(cursor.position() + offset) != ' ') return;
        cursor.movePosition(way, QTextCursor::KeepAnchor);
        cursor.removeSelectedText();
    };
    pass_space(QTextCursor::PreviousCharacter, -1);
    pass_space(QTextCursor::NextCharacter, 0);
    // What follows stays in a list, but is no new item of it.
    QTextBlockFormat format = cursor.blockFormat();
    if (cursor.currentList() != nullptr) format.setIndent(1);
    format.setObjectIndex(-1);
    if (!cursor.atBlockEnd()) {
        cursor.insertBlock(format);
        cursor.movePosition(QTextCursor::PreviousCharacter);
    }
    if (!cursor.atBlockStart()) cursor.insertBlock(format);
}

/// Qt may break a line at either side of any object, even before a comma.
void take_in_punctuation(QTextCursor& cursor, std::vector<tex::Box>& pieces, const Type& type) {
    const QTextDocument& document = *cursor.document();
    for (int taken = 0;
         taken < 4 && QString(".,;:!?)’”").contains(document.characterAt(cursor.position()));
         ++taken) {
        pieces.back().append(type.set_words(document.characterAt(cursor.position())));
        cursor.deleteChar();
    }
    if (document.characterAt(cursor.position() - 1) != '(') return;
    tex::Box opened = type.set_words("(");
    opened.append(std::move(pieces.front()));
    pieces.front() = std::move(opened);
    cursor.deletePreviousChar();
}

void set_equation(QTextCursor cursor, const Equation& equation, InlineObjects& objects,
                  const Theme& theme) {
    try {
        std::vector<tex::Box> pieces = objects.type().set(equation);
        cursor.removeSelectedText();
        take_in_punctuation(cursor, pieces, objects.type());
        if (equation.is_display) {
            clear_line_for(cursor);
            set_off(cursor.block(), theme);
            for (tex::Box& piece : pieces) {
                piece.height += 0.2;
                piece.depth = std::max(piece.depth + 0.1, 0.4);
            }
        }
        objects.insert(cursor, std::move(pieces), plain_tooltip(to_qt(equation.typed)));
    } catch (const InputError& error) {
        complain(cursor, to_qt(equation.typed + " (" + error.what() + ')'), theme);
    }
}

void set_equations(QTextDocument& document, const Prose& prose, InlineObjects& objects,
                   const Theme& theme) {
    struct Place {
        qsizetype start;
        qsizetype length;
        const Equation* equation;
    };
    std::vector<Place> places;
    qsizetype at = 0;
    for (const auto& [words, equation] : stretches_of(document.toRawText(), prose)) {
        if (equation == nullptr) break;
        if (places.size() == most_formulas) {
            selecting(document, at, document.characterCount() - 1 - at)
                .insertText("\n" + too_long());
            break;
        }
        const qsizetype length = QString::number(equation - prose.equations.data()).size() + 2;
        places.push_back({at + words.size(), length, equation});
        at += words.size() + length;
    }
    // From the end, so that the places of the rest stay true.
    for (; !places.empty(); places.pop_back())
        set_equation(selecting(document, places.back().start, places.back().length),
                     *places.back().equation, objects, theme);
}

void set_pictures(QTextDocument& document, const Pictures* pictures, InlineObjects& objects,
                  const Theme& theme) {
    const QString text = document.toRawText();
    qsizetype left = text.count(QChar::ObjectReplacementCharacter);
    for (qsizetype at = text.size() - 1; at >= 0; --at) {
        if (text[at] != QChar::ObjectReplacementCharacter) continue;
        QTextCursor cursor = selecting(document, at, 1);
        const QTextImageFormat format = cursor.charFormat().toImageFormat();
        if (--left >= most_pictures) {
            complain(cursor, QCoreApplication::translate("Slide", "[Too many pictures to show.]"),
                     theme);
        } else if (format.isValid()) {
            try {
                objects.insert(cursor, picture_named(format.name(), pictures),
                               plain_tooltip(format.stringProperty(QTextFormat::ImageAltText)));
            } catch (const InputError& error) {
                complain(cursor, '[' + to_qt(error.what()) + ']', theme);
            }
        }
    }
}

/// A picture that is written into the text is long, but quick to lay out.
QString cut_short(const QString& text) {
    static const QRegularExpression inner_picture("base64,[A-Za-z0-9+/=]++");
    qsizetype allowed = longest_shown;
    for (const QRegularExpressionMatch& match : inner_picture.globalMatch(text)) {
        if (match.capturedStart() < allowed) allowed += match.capturedLength();
    }
    if (text.size() <= allowed) return text;
    return text.left(allowed) + "\n\n" + too_long();
}

}  // namespace

void style_code(QTextDocument& document, const Theme& theme) {
    QList<std::pair<QTextCursor, QTextCharFormat>> changes;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        const bool is_code = format.hasProperty(QTextFormat::BlockCodeLanguage);
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            if (!is_code && !range.format.fontFixedPitch()) continue;
            QTextCursor cursor(block);
            cursor.setPosition(block.position() + range.start);
            cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
            QTextCharFormat code = range.format;
            code.setFontFamilies(QFontDatabase::systemFont(QFontDatabase::FixedFont).families());
            code.clearProperty(QTextFormat::FontPointSize);
            code.clearProperty(QTextFormat::FontPixelSize);
            changes.emplace_back(cursor, code);
        }
        if (!is_code) continue;
        format.setBackground(theme.raised);
        format.setNonBreakableLines(false);
        QTextCursor(block).setBlockFormat(format);
    }
    for (auto& [cursor, format] : changes) cursor.setCharFormat(format);
}

int compose(QTextDocument& document, const Slide& slide, const Theme& theme) {
    QString markdown;
    for (const auto& [heading, text] : slide.passages) {
        if (!heading.isEmpty()) markdown += QString(passage_level, '#') + ' ' + heading + '\n';
        markdown += cut_short(text) + "\n\n";
    }
    const Prose prose = from_markdown(markdown.toStdString());
    // Nothing is laid out until the pictures have been replaced, or Qt would look for them on disk.
    document.setLayoutEnabled(false);
    document.setMarkdown(to_qt(prose.text),
                         {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    auto& objects = *new InlineObjects(document, theme.text);
    QTextCursor edit(&document);
    edit.beginEditBlock();
    document.setDocumentMargin(10);
    style_code(document, theme);
    set_pictures(document, slide.pictures.get(), objects, theme);
    set_equations(document, prose, objects, theme);
    style_quotations(document, theme);
    const int last = style_headings(document, theme);
    edit.endEditBlock();
    document.setLayoutEnabled(true);
    return last;
}

}  // namespace throng::ui
