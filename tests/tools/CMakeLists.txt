# These need POSIX. tests/package/windows runs the tools that are for Windows.
if(NOT TARGET southpaw_command OR WIN32)
  return()
endif()

add_library(southpaw_test_command STATIC command.c ../model/samples.c)
sp_configure_target(southpaw_test_command)
target_link_libraries(southpaw_test_command PUBLIC southpaw_test_support)
target_compile_definitions(southpaw_test_command PUBLIC
  SP_COMMAND="$<TARGET_FILE:southpaw_command>")
add_dependencies(southpaw_test_command southpaw_command)

function(sp_add_command_test part)
  sp_add_test(command_${part} ${ARGN} test_${part}.c)
  target_link_libraries(test_command_${part} PRIVATE southpaw_test_command)
endfunction()

sp_add_command_test(shade EACH_BACKEND)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  sp_add_command_test(shade_window ../app/desktop.c)
endif()
if(SOUTHPAW_MODEL)
  foreach(part convert look render usage view)
    sp_add_command_test(${part})
  endforeach()
  sp_add_command_test(views EACH_BACKEND)
endif()
