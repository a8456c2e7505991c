#include "export/formats.hpp"

#include "base/input_error.hpp"
#include "text/spelling.hpp"

namespace throng::ui {

std::optional<Numbering> Numbering::of(const std::filesystem::path& pattern) {
    const std::string name = pattern.filename().string();
    const std::size_t at = name.rfind("%0");
    if (at == std::string::npos || name.size() < at + 4 || name[at + 2] < '1' ||
        name[at + 2] > '9' || name[at + 3] != 'd')
        return std::nullopt;
    return Numbering{name.substr(0, at), static_cast<std::size_t>(name[at + 2] - '0'),
                     name.substr(at + 4)};
}

std::string Numbering::name(std::size_t number) const {
    const std::string figures = std::to_string(number);
    return before + std::string(digits - std::min(digits, figures.size()), '0') + figures + after;
}

Format format_of(const std::filesystem::path& path) {
    Names endings;
    for (const FormatSpec& spec : all_formats) {
        if (spec.format == Format::NumberedPngs) continue;
        endings.emplace_back(spec.ending);
        if (canonical(path.extension().string()) == spec.ending)
            return spec.format == Format::Png && Numbering::of(path) ? Format::NumberedPngs
                                                                     : spec.format;
    }
    throw InputError(Cause::BadValue, path.string() + ": the name must end in " + either(endings));
}

}  // namespace throng::ui
