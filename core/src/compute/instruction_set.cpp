#include "base/input_error.hpp"
#include "text/spelling.hpp"

#include <throng/execution.hpp>

#include <hwy/highway.h>

#include <algorithm>
#include <cstdint>

namespace throng {
namespace {

std::string name_of(std::int64_t target) {
    if (target == HWY_SCALAR) return "scalar";
    if (target == HWY_AVX3) return "avx512";
    return canonical(hwy::TargetName(target));
}

struct Targets {
    Targets() { std::ranges::transform(codes, std::back_inserter(names), name_of); }

    // Asked for once, because asking also resets Highway's choice.
    std::vector<std::int64_t> codes = hwy::SupportedAndGeneratedTargets();
    std::vector<std::string> names;
    std::size_t chosen = 0;
};

Targets& targets() {
    static Targets instance;
    return instance;
}

}  // namespace

const std::vector<std::string>& instruction_sets() {
    return targets().names;
}

void set_instruction_set(std::string_view name) {
    Targets& all = targets();
    std::string wanted = canonical(name);
    if (wanted == "avx3" || wanted == "avx_512") wanted = "avx512";
    const auto found = wanted == "auto" ? all.names.begin() : std::ranges::find(all.names, wanted);
    if (found == all.names.end()) {
        std::vector<std::string_view> allowed{"auto"};
        allowed.insert(allowed.end(), all.names.begin(), all.names.end());
        throw InputError(Cause::Unknown, "this processor has no instruction set " +
                                             in_quotes(name) + "; choose " + either(allowed));
    }
    all.chosen = static_cast<std::size_t>(found - all.names.begin());
    hwy::GetChosenTarget().Update(all.codes[all.chosen]);
}

const std::string& instruction_set() {
    return targets().names[targets().chosen];
}

}  // namespace throng
