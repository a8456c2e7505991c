# Applied to every target of the project, and never passed on to programs that link it.
function(throng_compile_options target)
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
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    # Moving a std::variant sets it off, for the alternatives that the variant does not hold.
    target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized)
  endif()
  if(THRONG_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${THRONG_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    target_link_options(${target} PRIVATE -fsanitize=${THRONG_SANITIZE})
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 sees overlapping copies in `"text" + std::string`, where there are none, and takes
    # the unused alternatives of a moved variant for uninitialised values.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
endfunction()
