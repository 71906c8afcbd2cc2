target_sources(southpaw_core PRIVATE
  backdrop.c camera.c controller.c deformer.c draw.c geometry.c hierarchy.c light.c lines.c
  material.c mesh.c mesh_input.c object.c pipelines.c queue.c renderer.c scene.c shapes.c
  submit.c target.c view.c)
southpaw_add_shaders(southpaw_core PREFIX sp_ backdrop.hlsl lines.hlsl surface.hlsl)

add_library(southpaw_lean STATIC lean.c)
sp_configure_library(southpaw_lean)
target_link_libraries(southpaw_core INTERFACE southpaw_lean)

# What only some scenes use goes into `southpaw`, and the rest reaches it through pointers.
target_include_directories(southpaw PRIVATE ${PROJECT_BINARY_DIR}/southpaw_core_shaders)
add_dependencies(southpaw southpaw_core_surface_hlsl)
target_sources(southpaw PRIVATE full.c parts.c)
southpaw_add_shaders(southpaw PREFIX sp_ full.hlsl posed.hlsl vertices.hlsl)
target_sources(southpaw PRIVATE
  environment/albedo.c environment/environment.c environment/filter.c environment/shrink.c
  environment/source.c environment/studio.c environment/surroundings.c)
southpaw_add_shaders(southpaw PREFIX sp_ environment/sky.hlsl)
target_sources(southpaw PRIVATE pbr.c pbr_desc.c transmission.c)
southpaw_add_shaders(southpaw PREFIX sp_ pbr.hlsl transmission.hlsl)
target_sources(southpaw PRIVATE
  animation/bands.c animation/blend.c animation/clip.c animation/clone.c animation/play.c
  animation/pose.c animation/read.c animation/rig.c animation/sample.c animation/skin.c
  animation/state.c animation/upload.c)

foreach(folder air billboards effects lights meshes queries shadows)
  add_subdirectory(${folder})
endforeach()
