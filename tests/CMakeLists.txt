find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
include(GoogleTest)

# The folder in which the tests' shell commands find throng-cli.
set(programs $<TARGET_FILE_DIR:throng-cli>)
if(CMAKE_CROSSCOMPILING_EMULATOR AND NOT WIN32)
  set(programs ${CMAKE_CURRENT_BINARY_DIR}/emulated)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  file(GENERATE OUTPUT ${programs}/throng-cli
    CONTENT "#!/bin/sh\nexec ${emulator} '$<TARGET_FILE:throng-cli>' \"$@\"\n"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endif()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/shell\\.cpp$")
endif()
add_library(throng_test_support STATIC ${sources})
throng_compile_options(throng_test_support)
throng_compile_by_folder(throng_test_support)
throng_optimise_lightly(throng_test_support)
target_include_directories(throng_test_support PUBLIC .)
target_link_libraries(throng_test_support PUBLIC throng_lab GTest::gtest GTest::gmock)
target_compile_definitions(throng_test_support PUBLIC
  THRONG_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  THRONG_PROGRAMS="${programs}")
add_dependencies(throng_test_support throng-cli)

# One test program from every source file in a folder.
function(throng_test_program name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name}-tests ${sources})
  throng_compile_options(${name}-tests)
  throng_optimise_lightly(${name}-tests)
  throng_compile_by_folder(${name}-tests)
  target_precompile_headers(${name}-tests PRIVATE <gmock/gmock.h> <gtest/gtest.h> <filesystem>)
  target_link_libraries(${name}-tests PRIVATE throng_test_support ${ARGN})
  throng_windows_program(${name}-tests "Tests of Throng")
  # The properties' cases are the same each time. Run a test program itself for new ones.
  gtest_discover_tests(${name}-tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    DISCOVERY_TIMEOUT 60 PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

throng_test_program(core GTest::gtest_main rapidcheck)
throng_test_program(models GTest::gtest_main nlohmann_json::nlohmann_json)
if(WIN32)
  throng_test_program(windows GTest::gtest_main)
  target_compile_definitions(windows-tests PRIVATE THRONG_GUI=$<BOOL:${THRONG_GUI}>)
else()
  throng_test_program(cli GTest::gtest_main nlohmann_json::nlohmann_json)
  target_compile_definitions(cli-tests PRIVATE THRONG_GUI=$<BOOL:${THRONG_GUI}>
    THRONG_CMAKE="${CMAKE_COMMAND}" THRONG_BINARY_DIR="${PROJECT_BINARY_DIR}")
endif()

throng_test_program(worker GTest::gtest_main)
target_sources(worker-tests PRIVATE ../ui/document/worker.cpp ../ui/document/worker_loop.cpp)
target_include_directories(worker-tests PRIVATE ../ui)

# The manual's plain flock is compiled from the manual, so the two cannot drift apart.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/games.md)
file(READ ${PROJECT_SOURCE_DIR}/docs/games.md page)
string(REGEX MATCH "```cpp\n([^`]*)```" block "${page}")
file(CONFIGURE OUTPUT generated/plain_flock.inc CONTENT "${CMAKE_MATCH_1}" @ONLY)
target_include_directories(models-tests SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

if(THRONG_GUI AND NOT WIN32)
  find_package(Qt6 REQUIRED COMPONENTS Test)
  throng_test_program(ui throng_ui Qt6::Svg Qt6::Test)
  target_precompile_headers(ui-tests PRIVATE <QApplication> <QMainWindow> <QTest>)
  target_compile_definitions(ui-tests PRIVATE THRONG_WINDOW="$<TARGET_FILE:throng>")
  add_dependencies(ui-tests throng)
  add_dependencies(cli-tests throng)
endif()

if(TARGET throng_python)
  file(GLOB modules CONFIGURE_DEPENDS python/test_*.py)
  foreach(module IN LISTS modules)
    cmake_path(GET module STEM name)
    add_test(NAME python.${name} COMMAND ${Python_EXECUTABLE} -B -m pytest -q -p no:cacheprovider ${module})
    set_tests_properties(python.${name} PROPERTIES ENVIRONMENT_MODIFICATION
      "PYTHONPATH=path_list_prepend:${PROJECT_BINARY_DIR}/python;PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin")
  endforeach()
endif()

if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(benchmarks)
endif()
add_subdirectory(fuzz)
