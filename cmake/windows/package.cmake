# The target southpaw_zip: Southpaw for any Windows compiler. See docs/windows.md. The DLL is linked
# from the static library, so that nothing is compiled twice.
set(here ${CMAKE_CURRENT_LIST_DIR})
set(made ${PROJECT_BINARY_DIR}/zip)
set(SOUTHPAW_ZIP_NAME southpaw-${PROJECT_VERSION}-windows-x64)

# --- The DLL ---

file(GLOB headers CONFIGURE_DEPENDS include/southpaw/*.h include/southpaw/runtime/*.h)
add_custom_command(OUTPUT ${made}/southpaw.def DEPENDS ${headers} ${here}/exports.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/include/southpaw
          -DOUTPUT=${made}/southpaw.def -P ${here}/exports.cmake)
configure_file(${here}/version.rc.in ${made}/version.rc @ONLY)

add_library(southpaw_dll MODULE EXCLUDE_FROM_ALL ${made}/version.rc ${made}/southpaw.def)
set_target_properties(southpaw_dll PROPERTIES
  PREFIX "" OUTPUT_NAME southpaw LIBRARY_OUTPUT_DIRECTORY ${made} LINKER_LANGUAGE C)
target_link_libraries(southpaw_dll PRIVATE southpaw)
target_link_options(southpaw_dll PRIVATE -static)

# Visual C++ can drop imports from the kind of library that GNU's tools make. LLVM's makes
# Microsoft's own kind, which every linker reads.
find_program(SOUTHPAW_DLLTOOL llvm-dlltool REQUIRED)
add_custom_command(OUTPUT ${made}/southpaw.lib DEPENDS ${made}/southpaw.def VERBATIM
  COMMAND ${SOUTHPAW_DLLTOOL} -m i386:x86-64 -d ${made}/southpaw.def -l ${made}/southpaw.lib)

# --- The zip ---

set(CMAKE_INSTALL_MESSAGE NEVER)
set(in_zip COMPONENT zip EXCLUDE_FROM_ALL)
install(TARGETS southpaw_dll southpaw_command southpaw-shaderc DESTINATION bin ${in_zip})
install(FILES ${made}/southpaw.lib DESTINATION lib ${in_zip})
install(DIRECTORY include/southpaw DESTINATION include ${in_zip})
install(DIRECTORY examples/gem/ DESTINATION example ${in_zip})
install(DIRECTORY docs DESTINATION . ${in_zip})
install(FILES ${here}/README.txt DESTINATION . ${in_zip})
install(FILES LICENSE DESTINATION licenses RENAME southpaw.txt ${in_zip})
install(DIRECTORY ${SOUTHPAW_WINDOWS_PREFIX}/share/licenses DESTINATION . ${in_zip}
  REGEX "/(cmocka|imgui)\\.txt$" EXCLUDE)

set(cmake_dependencies "")
configure_file(cmake/southpaw-config.cmake.in ${made}/southpaw-config.cmake @ONLY)
install(FILES ${made}/southpaw-config.cmake ${here}/southpaw-targets.cmake
  ${PROJECT_BINARY_DIR}/package/southpaw-config-version.cmake ${package_modules}
  DESTINATION lib/cmake/southpaw ${in_zip})

unset(CMAKE_INSTALL_MESSAGE)

set(zip ${PROJECT_BINARY_DIR}/${SOUTHPAW_ZIP_NAME}.zip)
add_custom_target(southpaw_zip DEPENDS ${made}/southpaw.lib WORKING_DIRECTORY ${made} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${zip} ${SOUTHPAW_ZIP_NAME}
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --component zip --strip
          --prefix ${made}/${SOUTHPAW_ZIP_NAME}
  COMMAND ${CMAKE_COMMAND} -E tar cf whole.zip --format=zip ${SOUTHPAW_ZIP_NAME}
  COMMAND ${CMAKE_COMMAND} -E rename whole.zip ${zip})
add_dependencies(southpaw_zip southpaw_dll southpaw_command southpaw-shaderc)
