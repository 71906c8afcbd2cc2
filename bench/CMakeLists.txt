find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(cJSON REQUIRED CONFIG)

add_library(southpaw_bench_common STATIC measure.c options.c swarm.c world.c)
sp_configure_target(southpaw_bench_common)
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

sp_add_bench_program(bench-southpaw side.c southpaw/renderer.c southpaw/scenes.c
  southpaw/objects.c southpaw/overdraw.c southpaw/sprites.c)
southpaw_add_shaders(bench-southpaw southpaw/overdraw.hlsl)

sp_add_bench_program(southpaw-bench main.c run.c)
target_link_libraries(southpaw-bench PRIVATE cjson)
add_dependencies(southpaw-bench bench-llvmpipe bench-southpaw)
target_compile_definitions(southpaw-bench PRIVATE BENCH_HAS_MODEL=$<TARGET_EXISTS:bench-model>)

if(TARGET PkgConfig::ASSIMP)
  sp_add_bench_program(bench-model side.c southpaw/renderer.c southpaw/model.c)
  add_dependencies(southpaw-bench bench-model)
endif()
