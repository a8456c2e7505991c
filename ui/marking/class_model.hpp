#pragma once

#include "homework/class_table.hpp"
#include "theme/theme.hpp"

#include <QAbstractTableModel>
#include <QThreadPool>
#include <QTimer>

#include <map>

namespace throng::ui {

/// A row for each file that was handed in. A mark or a comment goes into its copy as it is typed.
class ClassModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit ClassModel(const Appearance& appearance);
    /// Finishes writing.
    ~ClassModel() override;

    const std::vector<Summary>& rows() const { return rows_; }
    void clear();
    void add(Summary summary);
    void set_feedback(int row, const Feedback& feedback);
    /// The page that a column is about; 0 for the notes.
    std::optional<std::size_t> page_of(int column) const;
    /// In lines of text.
    int width_of(int column) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    /// Its student's name, or else its file's.
    static QString name_in(const Summary& summary);
    /// As "Wrong: 0.8 was expected"; empty if it is not marked.
    static QString verdict_on(const Answer& answer);

Q_SIGNALS:
    void failed(const QString& reason);

private:
    enum class Field : std::uint8_t {
        Name,
        Answer,
        Answers,
        Score,
        Revealed,
        Replay,
        Mark,
        Comment,
        Changed,
        File
    };
    struct Column {
        Field field = Field::Name;
        QString title;
        std::size_t page = 0;
        int width = 0;

        friend bool operator==(const Column&, const Column&) = default;
    };

    static QList<Column> columns_for(std::span<const Summary> rows);
    static QString text_of(const Summary& summary, const Column& column);
    void write_copies();

    const Appearance& appearance_;
    std::vector<Summary> rows_;
    QList<Column> columns_;
    /// By file. One whose writing fails comes back, to be tried again with the next.
    std::map<std::filesystem::path, Feedback> unwritten_;
    QTimer writing_due_;
    QThreadPool writer_;
};

}  // namespace throng::ui
