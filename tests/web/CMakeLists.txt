find_program(SOUTHPAW_NODE node REQUIRED NO_CMAKE_FIND_ROOT_PATH)

# sp_add_web_test(NAME) runs NAME.test.mjs, in an empty folder of its own, on the pages of bin/.
function(sp_add_web_test name)
  set(folder ${PROJECT_BINARY_DIR}/scratch/web_${name})
  file(MAKE_DIRECTORY ${folder})
  add_test(NAME web_${name} WORKING_DIRECTORY ${folder}
    COMMAND ${SOUTHPAW_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.test.mjs)
  set_tests_properties(web_${name} PROPERTIES TIMEOUT 600
    ENVIRONMENT "SOUTHPAW_SITE=${PROJECT_BINARY_DIR}/bin;SOUTHPAW_PROBE=${probe}")
endfunction()

set(probe ${CMAKE_CURRENT_BINARY_DIR}/probe-web)
