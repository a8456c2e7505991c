#include "geometry/wkt.hpp"

#include "base/input_error.hpp"
#include "base/limits.hpp"
#include "geometry/polygons.hpp"
#include "text/numbers.hpp"
#include "text/spelling.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace throng {
namespace {

enum class Type : std::uint8_t { Polygon, Line, Polygons, Lines, Collection, LinearRing };
constexpr std::array<std::string_view, 6> type_names{
    "POLYGON", "LINESTRING", "MULTIPOLYGON", "MULTILINESTRING", "GEOMETRYCOLLECTION", "LINEARRING"};
constexpr std::string_view spaces = " \t\r\n";

std::string in_capitals(std::string_view word) {
    std::string text(word);
    for (char& letter : text) {
        if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
    }
    return text;
}

class WktReader {
public:
    WktReader(std::string_view text, bool checks) : text_(text), checks_(checks) { advance(); }

    /// Several geometries may follow one another, as when a table's column is saved.
    WktDocument read() {
        while (!token_.empty()) {
            if (in_capitals(token_).starts_with("SRID=")) {
                document_.srid = parse_whole_number(token_.substr(5)).value_or(0);
                advance();
                expect(";");
            }
            read_geometry(0);
            if (!take(";")) take(",");
        }
        return std::move(document_);
    }

private:
    /// A token is one mark of punctuation, or a run of anything else.
    void advance() {
        at_ = std::min(text_.size(), text_.find_first_not_of(spaces, at_ + token_.size()));
        const std::size_t end = text_.find_first_of(" \t\r\n(),;", at_);
        token_ = text_.substr(at_, end == at_ ? 1 : end - at_);
    }

    bool take(std::string_view word) {
        if (token_.size() != word.size() || in_capitals(token_) != word) return false;
        advance();
        return true;
    }

    [[noreturn]] void fail_at(std::size_t offset, const std::string& problem) const {
        const std::string_view before = text_.substr(0, offset);
        const std::size_t column = offset - (before.rfind('\n') + 1) + 1;
        const std::string line =
            trimmed(text_).find('\n') == std::string_view::npos
                ? ""
                : "line " + std::to_string(std::ranges::count(before, '\n') + 1) + ", ";
        throw InputError(Cause::Malformed,
                         "at " + line + "character " + std::to_string(column) + ", " + problem);
    }

    [[noreturn]] void fail_to_find(const std::string& wanted) const {
        fail_at(at_, "there should be " + wanted + ", but " +
                         (token_.empty() ? "the text ends" : "there is " + in_quotes(token_)));
    }

    void expect(std::string_view mark) {
        if (!take(mark)) fail_to_find(in_quotes(mark));
    }

    template <class ReadItem>
    void list(const ReadItem& read_item) {
        if (take("EMPTY")) return;
        expect("(");
        do read_item();
        while (take(","));
        if (!take(")")) fail_to_find("a comma or a closing bracket");
    }

    Type type() {
        std::string word = in_capitals(token_);
        while (word.ends_with('Z') || word.ends_with('M')) word.pop_back();
        const auto found = std::ranges::find(type_names, word) - type_names.begin();
        if (found == std::ssize(type_names)) {
            fail_to_find(
                "POLYGON, LINESTRING, MULTIPOLYGON, MULTILINESTRING or "
                "GEOMETRYCOLLECTION");
        }
        advance();
        if (!take("Z") && !take("M")) take("ZM");
        return static_cast<Type>(found);
    }

    void read_geometry(int depth) {
        if (depth > limits::nesting)
            fail_at(at_, "collections are nested over " + grouped(limits::nesting) + " deep");
        numbers_in_a_point_ = 0;
        switch (type()) {
            case Type::Polygon: polygon(); break;
            case Type::Line: line(false); break;
            case Type::LinearRing: line(true); break;
            case Type::Polygons: list([&] { polygon(); }); break;
            case Type::Lines: list([&] { line(false); }); break;
            case Type::Collection: collection(depth); break;
        }
    }

    void collection(int depth) {
        const std::size_t outer = std::exchange(collection_, ++collections_);
        list([&] { read_geometry(depth + 1); });
        collection_ = outer;
    }

    void polygon() {
        const std::size_t start = at_;
        Geometry geometry;
        std::size_t vertices = vertices_;
        list([&] {
            Polyline ring = points();
            if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
            vertices += ring.size();
            check_vertices(vertices, start);
            if (checks_ || !ring.empty()) geometry.rings.push_back(std::move(ring));
        });
        if (!geometry.rings.empty()) keep(std::move(geometry), start);
    }

    void line(bool is_ring) {
        const std::size_t start = at_;
        Polyline ring = points();
        if (ring.empty()) return;
        if (is_ring && !checks_ && ring.back() != ring.front()) ring.push_back(ring.front());
        keep(Geometry::line(std::move(ring)), start);
    }

    void check_vertices(std::size_t count, std::size_t offset) const {
        if (count > limits::wall_vertices)
            fail_at(offset,
                    "the limit of " + grouped(limits::wall_vertices) + " vertices is passed");
    }

