target_sources(southpaw_core PRIVATE
  bc.c bc6h.c bc7.c bmp.c bptc.c claims.c convert.c dds_formats.c dds_read.c dds_unpack.c
  dds_write.c fields.c foreign.c format.c image.c jpeg.c load.c mips.c png_chunks.c png_read.c
  png_write.c radiance.c save.c srgb.c texel.c tga.c webp.c)

if(SOUTHPAW_PNG)
  find_package(PNG 1.6 QUIET)
endif()
if(SOUTHPAW_JPEG)
  find_package(JPEG QUIET)
endif()
if(JPEG_FOUND)
  # The IJG's own libjpeg has the same name, and gives other bytes.
  file(STRINGS ${JPEG_INCLUDE_DIR}/jpeglib.h JPEG_FOUND REGEX JCS_EXT_RGBA LIMIT_COUNT 1)
endif()
if(SOUTHPAW_WEBP)
  find_path(WEBP_INCLUDE_DIR webp/decode.h)
  find_library(WEBP_LIBRARY NAMES webp libwebp)
endif()
set(WEBP_FOUND FALSE)
if(SOUTHPAW_WEBP AND WEBP_INCLUDE_DIR AND WEBP_LIBRARY)
  set(WEBP_FOUND TRUE)
  add_library(southpaw::webp UNKNOWN IMPORTED GLOBAL)
  set_target_properties(southpaw::webp PROPERTIES
    IMPORTED_LOCATION ${WEBP_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${WEBP_INCLUDE_DIR})
endif()

# Gives the sources SP_HAS_FORMAT and the library, and the other folders SOUTHPAW_HAS_FORMAT.
function(sp_use_image_library format name library)
  set(SOUTHPAW_HAS_${format} FALSE CACHE INTERNAL "")
  if(SOUTHPAW_${format} AND ${format}_FOUND)
    set(SOUTHPAW_HAS_${format} TRUE CACHE INTERNAL "")
    sp_link_core(PRIVATE ${library})
    set_property(SOURCE ${ARGN} TARGET_DIRECTORY southpaw_core
      PROPERTY COMPILE_DEFINITIONS SP_HAS_${format})
  else()
    message(STATUS "${name} is left out or was not found, so ${format} images are refused")
  endif()
endfunction()
sp_use_image_library(PNG libpng PNG::PNG png_read.c png_write.c)
sp_use_image_library(JPEG libjpeg-turbo JPEG::JPEG jpeg.c)
sp_use_image_library(WEBP libwebp southpaw::webp webp.c)
