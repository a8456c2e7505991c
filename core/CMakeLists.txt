if(NOT EMSCRIPTEN)
  find_package(hwy 1.0 REQUIRED)
  find_package(TBB REQUIRED)
  find_package(tomlplusplus 3.3 REQUIRED)
  find_package(Threads REQUIRED)
  find_package(Boost 1.74 CONFIG REQUIRED)
  find_package(nlohmann_json 3.9 REQUIRED)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/EmbedPresets.cmake)
throng_embed_presets(${CMAKE_CURRENT_BINARY_DIR}/generated/preset_rows.inc)

set(libraries hwy::hwy TBB::tbb Threads::Threads)

function(throng_core_part target)
  add_library(${target} OBJECT ${ARGN})
  throng_compile_options(${target})
  throng_compile_by_folder(${target})
  target_include_directories(${target} PRIVATE include src ${CMAKE_CURRENT_BINARY_DIR}/generated)
  target_link_libraries(${target} PRIVATE ${libraries} Boost::headers)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <cmath> <functional> <map> <memory> <mutex> <ranges> <stop_token> <string> <variant>)
endfunction()

# The models and all below them are built for speed. What reads, plays and shows them is not.
file(GLOB_RECURSE engines CONFIGURE_DEPENDS src/*.cpp)
if(WIN32)
  list(FILTER engines EXCLUDE REGEX "/platform/posix/[^/]*$")
else()
  list(FILTER engines EXCLUDE REGEX "/platform/windows/[^/]*$")
endif()
set(importers ${engines})
set(folders_of_importers
  "/src/((intake|plan_formats|network_formats|track_formats|importers)/[^/]*|api/importing\\.cpp)$")
list(FILTER engines EXCLUDE REGEX ${folders_of_importers})
list(FILTER importers INCLUDE REGEX ${folders_of_importers})
# A page has one thread and one instruction set.
if(EMSCRIPTEN)
  list(FILTER engines EXCLUDE REGEX "/src/(compute/(parallel|instruction_set)\\.cpp$|sweep/|fit/|homework/|api/)")
endif()
set(lab ${engines})
set(folders_of_lab "/src/(typeset|experiment|format|run|plot|session|homework|sweep|fit|look|api)/[^/]*$")
list(FILTER engines EXCLUDE REGEX ${folders_of_lab})
list(FILTER lab INCLUDE REGEX ${folders_of_lab})

throng_core_part(throng_engine_objects ${engines})
# The kernels keep vectors in structs, which instruction sets of unknown width do not allow.
target_compile_definitions(throng_engine_objects
  PRIVATE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)"
  # One lane serves as the plainest set, since newer releases' emulated vectors make x / 0 zero.
  HWY_BROKEN_EMU128=1
  # Otherwise newer releases leave out the scalar kernels, which --simd offers.
  $<IF:$<BOOL:${EMSCRIPTEN}>,HWY_COMPILE_ONLY_STATIC,HWY_COMPILE_ALL_ATTAINABLE>)

throng_core_part(throng_lab_objects ${lab})
throng_optimise_lightly(throng_lab_objects)
target_precompile_headers(throng_lab_objects PRIVATE <filesystem>)
target_link_libraries(throng_lab_objects
  PRIVATE tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json)
set(parts throng_engine_objects throng_lab_objects)
list(APPEND libraries tomlplusplus::tomlplusplus)

# Neither the web page nor a game that builds Throng into itself needs these, or their libraries.
if(THRONG_PROGRAMS OR THRONG_IMPORTERS)
  find_package(EXPAT 2.4 REQUIRED)
  find_package(ZLIB REQUIRED)
  # Not every system has its CMake files.
  find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
  find_library(UTF8PROC_LIBRARY NAMES utf8proc utf8proc_static REQUIRED)

  throng_core_part(throng_importer_objects ${importers})
  throng_optimise_lightly(throng_importer_objects)
  target_include_directories(throng_importer_objects SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR})
  # Expat declares its guard against entities only with XML_DTD.
  target_compile_definitions(throng_importer_objects PRIVATE XML_DTD ZLIB_CONST
    $<$<BOOL:${WIN32}>:XML_STATIC UTF8PROC_STATIC>)
  target_link_libraries(throng_importer_objects
    PRIVATE EXPAT::EXPAT ZLIB::ZLIB nlohmann_json::nlohmann_json)
  list(APPEND parts throng_importer_objects)
  list(APPEND libraries EXPAT::EXPAT ZLIB::ZLIB ${UTF8PROC_LIBRARY})
endif()

list(TRANSFORM parts REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
add_library(throng_core STATIC ${objects})
add_library(throng::core ALIAS throng_core)
set_target_properties(throng_core PROPERTIES OUTPUT_NAME throng)
target_compile_features(throng_core PUBLIC cxx_std_20)
target_include_directories(throng_core PUBLIC include)
target_link_libraries(throng_core PRIVATE ${libraries})

# What is installed. It is shared, so that a program needs none of Throng's own dependencies to
# link, and it keeps only what the public headers can reach. On Windows a C++ library serves only
# the compiler that made it, so programs there build Throng as a part of themselves.
if(PROJECT_IS_TOP_LEVEL AND NOT WIN32 AND NOT EMSCRIPTEN AND NOT SKBUILD)
  add_library(throng_shared SHARED ${objects})
  throng_compile_options(throng_shared)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(throng_shared PROPERTIES
    OUTPUT_NAME throng EXPORT_NAME core LINK_DEPENDS ${exports}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_compile_features(throng_shared PUBLIC cxx_std_20)
  target_link_libraries(throng_shared PRIVATE ${libraries})
  if(NOT APPLE)
    foreach(part IN LISTS parts)
      target_compile_options(${part} PRIVATE -ffunction-sections -fdata-sections)
    endforeach()
    target_link_options(throng_shared
      PRIVATE LINKER:--version-script=${exports} LINKER:--gc-sections LINKER:--as-needed)
  endif()
endif()

# The whole core with its inner headers, for Throng's own programs and tests.
add_library(throng_lab INTERFACE)
target_include_directories(throng_lab INTERFACE src)
target_link_libraries(throng_lab INTERFACE throng_core Threads::Threads)
target_compile_definitions(throng_lab INTERFACE THRONG_VERSION="${PROJECT_VERSION}")
