# With a tool given, as it must be when cross-compiling, none is built.
if(SOUTHPAW_SHADERC)
  return()
endif()
if(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "Shaders are compiled on the build machine. Build Southpaw for it first, and "
                      "then pass -DSOUTHPAW_SHADERC=/path/to/southpaw-shaderc.")
endif()

find_path(SPIRV_HEADERS_INCLUDE_DIR spirv/unified1/spirv.h HINTS $ENV{VULKAN_SDK}/include REQUIRED)
find_path(SPIRV_CROSS_INCLUDE_DIR spirv_cross_c.h PATH_SUFFIXES spirv_cross
  HINTS $ENV{VULKAN_SDK}/include REQUIRED)
find_library(SPIRV_CROSS_LIBRARY spirv-cross-c-shared HINTS $ENV{VULKAN_SDK}/lib REQUIRED)

# The library's own shaders need this tool, so it has its own copy of the base.
set(base ${southpaw_SOURCE_DIR}/src/base)
add_library(southpaw_shaderc_core STATIC ${base}/error.c ${base}/file.c ${base}/memory.c ${base}/text.c
  compile.c declarations.c descriptor.c entry_points.c flatten.c gpu.c guards.c header.c hlsl.c
  includes.c interface.c layout.c normalize.c outline.c prepare.c process.c program.c reflect.c
  rewriter.c source_file.c spirv_module.c tokens.c toolchain.c)
sp_configure_target(southpaw_shaderc_core)
target_include_directories(southpaw_shaderc_core PUBLIC
  ${southpaw_SOURCE_DIR}/tools ${southpaw_SOURCE_DIR}/src ${southpaw_SOURCE_DIR}/include)
target_include_directories(southpaw_shaderc_core SYSTEM
  PUBLIC ${SPIRV_HEADERS_INCLUDE_DIR} PRIVATE ${SPIRV_CROSS_INCLUDE_DIR})
target_link_libraries(southpaw_shaderc_core PRIVATE ${SPIRV_CROSS_LIBRARY})
add_subdirectory(cpu)

add_executable(southpaw-shaderc main.c)
add_executable(southpaw::shaderc ALIAS southpaw-shaderc)
set_target_properties(southpaw-shaderc PROPERTIES EXPORT_NAME shaderc)
sp_configure_target(southpaw-shaderc)
target_link_libraries(southpaw-shaderc PRIVATE southpaw_shaderc_core)
if(WIN32)
  target_sources(southpaw-shaderc PRIVATE utf8.rc)
endif()

# The tool looks for the built-in HLSL where it would be installed. Where links cannot be made,
# southpaw_add_shaders() still passes the folder.
if(PROJECT_IS_TOP_LEVEL AND NOT EXISTS ${PROJECT_BINARY_DIR}/include)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include SYMBOLIC RESULT unused)
endif()
