# What `cmake --install` and CPack deliver. Every path in it is relative, so it can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# What a program that links the static library needs too: for CMake, pkg-config and Debian.
set(cmake_dependencies "")
set(pkg_config_dependencies "")
set(debian_dependencies "")
set(unlisted_libraries "") # Those that pkg-config does not know.
macro(sp_depend cmake_command pkg_config_name debian_name)
  if(NOT BUILD_SHARED_LIBS)
    string(APPEND cmake_dependencies "${cmake_command}\n")
    string(APPEND pkg_config_dependencies " ${pkg_config_name}")
    list(APPEND debian_dependencies ${debian_name})
  endif()
endmacro()

sp_depend("find_dependency(Threads)" "" libc6-dev)
if(SOUTHPAW_HAS_PHYSFS)
  sp_depend("find_dependency(PhysFS MODULE)
if(NOT TARGET southpaw::physfs)
  add_library(southpaw::physfs UNKNOWN IMPORTED)
  set_target_properties(southpaw::physfs PROPERTIES IMPORTED_LOCATION \\\${PHYSFS_LIBRARY})
endif()" physfs libphysfs-dev)
endif()
if(SOUTHPAW_APP AND NOT EMSCRIPTEN)
  sp_depend("find_dependency(SDL2 CONFIG)" sdl2 libsdl2-dev)
endif()
if(SOUTHPAW_TEXT)
  sp_depend("find_dependency(Freetype)" freetype2 libfreetype-dev)
  sp_depend("" "harfbuzz fribidi" "libharfbuzz-dev;libfribidi-dev")
  if(NOT WIN32 AND NOT EMSCRIPTEN)
    sp_depend("find_dependency(Fontconfig)" fontconfig libfontconfig-dev)
  endif()
endif()
if(SOUTHPAW_TILEMAP)
  sp_depend("find_dependency(ZLIB)" zlib zlib1g-dev)
endif()
if(SOUTHPAW_SPRITE OR SOUTHPAW_MODEL)
  sp_depend("find_dependency(cJSON CONFIG)" libcjson libcjson-dev)
endif()
if(TARGET PkgConfig::ASSIMP)
  sp_depend("find_dependency(PkgConfig)" "" pkgconf)
endif()
if(SOUTHPAW_HAS_PNG)
  sp_depend("find_dependency(PNG)" "libpng zlib" libpng-dev)
endif()
if(SOUTHPAW_HAS_JPEG)
  sp_depend("find_dependency(JPEG)" libjpeg libjpeg-dev)
endif()
if(SOUTHPAW_HAS_WEBP)
  sp_depend("if(NOT TARGET southpaw::webp)
  find_library(WEBP_LIBRARY NAMES webp libwebp REQUIRED)
  add_library(southpaw::webp UNKNOWN IMPORTED)
  set_target_properties(southpaw::webp PROPERTIES IMPORTED_LOCATION \\\${WEBP_LIBRARY})
endif()" libwebp libwebp-dev)
endif()
if(TARGET PkgConfig::ASSIMP)
  sp_depend("pkg_check_modules(ASSIMP REQUIRED QUIET IMPORTED_TARGET assimp)" assimp libassimp-dev)
endif()
if(SOUTHPAW_MODEL AND SOUTHPAW_HAS_DRACO)
  sp_depend([[include(\${CMAKE_CURRENT_LIST_DIR}/SouthpawDraco.cmake)]] draco "libdraco-dev;g++")
  string(APPEND unlisted_libraries " -lstdc++")
endif()
if(TARGET meshoptimizer::meshoptimizer)
  sp_depend("find_dependency(meshoptimizer CONFIG)" "" libmeshoptimizer-dev)
  string(APPEND unlisted_libraries " -lmeshoptimizer")
endif()
if(TARGET southpaw::vorbisfile)
  sp_depend([[include(\${CMAKE_CURRENT_LIST_DIR}/SouthpawVorbis.cmake)]] "vorbisfile ogg" libvorbis-dev)
endif()

# --- Files ---

set(tools "")
foreach(tool southpaw-shaderc southpaw_command)
  if(TARGET ${tool})
    list(APPEND tools ${tool})
  endif()
endforeach()
if(BUILD_SHARED_LIBS AND tools)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(${tools} PROPERTIES INSTALL_RPATH $ORIGIN/${to_libraries})
endif()

# Descriptors grow from one minor release to the next, so each has its own binary interface.
set_target_properties(southpaw PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
install(TARGETS southpaw ${tools} EXPORT southpaw INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/southpaw TYPE INCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# --- The CMake package ---

set(package_modules
  cmake/SouthpawDll.cmake
  cmake/SouthpawDraco.cmake
  cmake/SouthpawImGui.cmake
  cmake/SouthpawShaders.cmake
  cmake/SouthpawVorbis.cmake
  cmake/SouthpawWeb.cmake)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/southpaw)
configure_file(cmake/southpaw-config.cmake.in package/southpaw-config.cmake @ONLY)
write_basic_package_version_file(package/southpaw-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT southpaw NAMESPACE southpaw:: FILE southpaw-targets.cmake DESTINATION ${package_folder})
install(FILES
  ${PROJECT_BINARY_DIR}/package/southpaw-config.cmake
  ${PROJECT_BINARY_DIR}/package/southpaw-config-version.cmake
  ${package_modules}
  DESTINATION ${package_folder})
if(EMSCRIPTEN)
  install(FILES cmake/SouthpawWebLoop.cmake cmake/SouthpawWebPage.cmake DESTINATION ${package_folder})
  install(DIRECTORY src/app/web DESTINATION ${package_folder} PATTERN *.c EXCLUDE)
endif()

# --- pkg-config ---

set(pkg_config_folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH to_includes ${pkg_config_folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH to_programs ${pkg_config_folder} ${CMAKE_INSTALL_FULL_BINDIR})
if(WIN32)
  set(system_libraries "-ld3d11 -ldxgi -ldxguid -luuid -lshell32")
else()
  set(system_libraries "-lm -ldl -pthread")
endif()
if(NOT BUILD_SHARED_LIBS)
  string(APPEND system_libraries "${unlisted_libraries}")
endif()
configure_file(cmake/southpaw.pc.in package/southpaw.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/southpaw.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# --- The zip for Windows, which needs every part, and the static libraries of setup-windows ---

if(PROJECT_IS_TOP_LEVEL AND WIN32 AND SOUTHPAW_WINDOWS_PREFIX AND NOT BUILD_SHARED_LIBS AND
   TARGET southpaw_command)
  include(cmake/windows/package.cmake)
endif()

# --- The Debian package ---

if(PROJECT_IS_TOP_LEVEL AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The Southpaw project")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The library, its headers, the shader compiler and the southpaw command.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  list(JOIN debian_dependencies ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libvulkan1, fonts-dejavu-core")
  include(CPack)
endif()
