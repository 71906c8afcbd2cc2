find_path(VOLK_INCLUDE_DIR volk.c REQUIRED)
find_path(VULKAN_INCLUDE_DIR vulkan/vulkan.h REQUIRED)

# volk's pointers have the names of Vulkan's functions. They get a prefix, so that a program may
# link the static library beside the Vulkan loader or its own volk.
file(READ ${VOLK_INCLUDE_DIR}/volk.h header)
string(REGEX MATCHALL "extern PFN_vk[A-Za-z0-9]+|volk[A-Z][A-Za-z]+\\(" names "${header}")
list(TRANSFORM names REPLACE "extern PFN_|\\(" "")
list(REMOVE_DUPLICATES names)
list(TRANSFORM names REPLACE "(.+)" "#define \\1 sp_\\1\n")
string(JOIN "" definitions ${names})
file(CONFIGURE OUTPUT include/volk_names.h CONTENT "${definitions}")

set(SOUTHPAW_VULKAN_INCLUDES ${VOLK_INCLUDE_DIR} ${VULKAN_INCLUDE_DIR}
    ${CMAKE_CURRENT_BINARY_DIR}/include CACHE INTERNAL "")
target_include_directories(southpaw_core SYSTEM PRIVATE ${SOUTHPAW_VULKAN_INCLUDES})
target_compile_definitions(southpaw_core PRIVATE SP_HAS_VULKAN)
if(NOT WIN32)
  find_package(Threads REQUIRED)
  sp_link_core(PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
endif()
target_sources(southpaw_core PRIVATE
  adapter.c adapter_list.c batch.c buffer.c chores.c descriptor_pools.c descriptors.c device.c
  dispatch.c draw.c formats.c hazards.c image_use.c instance.c layouts.c limits.c loader.c memory.c
  pass.c patches.c pipeline.c pipeline_state.c query.c ranges.c readback.c render_pass.c ring.c
  sampler.c spirv.c spirv_edit.c spirv_patches.c swap_chain.c texture.c transfer.c volk_source.c)
sp_add_gpu_shaders(sp_vk_ chores.hlsl)
