find_package(hwy 1.0 REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus 3.3 REQUIRED)
find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

include(${PROJECT_SOURCE_DIR}/cmake/EmbedPresets.cmake)
throng_embed_presets(${CMAKE_CURRENT_BINARY_DIR}/generated/preset_rows.inc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(throng_core STATIC ${sources})
add_library(throng::core ALIAS throng_core)
set_target_properties(throng_core PROPERTIES OUTPUT_NAME throng)
throng_compile_options(throng_core)
target_compile_features(throng_core PUBLIC cxx_std_20)
target_include_directories(throng_core
  PUBLIC include
  PRIVATE src ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(libraries hwy::hwy TBB::tbb tomlplusplus::tomlplusplus Threads::Threads)
target_link_libraries(throng_core PRIVATE ${libraries} Boost::headers nlohmann_json::nlohmann_json)
target_compile_options(throng_core PRIVATE -ffunction-sections -fdata-sections)
# The kernels keep vectors in structs, which instruction sets of unknown width do not allow.
target_compile_definitions(throng_core
  PRIVATE "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)"
  # Otherwise newer releases leave out the scalar kernels, which --simd offers.
  HWY_COMPILE_ALL_ATTAINABLE)

# What is installed. It is shared, so that a program needs none of Throng's own dependencies to
# link, and it keeps only what the public headers can reach.
if(PROJECT_IS_TOP_LEVEL)
  add_library(throng_shared SHARED $<TARGET_OBJECTS:throng_core>)
  throng_compile_options(throng_shared)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(throng_shared PROPERTIES
    OUTPUT_NAME throng EXPORT_NAME core LINK_DEPENDS ${exports}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_compile_features(throng_shared PUBLIC cxx_std_20)
  target_link_libraries(throng_shared PRIVATE ${libraries})
  target_link_options(throng_shared
    PRIVATE LINKER:--version-script=${exports} LINKER:--gc-sections LINKER:--as-needed)
endif()

# The library with its inner headers, for Throng's own programs and tests.
add_library(throng_lab INTERFACE)
target_include_directories(throng_lab INTERFACE src)
target_link_libraries(throng_lab INTERFACE throng_core Threads::Threads)
target_compile_definitions(throng_lab INTERFACE THRONG_VERSION="${PROJECT_VERSION}")
