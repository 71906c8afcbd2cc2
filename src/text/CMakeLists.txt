find_package(Freetype 2.10 REQUIRED)
find_path(HARFBUZZ_INCLUDE_DIR hb.h PATH_SUFFIXES harfbuzz)
find_library(HARFBUZZ_LIBRARY harfbuzz)
find_path(FRIBIDI_INCLUDE_DIR fribidi.h PATH_SUFFIXES fribidi)
find_library(FRIBIDI_LIBRARY fribidi)
if(NOT (HARFBUZZ_INCLUDE_DIR AND HARFBUZZ_LIBRARY AND FRIBIDI_INCLUDE_DIR AND FRIBIDI_LIBRARY))
  message(FATAL_ERROR "Text needs HarfBuzz and FriBidi (Debian's libharfbuzz-dev and "
                      "libfribidi-dev). Install them, or set SOUTHPAW_TEXT=OFF.")
endif()

target_sources(southpaw_core PRIVATE
  block.c breaks.c face.c face_shaping.c font.c glyphs.c layout.c paragraph.c raster.c shape.c
  state.c text.c)
target_sources(southpaw PRIVATE caret.c)
sp_link_core(PRIVATE Freetype::Freetype ${HARFBUZZ_LIBRARY} ${FRIBIDI_LIBRARY})

# For the files that see these libraries' types, and the tests of those.
add_library(southpaw_text_headers INTERFACE)
target_include_directories(southpaw_text_headers SYSTEM INTERFACE
  ${FREETYPE_INCLUDE_DIRS} ${HARFBUZZ_INCLUDE_DIR} ${FRIBIDI_INCLUDE_DIR})
if(WIN32 AND FRIBIDI_LIBRARY MATCHES "fribidi\\.a$")
  target_compile_definitions(southpaw_text_headers INTERFACE FRIBIDI_LIB_STATIC)
endif()
foreach(library southpaw_core southpaw)
  target_include_directories(${library} SYSTEM PRIVATE ${HARFBUZZ_INCLUDE_DIR} ${FRIBIDI_INCLUDE_DIR})
  target_compile_definitions(${library} PRIVATE
    $<TARGET_PROPERTY:southpaw_text_headers,INTERFACE_COMPILE_DEFINITIONS>)
endforeach()

if(WIN32)
  target_sources(southpaw_core PRIVATE face_file_windows.c system_fonts_windows.c)
elseif(EMSCRIPTEN)
  target_sources(southpaw_core PRIVATE system_fonts_web.c)
else()
  find_package(Fontconfig REQUIRED)
  target_sources(southpaw_core PRIVATE system_fonts_fontconfig.c)
  sp_link_core(PRIVATE Fontconfig::Fontconfig)
endif()
