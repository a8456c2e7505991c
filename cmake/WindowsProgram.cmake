if(WIN32)
  enable_language(RC)
endif()

# Gives a program, on Windows, its manifest, icon and version, and what it takes for granted elsewhere.
function(throng_windows_program target description)
  if(NOT WIN32)
    return()
  endif()
  set(folder ${PROJECT_SOURCE_DIR}/packaging/windows)
  configure_file(${folder}/program.rc.in ${target}.rc @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.rc)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${target}.rc
    PROPERTIES OBJECT_DEPENDS "${folder}/program.manifest;${folder}/throng.ico")
  # Linux's 8 MB of stack, which the limits on nesting assume; and *.throng expanded, which Windows's
  # shells leave to the program.
  if(MSVC)
    target_link_options(${target} PRIVATE /STACK:8388608 /MANIFEST:NO setargv.obj)
  else()
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=CRT_glob.o
      OUTPUT_VARIABLE wildcards OUTPUT_STRIP_TRAILING_WHITESPACE)
    target_link_options(${target} PRIVATE LINKER:--stack,8388608 ${wildcards})
  endif()
endfunction()
