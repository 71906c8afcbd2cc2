find_package(Freetype 2.10 REQUIRED)

target_sources(southpaw_core PRIVATE face.c font.c glyphs.c kerning.c layout.c text.c unicode.c)
sp_link_core(PRIVATE Freetype::Freetype)

if(WIN32)
  target_sources(southpaw_core PRIVATE system_fonts_windows.c)
else()
  find_package(Fontconfig REQUIRED)
  target_sources(southpaw_core PRIVATE system_fonts_fontconfig.c)
  sp_link_core(PRIVATE Fontconfig::Fontconfig)
endif()
