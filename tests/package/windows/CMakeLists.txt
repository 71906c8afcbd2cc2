# Build the target southpaw_zip first. The programs for Linux lie beside its shader compiler.
get_filename_component(linux_programs ${SOUTHPAW_SHADERC} DIRECTORY)
foreach(case holds_all_it_needs tools_match_linux serves_mingw serves_clang_cl serves_the_template)
  add_test(NAME zip.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${case}
    ${PROJECT_BINARY_DIR}/${SOUTHPAW_ZIP_NAME}.zip ${linux_programs})
  set_tests_properties(zip.${case} PROPERTIES LABELS cpu TIMEOUT 600)
endforeach()
