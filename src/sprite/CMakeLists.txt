find_package(cJSON REQUIRED CONFIG)

target_sources(southpaw_core PRIVATE
  animation.c atlas.c atlas_file.c atlas_json.c atlas_pack.c batch.c
  pixel_art.c render.c shapes.c shelves.c sprite.c table.c view.c)
sp_link_core(PRIVATE cjson)
southpaw_add_shaders(southpaw_core PREFIX sp sprite.hlsl)
