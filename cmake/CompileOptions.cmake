# Applied to every target of the project, and never passed on to programs that link it.
function(throng_compile_options target)
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
  endif()
  if(MSVC)
    # From Visual Studio 2022 on, /fp:precise fuses no multiply-add.
    target_compile_options(${target} PRIVATE /fp:precise /utf-8 /bigobj /permissive- /W3)
    return()
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC spills AVX registers as if Windows's stack were aligned for them (its bug 54412).
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  endif()
  target_compile_options(${target} PRIVATE
    # A fused multiply-add rounds once where two operations round twice, so runs would differ
    # between processors. A project that builds Throng as a part of itself may ask for fast maths.
    -fno-fast-math -ffp-contract=off
    # Unoptimised, the kernels are far slower than anyone who named no build type would expect.
    $<$<STREQUAL:$<CONFIG>,>:-O2>
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
    # Declarations name only the fields that differ from their defaults.
    -Wno-missing-field-initializers
    $<$<BOOL:${THRONG_WERROR}>:-Werror>)
  if(THRONG_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${THRONG_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    target_link_options(${target} PRIVATE -fsanitize=${THRONG_SANITIZE})
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
      # GCC 12 sees overlapping copies in `"text" + std::string`, where there are none.
      target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
    # Moving a std::variant sets it off, for the alternatives that the variant does not hold.
    target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized)
  endif()
endfunction()

# Compiles each folder of a target as one file, since most of the time goes on the headers that its
# files share. Names in unnamed namespaces must therefore differ within a folder.
function(throng_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${THRONG_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    # A kernel includes itself again for each instruction set, Boost.Geometry sets pragmas, and
    # Windows takes common words for macros.
    file(STRINGS ${source} stands_alone REGEX "-inl\\.hpp|hwy/|boost_geometry\\.hpp|<windows\\.h>")
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    if(NOT stands_alone)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# For code that no step and no frame spends its time in. It compiles in half the time.
function(throng_optimise_lightly target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()
