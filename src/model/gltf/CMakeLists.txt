# The libraries for compressed files. Without one, a file that requires it is refused.
set(has_meshopt 0)
find_package(meshoptimizer QUIET CONFIG)
if(meshoptimizer_FOUND)
  set(has_meshopt 1)
  set_property(TARGET meshoptimizer::meshoptimizer PROPERTY IMPORTED_GLOBAL ON)
  target_link_libraries(southpaw PRIVATE meshoptimizer::meshoptimizer)
else()
  message(STATUS "meshoptimizer was not found, so glTF files that need it are refused")
endif()

# Draco's one C++ file goes through the C compiler's driver. If CMake knew it for C++, it would link
# every program that uses Southpaw as C++, which a project in C alone cannot do.
set(has_draco 0)
set(SOUTHPAW_HAS_DRACO FALSE CACHE INTERNAL "")
set(compile_cxx ${CMAKE_C_COMPILER} ${CMAKE_C_COMPILER_ARG1} -x c++ -std=c++17)
if(WIN32 OR (CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING))
  include(${PROJECT_SOURCE_DIR}/cmake/SouthpawDraco.cmake)
endif()
if(TARGET southpaw::draco)
  list(APPEND compile_cxx -I${SOUTHPAW_DRACO_INCLUDE_DIR})
  execute_process(COMMAND ${compile_cxx} -E ${CMAKE_CURRENT_SOURCE_DIR}/draco_decoder.cpp
    RESULT_VARIABLE lacks_cxx OUTPUT_QUIET ERROR_QUIET)
endif()
if(TARGET southpaw::draco AND NOT lacks_cxx)
  set(SOUTHPAW_HAS_DRACO TRUE CACHE INTERNAL "")
  set(has_draco 1)
  set(object ${CMAKE_CURRENT_BINARY_DIR}/draco_decoder.o)
  add_custom_command(OUTPUT ${object}
    COMMAND ${CMAKE_C_COMPILER_LAUNCHER} ${compile_cxx} -O2 -DNDEBUG -fPIC -ffp-contract=off
            -fvisibility=hidden -fvisibility-inlines-hidden
            -c ${CMAKE_CURRENT_SOURCE_DIR}/draco_decoder.cpp -o ${object}
    DEPENDS draco_decoder.cpp draco_decoder.h
    VERBATIM)
  add_custom_target(southpaw_draco DEPENDS ${object})
  add_dependencies(southpaw southpaw_draco)
  target_sources(southpaw PRIVATE ${object})
  target_link_libraries(southpaw PRIVATE southpaw::draco)
  if(BUILD_SHARED_LIBS AND NOT WIN32)
    # The C++ library's templates would be exported, whatever the file's own visibility.
    file(CONFIGURE OUTPUT hide_cxx.map CONTENT "{ local: _Z*; };\n")
    target_link_options(southpaw PRIVATE
      "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/hide_cxx.map")
  endif()
else()
  message(STATUS "Draco or a C++ compiler was not found, so glTF files that need it are refused")
endif()

set(SOUTHPAW_GLTF_DEFINITIONS SP_HAS_DRACO=${has_draco} SP_HAS_MESHOPT=${has_meshopt}
  CACHE INTERNAL "Which kinds of compression the glTF reader has")
file(GLOB sources *.c)
set_property(SOURCE ${sources} TARGET_DIRECTORY southpaw
  PROPERTY COMPILE_DEFINITIONS ${SOUTHPAW_GLTF_DEFINITIONS})
