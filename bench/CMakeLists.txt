find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(cJSON REQUIRED CONFIG)

add_library(southpaw_bench_common STATIC cell.c measure.c options.c swarm.c timer.c world.c)
sp_configure_target(southpaw_bench_common)
sp_use_options(southpaw_bench_common)
target_include_directories(southpaw_bench_common PUBLIC .)
target_link_libraries(southpaw_bench_common PUBLIC southpaw)

function(sp_add_bench_program name)
  add_executable(${name} ${ARGN})
  sp_configure_target(${name})
  target_link_libraries(${name} PRIVATE southpaw_bench_common)
  # A library that a side does not call must not count in its start or its memory.
  target_link_options(${name} PRIVATE LINKER:--as-needed)
endfunction()

sp_add_bench_program(bench-llvmpipe side.c llvmpipe/gl.c llvmpipe/lit.c llvmpipe/sprites.c)
target_link_libraries(bench-llvmpipe PRIVATE OpenGL::OpenGL OpenGL::EGL)

add_library(southpaw_bench_scenes STATIC southpaw/renderer.c southpaw/scenes.c southpaw/objects.c
  southpaw/crowd.c southpaw/overdraw.c southpaw/sprites.c)
sp_configure_target(southpaw_bench_scenes)
target_link_libraries(southpaw_bench_scenes PUBLIC southpaw_bench_common)
southpaw_add_shaders(southpaw_bench_scenes southpaw/overdraw.hlsl)

sp_add_bench_program(bench-southpaw side.c)
target_link_libraries(bench-southpaw PRIVATE southpaw_bench_scenes)

sp_add_bench_program(southpaw-bench main.c catalog.c compare.c latency.c run.c sweep.c)
target_link_libraries(southpaw-bench PRIVATE cjson)
add_dependencies(southpaw-bench bench-llvmpipe bench-southpaw)
if(TARGET southpaw_command)
  add_dependencies(southpaw-bench southpaw_command)
endif()
target_compile_definitions(southpaw-bench PRIVATE BENCH_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

# The linker cannot redirect calls within a shared library.
if(NOT BUILD_SHARED_LIBS)
  sp_add_bench_program(bench-interpreted side.c southpaw/interpreted.c)
  target_link_libraries(bench-interpreted PRIVATE southpaw_bench_scenes)
  target_link_options(bench-interpreted PRIVATE LINKER:--wrap=sp_pipeline_create)
  add_dependencies(southpaw-bench bench-interpreted)
endif()

if(SOUTHPAW_TEXT)
  sp_add_bench_program(bench-growth side.c southpaw/renderer.c southpaw/growth.c)
  add_dependencies(southpaw-bench bench-growth)
endif()

# The rest have themselves on lavapipe as their peer.
if(NOT SOUTHPAW_VULKAN)
  return()
endif()

if(TARGET PkgConfig::ASSIMP)
  sp_add_bench_program(bench-model side.c southpaw/renderer.c southpaw/model.c)
  add_dependencies(southpaw-bench bench-model)
endif()

sp_add_bench_program(bench-jobs side.c southpaw/renderer.c jobs/jobs.c jobs/kernels.c jobs/pbr.c
  jobs/quads.c jobs/screens.c)
southpaw_add_shaders(bench-jobs jobs/kernels.hlsl jobs/quads.hlsl jobs/screens.hlsl)
add_dependencies(southpaw-bench bench-jobs)

foreach(example terrain valley)
  if(TARGET ${example})
    sp_add_bench_program(bench-${example} example.c $<TARGET_OBJECTS:${example}>)
    target_link_options(bench-${example} PRIVATE LINKER:--wrap=sp_app_create,--wrap=sp_app_frame)
    add_dependencies(southpaw-bench bench-${example})
  endif()
endforeach()
