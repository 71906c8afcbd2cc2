file(GLOB sources CONFIGURE_DEPENDS *.c shaders/*.c)
target_sources(southpaw_core PRIVATE ${sources})
add_subdirectory(keeper)

# Compiles shaders of the core's that only GPUs run, with no code for the CPU.
function(sp_add_gpu_shaders prefix file)
  southpaw_add_shaders(southpaw_core PREFIX ${prefix} ${file})
  set(stem ${southpaw_BINARY_DIR}/southpaw_core_shaders/${file})
  set_property(SOURCE ${stem}.main.c ${stem}.avx2.c ${stem}.avx512.c TARGET_DIRECTORY southpaw_core
    APPEND PROPERTY COMPILE_DEFINITIONS SP_NO_CPU_SHADERS)
endfunction()

sp_add_gpu_shaders(sp_ proof.hlsl)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  add_subdirectory(cpu)
endif()
if(SOUTHPAW_VULKAN)
  add_subdirectory(vulkan)
endif()
if(WIN32)
  add_subdirectory(d3d11)
endif()
