# The targets of the zip. CMake's own export would name MinGW's import library, and its flags.
if(TARGET southpaw::southpaw)
  return()
endif()
get_filename_component(_southpaw_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(southpaw::southpaw SHARED IMPORTED)
set_target_properties(southpaw::southpaw PROPERTIES
  IMPORTED_LOCATION "${_southpaw_root}/bin/southpaw.dll"
  IMPORTED_IMPLIB "${_southpaw_root}/lib/southpaw.lib"
  INTERFACE_INCLUDE_DIRECTORIES "${_southpaw_root}/include")

add_executable(southpaw::shaderc IMPORTED)
set_target_properties(southpaw::shaderc PROPERTIES
  IMPORTED_LOCATION "${_southpaw_root}/bin/southpaw-shaderc.exe")
unset(_southpaw_root)
