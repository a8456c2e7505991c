#include "importers/sniff.hpp"

#include "base/limits.hpp"
#include "experiment/experiment_file.hpp"
#include "intake/gzip.hpp"
#include "intake/xml.hpp"
#include "io/read_file.hpp"
#include "network_formats/readers.hpp"
#include "plan_formats/readers.hpp"
#include "text/encoding.hpp"

#include <algorithm>

namespace throng {
namespace {

using intake::Interview;

constexpr std::size_t bytes_in_top = 1 << 16;
constexpr std::string_view neither =
    "; it is neither a floor plan, a network nor tracks that Throng can read";

struct Unreadable {
    std::string_view opening;
    std::string_view advice;
};

constexpr std::array<Unreadable, 9> unreadable_kinds{{
    {"AC10", "this is a DWG drawing; save it as DXF"},
    {"AutoCAD Binary DXF", "this is binary DXF; save it as ASCII DXF"},
    {"%PDF", "this is a PDF; save it as SVG, or as a picture to trace in the window"},
    {"\x89PNG", "this is a picture; drop it on the window, to trace it"},
    {"\xFF\xD8\xFF", "this is a picture; drop it on the window, to trace it"},
    {"PK\x03\x04", "this is a zip file or a workbook; unpack it, or save the sheet as CSV"},
    {"\xD0\xCF\x11\xE0", "this is an old workbook; save the sheet as CSV"},
    {{"\0\0\x27\x0A", 4}, "this is a shapefile; save it as GeoJSON"},
    {"SQLite format 3", "this is a GeoPackage or a database; save the layer as GeoJSON"},
}};

/// Those near the top that are not blank or a comment, trimmed and in lower case.
std::vector<std::string> first_lines_of(std::string_view text) {
    constexpr std::size_t most = 12;
    std::vector<std::string> lines;
    for (const std::string_view line : split(text.substr(0, bytes_in_top), '\n')) {
        const std::string_view words = trimmed(line);
        if (words.empty() || words.starts_with('#') || words.starts_with('%')) continue;
        if (lines.size() < most) lines.push_back(lower_case(words.substr(0, 200)));
    }
    return lines;
}

bool looks_like_gml(std::span<const std::string> lines) {
    std::string joined;
    for (const std::string& line : lines) joined += '\n' + line;
    std::erase_if(joined, [](char letter) { return letter == ' ' || letter == '\t'; });
    return joined.find("\ngraph[") != std::string::npos ||
           joined.find("\ngraph\n[") != std::string::npos;
}

bool looks_like_xml(std::string_view text) {
    // Nodes may be called <http://...>.
    return text.starts_with("<?") || text.starts_with("<!") ||
           std::ranges::any_of(std::array{"<svg", "<graphml", "<gexf", "<html", "<kml", "<osm"},
                               [&](std::string_view tag) { return text.starts_with(tag); });
}

Contents read_xml_format(std::string_view text, Interview& interview) {
    const std::string root = intake::root_of_xml(text, interview);
    if (root == "svg") return {"SVG", plans::read_svg(text, interview)};
    if (root == "graphml") return {"GraphML", networks::read_graphml(text, interview)};
    if (root == "gexf") return {"GEXF", networks::read_gexf(text, interview)};
    interview.fail(0, "this is XML of the kind " + in_quotes(root) + std::string(neither));
}

/// Nothing unless the table is of tracks, by its look or by what the user has said.
std::optional<tracking::Layout> tracks_in(std::string_view text, const intake::TableHead& head,
                                          Interview& interview) {
    using intake::Topic;
    const auto kind = interview.answer_to(Topic::Table);
    if (kind && canonical(*kind) != "tracks") return std::nullopt;
    auto layout = tracking::layout_of(text, head, kind || interview.answer_to(Topic::FrameRate));
    // A list of edges may have their ends' places beside them.
    if (layout && !kind && !layout->id && networks::has_edge_header(head)) return std::nullopt;
    if (layout || kind) {
        show_first_rows(head, interview);
        if (kind || layout->is_order_in_doubt || layout->needs_unit)
            interview.choose(Topic::Table, {"tracks", "edges", "matrix"}, 0);
    }
    if (!layout && kind)
        interview.fail(
            0, "tracks need a header with x, y and frame or time, and an id if there are several");
    return layout;
}

Contents read_text_format(std::string_view text, Interview& interview) {
    const std::string name = lower_case(interview.source());
    const std::vector<std::string> lines = first_lines_of(text);
    const std::string first = lines.empty() ? "" : lines.front();
    if (looks_like_experiment(text)) interview.fail(0, "this is already an experiment");
    if (lower_case(trimmed(text).substr(0, 14)).find("%matrixmarket") != std::string::npos)
        return {"Matrix Market", networks::read_matrix_market(text, interview)};
    if (first.starts_with("*vertices") || first.starts_with("*network"))
        return {"Pajek", networks::read_pajek(text, interview)};
    if (first.starts_with('{') || first == "[" || first.starts_with("[{") ||
        first.starts_with("[["))
        return {"GeoJSON", plans::read_geojson(text, interview)};
    if (looks_like_gml(lines)) return {"GML", networks::read_gml(text, interview)};
    const bool is_dot =
        first.ends_with('{') && first.substr(0, 14).find("graph") != std::string::npos;
    if (is_dot || name.ends_with(".lgl"))
        interview.fail(0, std::string("this is ") + (is_dot ? "DOT" : "LGL") +
                              ", which Throng cannot read; save it as GraphML");

    // With a header above it, WKT is a table's column.
    if (looks_like_wkt(text) || (name.ends_with(plan_extension) && !first.starts_with("wkt")))
        return {"WKT", plans::read_wkt(text, interview)};
    const intake::TableHead head(text, interview);
    if (const auto layout = tracks_in(text, head, interview)) {
        tracking::Sightings all;
        tracking::gather(head, *layout, all, interview);
        return {layout->format, tracking::settle(std::move(all), interview)};
    }
    check_file_size(text.size(), interview.source(), limits::import_megabytes);
    // A street network's edges may have their lines beside them.
    const bool has_polygons = std::ranges::any_of(head.first_rows, [](const intake::Row& row) {
        return std::ranges::any_of(row.cells, [](const std::string& cell) {
            return looks_like_wkt(cell) &&
                   lower_case(cell.substr(0, 60)).find("polygon") != std::string::npos;
        });
    });
    if (has_polygons || !networks::has_edge_header(head)) {
        if (auto drawing = plans::read_wkt_column(head, interview))
            return {"a table of WKT", std::move(*drawing)};
    }
    return {"a table", networks::read_table(head, interview)};
}

}  // namespace

bool looks_like_experiment(std::string_view text) {
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    return std::ranges::any_of(
        split(text.substr(0, bytes_in_top), '\n'), [](std::string_view line) {
            const std::size_t sign = line.find('=');
            const std::string_view key = trimmed(line.substr(0, sign));
            return sign != std::string_view::npos && (key == "model" || key == "format");
        });
}

std::size_t megabytes_for(std::string_view start) {
    try {
        const std::string_view top = start.substr(0, 16 * bytes_in_top);
        const std::string text = decode_text(top.substr(0, top.rfind('\n') + 1), {});
        const Interview nobody({});
        if (tracking::layout_of(text, intake::TableHead(text, nobody), false))
            return limits::table_megabytes;
    } catch (const InputError&) {
        return limits::import_megabytes;
    }
    return limits::import_megabytes;
}

void read_more_tracks(std::string bytes, tracking::Sightings& all, Interview& interview) {
    if (intake::is_gzipped(bytes)) bytes = intake::gunzip(bytes, megabytes_for, interview);
    bytes = decode_text(bytes, interview.source());
    const intake::TableHead head(bytes, interview);
    const auto layout = tracks_in(bytes, head, interview);
    if (!layout)
        interview.fail(0, "this is not a table of tracks, and only those can be imported together");
    tracking::gather(head, *layout, all, interview);
}

Contents read_any_format(std::string bytes, Interview& interview) {
    if (intake::is_gzipped(bytes)) bytes = intake::gunzip(bytes, megabytes_for, interview);
    for (const auto& [opening, advice] : unreadable_kinds) {
        // A node may be called AC10.
        const bool is_binary = bytes.substr(0, 100).find('\0') != std::string::npos;
        if (bytes.starts_with(opening) && (is_binary || opening != "AC10"))
            interview.fail(0, std::string(advice));
    }
    // XML declares its own encoding, and DXF's is of no account.
    const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    if (is_utf16) {
        bytes = decode_text(bytes, interview.source());
        if (bytes.starts_with("<?xml")) bytes.erase(0, bytes.find('>') + 1);
    }
    std::string_view body = bytes;
    while (body.starts_with(byte_order_mark)) body.remove_prefix(byte_order_mark.size());
    if (looks_like_xml(trimmed(body))) return read_xml_format(trimmed(body), interview);
    if (plans::looks_like_dxf(body)) return {"DXF", plans::read_dxf(body, interview)};
    bytes = decode_text(bytes, interview.source());
    return read_text_format(bytes, interview);
}

}  // namespace throng
