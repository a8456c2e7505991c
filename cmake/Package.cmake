# The Debian package, which `./run package` makes.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME throng)
set(CPACK_PACKAGE_CONTACT "${THRONG_CONTACT}")
set(CPACK_PACKAGE_HOMEPAGE_URL "${THRONG_HOME_PAGE}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "lab for crowds that run by local rules")
set(CPACK_PACKAGE_DESCRIPTION [[
Throng runs flocks, steering vehicles, pursuit curves, pedestrians, coupled
oscillators and swarmalators. A model is tuned while it runs, with theory drawn
beside the measurement, and every saved experiment replays bit for bit.

This package has the window, the command line and the C++ library.]])
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_SOURCE_GENERATOR "")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
if(THRONG_GUI)
  # These are loaded at run time, or read, so dpkg-shlibdeps cannot find them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libgl1, qt6-qpa-plugins, qt6-wayland, hicolor-icon-theme, shared-mime-info")
  # The icons need Qt's SVG plugins, which Debian 13 keeps apart from the library.
  execute_process(COMMAND dpkg-query --search */qt6/plugins/iconengines/libqsvgicon.so
    OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^qt6-svg-plugins")
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", qt6-svg-plugins")
  endif()
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
endif()

# Given no scripts, CPack writes its own to call ldconfig, where Debian asks for a trigger.
set(control ${PROJECT_BINARY_DIR}/packaging/control)
file(CONFIGURE OUTPUT ${control}/triggers CONTENT "activate-noawait ldconfig\n")
foreach(script postinst postrm)
  file(CONFIGURE OUTPUT ${control}/${script} CONTENT "#!/bin/sh\nset -e\n")
endforeach()
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${control}/triggers ${control}/postinst ${control}/postrm)

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(packaging/changelog.in ${generated}/changelog @ONLY)
configure_file(packaging/copyright.in ${generated}/copyright @ONLY)
execute_process(COMMAND gzip --best --no-name --force ${generated}/changelog)
install(FILES ${generated}/changelog.gz ${generated}/copyright DESTINATION ${doc_folder})

include(CPack)
