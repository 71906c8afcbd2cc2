find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(southpaw_core SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_sources(southpaw_core PRIVATE
  bc.c bc6h.c bc7.c bptc.c convert.c dds_formats.c dds_read.c dds_unpack.c dds_write.c fields.c
  files.c format.c image.c mips.c radiance.c srgb.c stb.c texel.c webp.c)

find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(WEBP IMPORTED_TARGET GLOBAL libwebp)
endif()
if(WEBP_FOUND)
  target_link_libraries(southpaw_core PRIVATE PkgConfig::WEBP)
  target_link_libraries(southpaw PRIVATE PkgConfig::WEBP)
  set_property(SOURCE webp.c TARGET_DIRECTORY southpaw_core PROPERTY COMPILE_DEFINITIONS SP_HAS_WEBP)
else()
  message(STATUS "libwebp was not found, so WebP images are refused")
endif()