    void keep(Geometry geometry, std::size_t start) {
        vertices_ += geometry.vertex_count();
        check_vertices(vertices_, start);
        if (const auto flaw = checks_ || !geometry.closed ? flaw_of(geometry) : std::nullopt)
            fail_at(start, *flaw);
        line_ += std::ranges::count(text_.substr(counted_, start - counted_), '\n');
        counted_ = start;
        document_.members.push_back({std::move(geometry), line_, collection_});
    }

    Polyline points() {
        Polyline ring;
        list([&] {
            const Vec2 next = point();
            // Not counting this one, which may only close the ring.
            check_vertices(ring.size(), at_);
            if (ring.empty() || next != ring.back()) ring.push_back(next);
        });
        return ring;
    }

    Vec2 point() {
        const std::size_t start = at_;
        std::array<double, 4> numbers{};
        std::size_t count = 0;
        while (count == 0 ||
               (count < numbers.size() && !token_.empty() && token_ != "," && token_ != ")")) {
            numbers[count] = number(count >= 2);
            ++count;
        }
        if (numbers_in_a_point_ == 0) numbers_in_a_point_ = std::max<std::size_t>(count, 2);
        if (count != numbers_in_a_point_) {
            fail_at(start, "a point has " + std::to_string(count) +
                               (count == 1 ? " number" : " numbers") + " and should have " +
                               std::to_string(numbers_in_a_point_) +
                               "; a comma goes between points, and a decimal is written 1.5");
        }
        return {numbers[0], numbers[1]};
    }

    /// GIS programs write NaN for a height that they do not know.
    double number(bool is_dropped) {
        const auto value = parse_number(token_);
        if (!value) fail_to_find("a number");
        if (!is_dropped && (std::isnan(*value) || std::abs(*value) > limits::coordinate))
            fail_to_find("a number within plus or minus " + rounded(limits::coordinate));
        advance();
        return *value + 0.0;
    }

    std::string_view text_;
    bool checks_;
    std::size_t at_ = 0;
    std::string_view token_;
    std::size_t numbers_in_a_point_ = 0;
    std::size_t vertices_ = 0;
    /// The line that the text up to `counted_` ends on.
    std::size_t line_ = 1;
    std::size_t counted_ = 0;
    std::size_t collection_ = 0;
    std::size_t collections_ = 0;
    WktDocument document_;
};

std::string spell_ring(const Polyline& ring, bool closed) {
    std::string text = "(";
    for (std::size_t index = 0; index < ring.size() + (closed ? 1 : 0); ++index) {
        const Vec2 point = ring[index % ring.size()];
        text += (index > 0 ? ", " : "") + exact(point.x) + ' ' + exact(point.y);
    }
    return text + ')';
}

}  // namespace

std::vector<Geometry> parse_wkt(std::string_view text) {
    WktDocument document = WktReader(text, true).read();
    std::vector<Geometry> geometries;
    geometries.reserve(document.members.size());
    for (WktMember& member : document.members) geometries.push_back(std::move(member.geometry));
    return geometries;
}

WktDocument parse_wkt_unchecked(std::string_view text) {
    return WktReader(text, false).read();
}

bool looks_like_wkt(std::string_view text) {
    constexpr std::array<std::string_view, 7> unread_types{
        "POINT",        "MULTIPOINT", "CIRCULARSTRING", "COMPOUNDCURVE",
        "CURVEPOLYGON", "MULTICURVE", "MULTISURFACE"};
    const std::string opening = in_capitals(trimmed(text).substr(0, 60));
    const std::size_t bracket = opening.find('(');
    if (bracket == std::string::npos) return false;
    std::string_view word = std::string_view(opening).substr(0, bracket);
    word = word.substr(0, word.find_last_not_of(" \t\r\nZM") + 1);
    // "Point (north)" may be a label.
    const std::size_t next = opening.find_first_not_of(spaces, bracket + 1);
    const bool has_coordinates = next == std::string::npos || !is_letter(opening[next]);
    return word.starts_with("SRID=") || std::ranges::count(type_names, word) > 0 ||
           (has_coordinates && std::ranges::count(unread_types, word) > 0);
}

std::string to_wkt(const Geometry& geometry) {
    std::string rings;
    for (const Polyline& ring : geometry.rings)
        append_item(rings, spell_ring(ring, geometry.closed));
    return geometry.closed ? "POLYGON (" + rings + ')' : "LINESTRING " + rings;
}

std::string to_wkt(std::span<const Geometry> geometries) {
    if (geometries.empty()) return "GEOMETRYCOLLECTION EMPTY";
    if (geometries.size() == 1) return to_wkt(geometries.front());
    std::string all;
    for (const Geometry& geometry : geometries) append_item(all, to_wkt(geometry), ",\n");
    return "GEOMETRYCOLLECTION (" + all + ')';
}

std::string place_in_words(Vec2 point) {
    const auto spelt = [](double place) { return exact(std::round(1000 * place) / 1000 + 0.0); };
    return '(' + spelt(point.x) + ", " + spelt(point.y) + ')';
}

}  // namespace throng
