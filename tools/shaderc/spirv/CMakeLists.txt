find_path(SPIRV_HEADERS_INCLUDE_DIR spirv/unified1/spirv.h HINTS $ENV{VULKAN_SDK}/include REQUIRED)
target_include_directories(southpaw_shaderc_core SYSTEM PUBLIC ${SPIRV_HEADERS_INCLUDE_DIR})
target_sources(southpaw_shaderc_core PRIVATE arithmetic.c composites.c extended.c flow.c memory.c
  module.c read.c resources.c textures.c values.c varyings.c)
