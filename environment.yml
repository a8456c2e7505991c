# Today's compiler and libraries, from conda-forge. packaging/try-current builds and tests on them.
name: throng
channels:
  - conda-forge
dependencies:
  - cmake
  - gxx
  - ninja
  - pkg-config
  # The library and the command line
  - cli11
  - libboost-devel
  - libhwy
  - nlohmann_json
  - tbb-devel
  - tomlplusplus
  # The window
  - epoxy
  - ffmpeg
  - libegl-devel
  - libgl-devel
  - qt6-charts
  - qt6-main
  # The tests
  - benchmark
  - gmock
  - gtest
  - nanoflann
  - rapidcheck
