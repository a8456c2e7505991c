#pragma once

#include "io/output_file.hpp"
#include "text/numbers.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace throng {

/// A table of numbers under one header row of keys, in digits that read back exactly.
class CsvWriter {
public:
    CsvWriter(const std::filesystem::path& path, std::span<const std::string_view> columns)
        : file_(path) {
        for (const std::string_view column : columns) (row_ += column) += ',';
        end_row();
    }

    /// An undefined value is an empty cell.
    CsvWriter& operator<<(std::optional<double> value) {
        if (value) row_ += exact(*value);
        row_ += ',';
        return *this;
    }

    void end_row() {
        row_.back() = '\n';
        file_.write(row_);
        row_.clear();
    }

    void commit() { file_.commit(); }

private:
    OutputFile file_;
    std::string row_;
};

}  // namespace throng
