#include "text/require.hpp"

#include "base/input_error.hpp"
#include "text/numbers.hpp"

namespace throng {

void refuse_number(std::string_view name, double value, Range limits) {
    throw InputError(
        Cause::BadValue,
        std::string(name) + " = " + exact(value) + ": must be a number " + in_words(limits),
        {.key = std::string(name)});
}

void refuse_point(std::string_view name, Vec2 point, double limit) {
    throw InputError(Cause::BadValue,
                     std::string(name) + " = [" + exact(point.x) + ", " + exact(point.y) +
                         "]: each part must be a number within plus or minus " + rounded(limit),
                     {.key = std::string(name)});
}

}  // namespace throng
