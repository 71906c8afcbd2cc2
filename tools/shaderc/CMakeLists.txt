if(CMAKE_CROSSCOMPILING AND NOT SOUTHPAW_SHADERC)
  message(FATAL_ERROR "Shaders are compiled on the build machine. Build Southpaw for it first, and "
                      "then pass -DSOUTHPAW_SHADERC=/path/to/southpaw-shaderc.")
endif()
# With a tool given, none is built, but for one to install on Windows.
if(SOUTHPAW_SHADERC AND NOT (WIN32 AND SOUTHPAW_INSTALL))
  return()
endif()

# The library's own shaders need this tool, so it has its own copy of what the compiler uses.
set(src ${southpaw_SOURCE_DIR}/src)
add_library(southpaw_shaderc_core STATIC compile.c descriptor.c header.c names.c output.c
  ${src}/base/arena.c ${src}/base/error.c ${src}/base/memory.c ${SOUTHPAW_FILE_SOURCES}
  ${src}/base/text.c ${src}/math/scalar.c $<TARGET_OBJECTS:southpaw_shader_objects>)
sp_configure_target(southpaw_shaderc_core)
target_include_directories(southpaw_shaderc_core PUBLIC
  ${southpaw_SOURCE_DIR}/tools ${src} ${southpaw_SOURCE_DIR}/include)
if(NOT WIN32)
  target_link_libraries(southpaw_shaderc_core PUBLIC m pthread)
endif()
add_subdirectory(spirv)

add_executable(southpaw-shaderc main.c ${src}/base/number.c ${src}/base/options.c)
add_executable(southpaw::shaderc ALIAS southpaw-shaderc)
set_target_properties(southpaw-shaderc PROPERTIES EXPORT_NAME shaderc)
sp_configure_tool(southpaw-shaderc)
target_link_libraries(southpaw-shaderc PRIVATE southpaw_shaderc_core)
