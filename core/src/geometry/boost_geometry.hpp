#pragma once

// What every file that uses Boost.Geometry includes first. Keep such files few: each is slow to
// compile.

#define BOOST_ALLOW_DEPRECATED_HEADERS

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include "math/rect.hpp"

#include <boost/geometry/core/access.hpp>
#include <boost/geometry/core/coordinate_dimension.hpp>
#include <boost/geometry/core/cs.hpp>
#include <boost/geometry/geometries/register/box.hpp>
#include <boost/geometry/geometries/register/point.hpp>

BOOST_GEOMETRY_REGISTER_POINT_2D(throng::Vec2, double, boost::geometry::cs::cartesian, x, y)
BOOST_GEOMETRY_REGISTER_BOX(throng::Rect, throng::Vec2, low, high)

namespace throng {
namespace bg = boost::geometry;
}
