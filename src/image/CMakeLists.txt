find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(southpaw_core SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_sources(southpaw_core PRIVATE
  bc.c bc6h.c bc7.c bptc.c convert.c dds_formats.c dds_read.c dds_unpack.c dds_write.c fields.c
  files.c format.c image.c mips.c srgb.c stb.c texel.c)
