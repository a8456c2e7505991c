find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

add_executable(throng-cli
  cli/catalogue.cpp
  cli/main.cpp
  cli/run_command.cpp
  cli/sweep_command.cpp
  override_flags.cpp
  supervisor.cpp)
throng_compile_options(throng-cli)
throng_compile_by_folder(throng-cli)
throng_optimise_lightly(throng-cli)
target_compile_definitions(throng-cli PRIVATE THRONG_PROGRAM="throng-cli")
target_include_directories(throng-cli PRIVATE .)
target_link_libraries(throng-cli PRIVATE throng_lab CLI11::CLI11 nlohmann_json::nlohmann_json)

if(THRONG_GUI)
  add_executable(throng override_flags.cpp supervisor.cpp window/export_command.cpp window/main.cpp)
  target_compile_definitions(throng PRIVATE THRONG_PROGRAM="throng")
  throng_compile_options(throng)
  throng_compile_by_folder(throng)
  throng_optimise_lightly(throng)
  target_include_directories(throng PRIVATE .)
  target_link_libraries(throng PRIVATE throng_ui CLI11::CLI11)
endif()
