# What only Throng's owner can say. Until it is filled in, the packages say that it is not.
set(THRONG_LICENCE "LicenseRef-not-yet-chosen" CACHE STRING "An SPDX expression")
set(THRONG_METADATA_LICENCE "LicenseRef-not-yet-chosen" CACHE STRING
  "The licence of the AppStream file, which must be a permissive one such as CC0-1.0")
set(THRONG_CONTACT "Not yet named <nobody@throng.invalid>" CACHE STRING "Name <address>")
set(THRONG_HOME_PAGE "" CACHE STRING "A URL")
set(THRONG_APP_ID "local.throng.Throng" CACHE STRING "The home page's domain reversed, and a name")

if(THRONG_HOME_PAGE)
  set(THRONG_HOME_PAGE_TAG "<url type=\"homepage\">${THRONG_HOME_PAGE}</url>")
endif()
