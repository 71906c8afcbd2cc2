find_package(Freetype 2.10 REQUIRED)
find_package(cJSON REQUIRED CONFIG)

target_sources(southpaw_core PRIVATE
  animation.c atlas.c atlas_file.c atlas_json.c atlas_pack.c batch.c face.c font.c glyphs.c
  kerning.c layout.c render.c shapes.c shelves.c sprite.c table.c text.c unicode.c view.c)
sp_link_core(PRIVATE Freetype::Freetype cjson)
southpaw_add_shaders(southpaw_core PREFIX sp sprite.hlsl)

if(WIN32)
  target_sources(southpaw_core PRIVATE system_fonts_windows.c)
else()
  find_package(Fontconfig REQUIRED)
  target_sources(southpaw_core PRIVATE system_fonts_fontconfig.c)
  sp_link_core(PRIVATE Fontconfig::Fontconfig)
endif()
