#pragma once

#include <string>
#include <string_view>
#include <vector>

// How the library uses the processor. These choices change the speed and never the results. They
// hold for the whole process: make them while nothing is stepping.

namespace throng {

/// Uses at most `count` threads (up to 1,024); 0, the default, is one for each core.
/// Throws std::invalid_argument outside that range.
void set_thread_count(int count);
int thread_count();

/// The vector instruction sets that this processor offers, fastest first, and last "scalar".
const std::vector<std::string>& instruction_sets();

/// Chooses one of instruction_sets(), or "auto" for the fastest.
/// Throws std::invalid_argument for any other name.
void set_instruction_set(std::string_view name);
const std::string& instruction_set();

}  // namespace throng
