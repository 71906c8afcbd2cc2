if(NOT TARGET southpaw_command)
  return()
endif()

add_library(southpaw_test_command STATIC command.c ../model/samples.c)
sp_configure_target(southpaw_test_command)
target_link_libraries(southpaw_test_command PUBLIC southpaw_test_support)
target_compile_definitions(southpaw_test_command PUBLIC
  SP_COMMAND="$<TARGET_FILE:southpaw_command>")
add_dependencies(southpaw_test_command southpaw_command)

foreach(part convert render usage view)
  sp_add_test(command_${part} test_${part}.c)
  target_link_libraries(test_command_${part} PRIVATE southpaw_test_command)
endforeach()
