find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_library(CMOCKA_LIBRARY NAMES cmocka cmocka-static REQUIRED)

add_library(southpaw_test_support STATIC support/pictures.c support/support.c support/table.c)
sp_configure_target(southpaw_test_support)
target_include_directories(southpaw_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_include_directories(southpaw_test_support SYSTEM PUBLIC ${CMOCKA_INCLUDE_DIR})
target_link_libraries(southpaw_test_support PUBLIC southpaw ${CMOCKA_LIBRARY})
target_compile_definitions(southpaw_test_support PRIVATE
  SP_DEFAULT_TEST_DATA="${PROJECT_SOURCE_DIR}/../shared/data")

# Other compilers' SPIR-V, and a check of our own. The tests that need these skip without them.
find_program(SOUTHPAW_GLSLC glslc HINTS $ENV{VULKAN_SDK}/bin NO_CMAKE_FIND_ROOT_PATH)
find_program(SOUTHPAW_SPIRV_AS spirv-as HINTS $ENV{VULKAN_SDK}/bin NO_CMAKE_FIND_ROOT_PATH)
find_program(SOUTHPAW_SPIRV_VAL spirv-val HINTS $ENV{VULKAN_SDK}/bin NO_CMAKE_FIND_ROOT_PATH)

set(SOUTHPAW_TEST_BACKENDS cpu vulkan)
if(WIN32)
  set(SOUTHPAW_TEST_BACKENDS cpu d3d11)
elseif(EMSCRIPTEN)
  set(SOUTHPAW_TEST_BACKENDS cpu)
  # The objects are optimized already, and doing so again would take most of the suite's time.
  string(APPEND CMAKE_EXE_LINKER_FLAGS_RELEASE " -O1")
endif()

# sp_add_test(NAME [EACH_BACKEND] SOURCE...) builds the cmocka program test_NAME, which runs in an
# empty folder of its own. With EACH_BACKEND it runs once for each back end, as NAME.BACKEND.
function(sp_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg EACH_BACKEND "" "")
  add_executable(test_${name} ${arg_UNPARSED_ARGUMENTS})
  sp_configure_target(test_${name})
  target_link_libraries(test_${name} PRIVATE southpaw_test_support)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  if(arg_EACH_BACKEND)
    foreach(backend ${SOUTHPAW_TEST_BACKENDS})
      sp_register_test(${name}.${backend} test_${name} ${backend})
    endforeach()
  else()
    sp_register_test(${name} test_${name} cpu)
  endif()
endfunction()

# For a test that loads the Vulkan drivers. Else what lavapipe's globals point to counts as leaked.
function(sp_keep_lavapipe_loaded name)
  if(SOUTHPAW_VULKAN AND CMAKE_C_FLAGS MATCHES "sanitize=[a-z,]*address")
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT
      LD_PRELOAD=libvulkan_lvp.so ASAN_OPTIONS=verify_asan_link_order=0
      "LSAN_OPTIONS=suppressions='${PROJECT_SOURCE_DIR}/tests/gfx/vulkan/validation.supp':print_suppressions=0")
  endif()
endfunction()

function(sp_register_test name program backend)
  set(folder ${PROJECT_BINARY_DIR}/scratch/${name})
  file(MAKE_DIRECTORY ${folder})
  add_test(NAME ${name} COMMAND ${program} ${ARGN} WORKING_DIRECTORY ${folder})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT SOUTHPAW_BACKEND=${backend} LABELS ${backend} SKIP_RETURN_CODE 77 TIMEOUT 600)
  # Mesa's software drivers spend half of a test optimizing shaders that draw a few pixels.
  if(NOT backend STREQUAL cpu)
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT GALLIVM_PERF=nopt)
  endif()
  # The test, and any program that it starts, runs under validation, across submissions too.
  if(backend STREQUAL vulkan)
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT SOUTHPAW_DEBUG=1
      VK_LAYER_ENABLES=VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT)
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "Vulkan: Validation")
    sp_keep_lavapipe_loaded(${name})
  endif()
endfunction()

# The web runs what differs there. The other tests start programs, or would only repeat Linux's.
if(EMSCRIPTEN)
  foreach(folder conformance node web)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
      add_subdirectory(${folder})
    endif()
  endforeach()
  return()
endif()

foreach(folder base math image shader shaderc gfx conformance gfx/cpu input scene model sprite audio
               app text examples tools hardening fuzz wine)
  add_subdirectory(${folder})
endforeach()
if(SOUTHPAW_SPRITE)
  add_subdirectory(gfx/shaders)
endif()
if(SOUTHPAW_APP AND SOUTHPAW_MODEL AND SOUTHPAW_TEXT)
  add_subdirectory(gfx/loss)
endif()
if(SOUTHPAW_TILEMAP)
  add_subdirectory(sprite/tilemap)
endif()
if(SOUTHPAW_VULKAN AND NOT WIN32)
  add_subdirectory(gfx/vulkan)
endif()
if(TARGET southpaw_zip)
  add_subdirectory(package/windows)
endif()
if(TARGET southpaw-bench)
  add_subdirectory(bench)
endif()
if(TARGET southpaw::imgui)
  add_subdirectory(imgui)
endif()
add_subdirectory(writers)
