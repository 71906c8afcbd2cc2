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
if(NOT (TARGET room AND TARGET sokoban))
  return()
endif()

set(assets ${CMAKE_CURRENT_BINARY_DIR}/assets)
file(CONFIGURE OUTPUT "${assets}/Lëvel #1 50%/纹理 [a].txt" CONTENT "From a folder")
file(CONFIGURE OUTPUT ${assets}/.secret CONTENT "Not for the public")
add_custom_command(OUTPUT made.txt COMMAND ${CMAKE_COMMAND} -E echo Made by the build > made.txt)

add_executable(probe probe.c)
sp_configure_target(probe)
target_include_directories(probe PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(probe PRIVATE southpaw southpaw_text_headers)
southpaw_add_web_page(probe PAGE ${probe}/index.html MAX_SCALE 2 QUERY_FLAGS
  TITLE [[Tom & "Jerry" <b>; \n ${x} @code@]]
  ASSETS ${assets} ${CMAKE_CURRENT_BINARY_DIR}/made.txt)

foreach(name examples folder input loading playground services template window)
  sp_add_web_test(${name})
endforeach()
set_property(TEST web_template APPEND PROPERTY ENVIRONMENT SOUTHPAW_SHADERC=${SOUTHPAW_SHADERC})

# Each program takes seconds to link, so the tests build only those that they play.
add_custom_target(played ALL)
add_dependencies(played hello playground room sokoban)
