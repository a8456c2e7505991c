#pragma once

#include "geometry/geometry.hpp"

#include <cstdint>
#include <string>
#include <string_view>

// Well-known text. Boost.Geometry's own reader refuses line breaks, collections and SRIDs, garbles
// points that have a height, and does not say where a mistake is.
namespace throng {

/// Every polygon and line in the text, each of them sound. Heights and measures are dropped, and so
/// is a point that repeats the one before. Throws InputError, saying where the mistake is.
std::vector<Geometry> parse_wkt(std::string_view text);

struct WktMember {
    Geometry geometry;
    std::size_t line = 0;
    /// The same for those of one collection, and not for those of one inside it.
    std::size_t collection = 0;
};

struct WktDocument {
    std::vector<WktMember> members;
    /// 0 if it gives none.
    std::int64_t srid = 0;
};

/// The same, for a file whose unit is not yet known, and so whose flaws cannot be judged.
WktDocument parse_wkt_unchecked(std::string_view text);

/// Whether it opens as WKT does.
bool looks_like_wkt(std::string_view text);

std::string to_wkt(const Geometry& geometry);
/// The one geometry, or else a collection with one on each line.
std::string to_wkt(std::span<const Geometry> geometries);

/// As "(3, 4.5)", to a millimetre, for messages.
std::string place_in_words(Vec2 point);

}  // namespace throng
