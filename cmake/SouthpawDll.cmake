# southpaw_copy_dll(TARGET)
#
# Puts southpaw.dll beside a program, so that it starts. It does nothing unless Southpaw is a DLL.

function(southpaw_copy_dll target)
  get_target_property(type southpaw::southpaw TYPE)
  if(NOT WIN32 OR NOT type STREQUAL "SHARED_LIBRARY")
    return()
  endif()
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "$<TARGET_FILE:southpaw::southpaw>"
            "$<TARGET_FILE_DIR:${target}>")
endfunction()
