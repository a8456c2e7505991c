find_package(benchmark REQUIRED)
find_package(nanoflann REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(throng-benchmarks ${sources})
throng_compile_options(throng-benchmarks)
target_link_libraries(throng-benchmarks PRIVATE throng_lab benchmark::benchmark nanoflann::nanoflann)

# RVO2 is a contender only where a copy is already installed.
find_package(RVO QUIET CONFIG)
if(RVO_FOUND)
  target_link_libraries(throng-benchmarks PRIVATE RVO::RVO)
  target_compile_definitions(throng-benchmarks PRIVATE THRONG_HAS_RVO2)
endif()

# Times nothing that is checked: it shows that the contenders take the same step.
add_test(NAME benchmarks.ContendersAgree
  COMMAND throng-benchmarks --benchmark_filter=/1000/ --benchmark_repetitions=1)
