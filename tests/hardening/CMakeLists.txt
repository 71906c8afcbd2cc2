add_library(southpaw_test_stages STATIC stages.c)
sp_configure_target(southpaw_test_stages)
southpaw_add_shaders(southpaw_test_stages stages.hlsl)
target_link_libraries(southpaw_test_stages PUBLIC southpaw_test_quad)
target_include_directories(southpaw_test_stages INTERFACE
  $<TARGET_PROPERTY:southpaw_test_stages,INCLUDE_DIRECTORIES>)

sp_add_test(random_calls EACH_BACKEND
  test_random_calls.c random_calls.c random_compute.c random_transfers.c)
target_link_libraries(test_random_calls PRIVATE southpaw_test_harness southpaw_test_stages)

sp_add_test(shader_threads test_shader_threads.c)
target_link_libraries(test_shader_threads PRIVATE southpaw_test_random)

# The rest need POSIX, and run where they are built.
if(WIN32 OR CMAKE_CROSSCOMPILING)
  return()
endif()

# The linker sends the library's allocations through heap.c.
add_library(southpaw_test_heap OBJECT heap.c)
sp_configure_target(southpaw_test_heap)
target_link_libraries(southpaw_test_heap PUBLIC southpaw_test_harness southpaw_test_stages pthread)
target_link_options(southpaw_test_heap PUBLIC
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

if(SOUTHPAW_TEXT)
  sp_add_test(failed_allocations EACH_BACKEND test_failed_allocations.c)
  target_link_libraries(test_failed_allocations PRIVATE southpaw_test_heap)
  if(SOUTHPAW_MODEL)
    target_sources(test_failed_allocations PRIVATE ../model/samples.c)
    target_compile_definitions(test_failed_allocations PRIVATE
      HAS_MODELS $<$<TARGET_EXISTS:PkgConfig::ASSIMP>:HAS_ASSIMP>)
  endif()
endif()

sp_add_test(flat_memory EACH_BACKEND test_flat_memory.c)
target_link_libraries(test_flat_memory PRIVATE southpaw_test_heap)

sp_add_test(shader_limits test_shader_limits.c)
target_link_libraries(test_shader_limits PRIVATE pthread)
if(CMAKE_C_FLAGS MATCHES sanitize=)
  target_compile_definitions(test_shader_limits PRIVATE IS_SANITIZED)
endif()

if(TARGET southpaw_command AND SOUTHPAW_MODEL AND TARGET room)
  sp_add_test(hostile_files test_hostile_files.c)
  target_compile_definitions(test_hostile_files PRIVATE
    COMMAND_PATH="$<TARGET_FILE:southpaw_command>" ROOM_PATH="$<TARGET_FILE:room>")
  add_dependencies(test_hostile_files southpaw_command room)
endif()
